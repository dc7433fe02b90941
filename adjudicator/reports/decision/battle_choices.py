"""The choices of an engagement and its battle, spelled out."""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.reports.blocks import Blocks, Listing, Paragraph, Row
from adjudicator.reports.decision.coming import may_bring_summons, own_maneuver
from adjudicator.reports.decision.model import Situation, engagement, turn
from adjudicator.reports.decision.model import battle as model
from adjudicator.reports.wording import counted, join, label, series
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.pieces import Piece, in_contact
from adjudicator.rules.position import Battle


def choices(now: Situation, seat: str) -> Blocks:
    battle = options.coming_battle(now.view)
    if not now.view.battle:
        yield _fight(now, seat)
    if battle.stage == "maneuver":
        yield from _newcomers(now)
        yield from _maneuver(now, battle)
        return
    if carries := [battle.on(action.target) for action in now.of(a.Carry)]:
        rows = [Row(label(x), f"{counted(x.life, 'more hit')} to slay") for x in carries]
        yield Listing(f"{counted(battle.spare_hits, 'spare hit')} can go to", rows)
    for title, ranged in (("Must strike", False), ("May shoot", True)):
        if who := [label(x) for x, ways in model.strikes(battle).items() if ways[0].blow.ranged == ranged]:
            yield Paragraph(f"{title}: {series(who)}.")
    if now.hints:
        yield from _strikes(battle)
    if later := own_maneuver(now.view):
        yield from _coming_maneuver(now, replace(now, view=later))
    elif battle.stage == "strike":
        yield from _dangers(now, battle)


def spoils(now: Situation) -> Blocks:
    yield Paragraph(engagement.room_for_spoils(now.view))
    angels = series((x.character for x in now.of(a.Acquire)), "or")
    if angels and (won := now.view.engaged.spoils):
        yield Paragraph(f"It has earned: {now.view.rules.listing(won.angels)}. You can acquire: {angels}.")
    yield from _newcomers(now)


def _fight(now: Situation, seat: str) -> Listing:
    view, entering = now.view, "enter your characters now, or send `fight` and enter them next."
    example = f"send `propose {view.engaged.legions['attacker']} wins losing ...` or `propose both die`."
    rows = [
        Row("To fight", join(" ", entering, engagement.odds(now))),
        *(Row("", words) for words in [engagement.coming_reinforcement(now)] if words),
        *(Row("To flee", f"send `flee`. {engagement.giving_up(view, x)}") for x in now.of(a.Flee)),
        Row("To concede", f"send `concede`. {engagement.giving_up(view, a.Concede(seat))}"),
        Row(
            "For terms",
            join(" ", example, engagement.cost_of_proposing(now), engagement.warning_about_terms(view)),
        ),
    ]
    return Listing("", rows)


def _coming_maneuver(now: Situation, later: Situation) -> Blocks:
    yield Paragraph(
        "Your own maneuver comes next. To save a mail, send it now under `maneuver:`, and your strikes "
        "under `strikes:`. An order can wait on the dice, as in `if E3 slain: move D4 to E3`."
    )
    if may_bring_summons(now.view):
        yield Paragraph(
            "If a strike-back slays, you may summon in that maneuver, and it waits for your answer."
        )
    if warning := model.last_round_warning(later.view):
        yield Paragraph(f"In that maneuver: {warning}")
    yield from _newcomers(later)
    if now.hints:
        yield from _reaches(later, later.view.fight, "In that maneuver, if your strike-backs slay nobody")


def _newcomers(now: Situation) -> Blocks:
    if summonses := now.of(a.Summon):
        rows = [
            Row(x.character, join("; ", f"from {x.donor}", model.way_in(now, x.character))) for x in summonses
        ]
        yield Listing("You may summon one of these, or answer `summon none`", rows)
    if now.of(a.Reinforce):
        title = "You may take one reinforcement, or answer `reinforce none`"
        rows = [
            Row(name, join("; ", turn.about_recruit(now.view, name, ways), model.way_in(now, name)))
            for name, ways in turn.reinforcements(now.view).items()
        ]
        yield Listing(title, rows) if now.hints else Paragraph(f"{title}.")


def _maneuver(now: Situation, battle: Battle) -> Blocks:
    if waiting := [piece.name for piece in battle.outside(battle.active) if not piece.newcomer]:
        yield Paragraph(f"Yet to enter: {battle.rules.listing(waiting)}. Whoever stays outside dies.")
        if "Titan" in waiting:
            yield Paragraph(f"If you leave your Titan outside: {engagement.titan_dies(now.view)}")
    if not now.hints:
        return
    if strikes := list(_strikes(battle)):
        yield from (Paragraph("The strikes from where your characters stand now:"), *strikes)
    yield from _reaches(now, battle, "Where each can go, before any of the others has moved")


def _reaches(now: Situation, battle: Battle, title: str) -> Blocks:
    pieces, rows = list(dict.fromkeys(battle.of(battle.active))), []
    for piece in pieces:
        stuck = "in contact, so it stays" if in_contact(battle.land, battle.pieces, piece) else "no way open"
        hexes = "has moved" if piece.moved else " ".join(options.reach(battle, piece)) or stuck
        rows.append(Row(label(piece), hexes))
    yield Listing(title, list(dict.fromkeys(rows)))
    for piece in pieces:
        if not piece.moved and (rows := list(_shots(battle, piece))):
            yield Listing(f"Your {label(piece)} could shoot", rows)
    yield from _dangers(now, battle)


def _dangers(now: Situation, battle: Battle) -> Blocks:
    dangers = model.dangers(now, battle)
    if rows := [Row(label(battle.on(hex)), x or "out of reach") for hex, x in dangers.items()]:
        yield Listing("Threats in the enemy's next half-round, where each stands now", rows)


def _shots(battle: Battle, piece: Piece) -> Iterator[Row]:
    hexes: dict[str, dict[str, list[str]]] = {}
    for hex, strikes in model.strikes_after_moving(battle, piece).items():
        for shot in (x for x in strikes if x.blow.ranged):
            needing = f"{shot.blow.number}{shot.reasons}"
            hexes.setdefault(shot.target.hex, {}).setdefault(needing, []).append(hex)
    for target, ways in sorted(hexes.items()):
        words = (f"from {' '.join(places)} needing {number}" for number, places in sorted(ways.items()))
        yield Row(label(battle.on(target)), "; ".join(words))


def _strikes(battle: Battle) -> Blocks:
    for piece, strikes in model.strikes(battle).items():
        verb = "shoot" if strikes[0].blow.ranged else "strike"
        yield Listing(f"Your {label(piece)} can {verb}", [_strike(x) for x in strikes])


def _strike(strike: model.Strike) -> Row:
    target, blow = strike.target, strike.blow
    words = join(
        "; ",
        f"needing {blow.number} with {counted(blow.dice, 'die', 'dice')}{strike.reasons}",
        f"{strike.odds}, which takes {counted(target.life, 'hit')}",
        f"can carry to {' '.join(blow.carry_to)}" if blow.carry_to else "",
    )
    return Row(f"{target.hex}, weaker" if strike.declared else label(target), words)
