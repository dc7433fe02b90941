"""Stories with variants that differ only in what their watchers may not know."""

from dataclasses import replace

from adjudicator.rules import events as e
from adjudicator.store.games import game_named, members_of

OPTIONS = {"gm": "gm", "html": True}
THIRD = {"Gr01": "600 Titan Angel Ogre Ogre"}
BLUE = {"Bu01": "500 Titan Angel Gargoyle Gargoyle"}
BYSTANDERS = ("Green", "gm", "observer")
ALL_BUT_RED, ALL_BUT_BLUE = ("Blue", *BYSTANDERS), ("Red", *BYSTANDERS)


STORIES = {}


def story(watchers, *variants):
    def register(play):
        STORIES[play.__name__] = play, watchers, variants
        return play

    return register


def watched(game):
    """With an observer, and past the roll call, whose end is announced to everybody."""
    with game.club.database.transaction() as session:
        for member in members_of(session, game_named(session, game.name).id):
            member.attendance = replace(member.attendance, heard=True)
    game.operator("observer add watcher@example.org because it asked")
    return game


def turn(stage, roll=0, **legions):
    return watched(stage.turn(roll, options=OPTIONS, **BLUE | THIRD | legions))


def engagement(stage, attacker, defender, **others):
    return watched(stage.engagement(attacker, defender, options=OPTIONS, **THIRD | others))


def battle(stage, attacker, defender, **others):
    return watched(stage.battle(attacker, defender, options=OPTIONS, **THIRD | others))


@story(ALL_BUT_RED, "Ogre Ogre", "Titan Centaur")
def how_a_split_divided(stage, part):
    game = turn(stage, Rd01="4 Titan Angel Ogre Ogre Centaur Centaur")
    game.play("Red", f"split Rd01 into Rd02: {part}", "roll", "move Rd02", "muster none", "done")
    return game


@story(("Blue", "Green"), "Angel Ogre Ogre Centaur", "Titan Gargoyle Gargoyle Centaur")
def how_a_partner_split(stage, part):
    game = stage.opening(4, variant="twins", html=True)
    stage.face = 1
    game.play_until(lambda state: state.mover == "Red")
    game.play("Red", f"split Rd01 into Rd02: {part}")
    game.play("Red", f"move Rd02 to {game.land('Rd02') // 100 * 7 - 4}", "muster none", "done")
    return game


@story(ALL_BUT_RED, ("Titan Lion", "Ogre Ogre"), ("Ogre Ogre", "Titan Lion"))
def a_muster_impossible_or_declined(stage, parts):
    game = turn(stage, 1, Rd01=f"4 {parts[0]}", Rd02=f"11 {parts[1]}")
    game.play("Red", "move Rd01", "done", *["muster none"] * ("Ogre" in parts[0]))
    return game


@story(ALL_BUT_RED, ("Titan Lion", "Ogre Ogre"), ("Ogre Ogre", "Titan Lion"))
def a_teleport_impossible_or_declined(stage, parts):
    game = turn(stage, 6, Rd01=f"100 {parts[0]}", Rd02=f"11 {parts[1]}")
    game.play("Red", "move Rd01 to 138 muster none", "done")
    return game


def hidden_lord(stage, engaged):
    """Blue's Angel is either in the legion that Red attacks, or at home."""
    parts = ("Angel", "Lion") if engaged else ("Lion", "Angel")
    return engagement(stage, "Ogre Ogre", f"{parts[0]} Troll", Bu01=f"500 Titan {parts[1]}")


@story(BYSTANDERS, True, False)
def whether_a_defender_can_flee(stage, has_lord):
    game = hidden_lord(stage, has_lord)
    game.send("Blue", "flee" if has_lord else "status")
    game.send("Red", "status" if has_lord else "concede")
    return game


@story(BYSTANDERS, False, True)
def terms_between_two_others(stage, haggling):
    game = engagement(stage, "Ogre Ogre", "Lion Troll")
    if haggling:
        game.play("Blue", "propose both die")
        game.play("Red", "reject", "propose Rd02 wins")
    game.play("Blue", "enter Lion at D6", "enter Troll at E5")
    if haggling:
        game.play("Red", "enter Ogre at C1")
        game.play("Blue", "propose Bu02 wins")
    return game


@story(BYSTANDERS, False, True)
def which_of_the_two_is_asked(stage, proposing):
    game = engagement(stage, "Ogre Ogre", "Lion Troll")
    game.play("Blue", "propose both die" if proposing else "status")
    return game


def angel_within_reach(possible):
    """Red's Angel is in a legion that is free, or in one that is engaged elsewhere."""
    free, engaged = ("Angel", "Lion") if possible else ("Lion", "Angel")
    others = {"Bu03": "103 Ogre Ogre", "Rd04": "11 Ogre Ogre", "Bu04": "110 Ogre Ogre"}
    return {"Rd01": f"300 Titan {free}", "Rd03": f"4 Troll {engaged}"} | others


ATTACKS_ELSEWHERE = e.LegionPlaced("Rd03", 103, "bottom"), e.LegionPlaced("Rd04", 110, "bottom")


@story(ALL_BUT_RED, True, False)
def a_summons_in_battle_impossible_or_declined(stage, possible):
    game = battle(stage, "Ogre:C1", "Lion:D6", half=4, first_blood=True, **angel_within_reach(possible))
    game.set_up(*ATTACKS_ELSEWHERE)
    game.play("Red", "move C1 to C2", "done")
    if possible:
        game.play("Red", "summon none")
    return game


@story(ALL_BUT_RED, True, False)
def a_maneuver_that_offers_nothing_but_a_summons(stage, possible):
    game = battle(stage, "Colossus:C3", "Centaur:C4 Serpent:D4", **angel_within_reach(possible))
    game.set_up(*ATTACKS_ELSEWHERE)
    game.operator("dice 6 6 6 because a Centaur has to fall")
    game.play("Red", "strike C3 at C4")
    assert (game.asked, game.state.battle.half) == (("Red", "maneuver"), 4)
    return game


@story(ALL_BUT_RED, True, False)
def a_summons_after_a_win_impossible_or_declined(stage, possible):
    game = battle(stage, "Troll:C3 Ranger:A3", "Centaur:C4", **angel_within_reach(possible))
    game.set_up(*ATTACKS_ELSEWHERE)
    stage.face = 6
    game.play("Red", "strike C3 at C4", "summon none")
    return game


@story(ALL_BUT_BLUE, "declined at once", "declined when asked again", "taken back")
def a_reinforcement_declined(stage, how):
    game = battle(stage, "Ogre:A1", "Centaur:F1 Centaur:F2", half=6)
    game.play("Red", "hold")
    if how == "taken back":
        game.play("Blue", "reinforce Lion")
        game.play("Blue", "undo")
    elif how == "declined when asked again":
        game.play("Blue", "hold")
    game.play("Blue", "reinforce none", "hold")
    return game


@story(BYSTANDERS, True, False)
def a_reinforcement_after_terms_impossible_or_declined(stage, possible):
    kept, home = ("Centaur", "Troll") if possible else ("Troll", "Centaur")
    game = engagement(stage, "Ogre Ogre", f"{kept} Gargoyle", Bu01=f"500 Titan Ogre Ogre {home}")
    game.play("Red", "propose Bu02 wins")
    game.play("Blue", "accept")
    if possible:
        game.play("Blue", "reinforce none")
    return game


RED = {"Rd01": "4 Titan Ogre Ogre Centaur Centaur", "Rd02": "11 Angel Centaur Centaur"}


@story(
    ALL_BUT_RED,
    [],
    ["move Rd01 muster Troll"],
    ["move Rd01 muster Troll\nmove Rd02", "undo"],
    [
        "preview\nmove Rd01\ndone",
        "move Rd01 to 5",
        "mvoe Rd01 to 5",
        "memo x\n\nauto muster\nplan\nroll\nend",
    ],
)
def steps_not_yet_past_a_point(stage, mails):
    game = turn(stage, 1, **RED)
    for mail in mails:
        game.send("Red", mail)
    return game


@story(
    ALL_BUT_RED, [], ["move Rd02 muster Lion\nmove Rd03", "move Rd01", "undo all", "preview\ndone", "flee"]
)
def steps_undone_previews_and_refusals(stage, mails):
    game = turn(stage, 1, **RED, Rd03="5 Gargoyle Gargoyle")
    for mail in mails:
        game.send("Red", mail)
    game.play("Red", "move Rd01 muster Troll", "done")
    return game


@story(ALL_BUT_RED, [], ["move C1 to C2"], ["abandon Troll", "move C1 to C2"])
def a_concession_while_the_other_is_part_way(stage, mails):
    game = battle(stage, "Ogre:C1 Troll Lion:A1", "Lion:D6")
    for mail in mails:
        game.send("Red", mail)
    game.play("Blue", "concede")
    return game


@story(ALL_BUT_RED, "typed", "planned", "standing")
def typed_or_ordered_ahead(stage, how):
    game = turn(stage, **RED)
    orders = {
        "typed": ["roll", "move Rd01 muster Troll", "done"],
        "planned": ["plan", "roll", "if roll 1: move Rd01 muster best", "if roll 1: done", "end"],
        "standing": ["auto roll", "auto muster", "move Rd01", "done"],
    }
    game.play("Red", *orders[how])
    return game


@story(BYSTANDERS, False, True)
def flight_typed_or_standing(stage, standing):
    game = turn(stage, 1, **RED, Bu02="103 Lion Lion")
    game.play("Blue", "auto flee all over 1x" if standing else "status")
    game.play("Red", "move Rd01 muster Troll", "done")
    if not standing:
        game.play("Blue", "flee")
    return game


@story(("Red", "Green", "observer"), False, True)
def a_resignation_that_waits(stage, resigning):
    game = turn(stage, 1, **RED)
    game.play("Red", "move Rd01", "move Rd02")
    game.play("Blue", "resign")
    if resigning:
        game.play("Blue", "confirm")
    return game


@story(("Green",), True, False)
def resigning_while_a_winner_may_be_asked_for_a_summons(stage, possible):
    game = battle(stage, "Troll:C3 Ranger:A3", "Centaur:C4", **angel_within_reach(possible))
    game.set_up(*ATTACKS_ELSEWHERE)
    stage.face = 6
    game.play("Red", "strike C3 at C4")
    assert game.asked == ("Red", "spoils" if possible else "engage")
    game.play("Green", "resign")
    game.play("Green", "confirm")
    return game


@story(ALL_BUT_RED, ("Titan Lion", "Ogre Ogre"), ("Ogre Ogre", "Titan Lion"))
def which_legion_could_come_by_titan_teleport(stage, parts):
    legions = BLUE | THIRD | {"Rd01": f"4 {parts[0]}", "Rd02": f"11 {parts[1]}", "Bu02": "106 Lion Lion"}
    game = watched(stage.turn(1, {"Red": 400}, OPTIONS, **legions))
    game.play("Red", "move Rd01 muster none", "done")
    game.play("Blue", "roll")
    assert game.write("Blue", "preview\nmove Bu02 to 105\nmap").says(
        "Red's Titan (if in Rd01 or Rd02) by teleport"
    )
    return game


@story(("Blue",), True, False)
def what_a_battle_preview_shows(stage, possible):
    game = battle(stage, "Ranger:C1", "Gorgon:D6 Lion:F4", half=3, **angel_within_reach(possible))
    game.set_up(*ATTACKS_ELSEWHERE)
    assert game.write("Blue", "preview\nmove D6 to C3\nmap 1").says("Your Gorgon C3 can shoot")
    return game


@story(BYSTANDERS, False, True)
def a_battle_told_in_full_detail(stage, haggling):
    game = engagement(stage, "Ogre Ogre", "Lion Troll")
    for who in BYSTANDERS:
        game.write(who, "set detail full")
    game.play("Blue", "propose both die" if haggling else "status")
    game.play("Red", "reject" if haggling else "status")
    game.play("Blue", "concede")
    return game


@story(BYSTANDERS, ("Titan Lion", "Ogre Ogre"), ("Ogre Ogre", "Titan Lion"))
def updates_after_a_muster_impossible_or_declined(stage, parts):
    game = turn(stage, 1, Rd01=f"4 {parts[0]}", Rd02=f"11 {parts[1]}")
    for who in BYSTANDERS:
        game.play(who, "set updates on")
    game.play("Red", "move Rd01", "done")
    if "Ogre" in parts[0]:
        game.play("Red", "muster none")
    return game
