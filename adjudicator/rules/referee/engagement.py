"""Opening an engagement, settling it without a battle, and the winner's spoils (section 6)."""

from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules import options
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.characters import holds
from adjudicator.rules.position import Engagement, Terms
from adjudicator.rules.referee.outcome import kill, resolve
from adjudicator.rules.referee.play import Play, check_names, decides
from adjudicator.rules.referee.turn import qualify
from adjudicator.rules.refusal import Refusal, either


@decides(a.Engage, "engage")
def engage(play: Play, action: a.Engage) -> None:
    engagements = play.game.engagements()
    if action.land not in engagements:
        raise Refusal("6.1", f"No engagement waits at {action.land}. They wait at: {either(engagements)}.")
    attacker, defender = engagements[action.land]
    assert attacker.side
    play.emit(
        e.Engaged(action.land, attacker.side, attacker.seat, attacker.marker, defender.seat, defender.marker)
    )
    for legion in (attacker, defender):
        play.emit(e.Seen((attacker.seat, defender.seat), legion.marker, play.game.contents[legion.marker]))


@decides(a.Flee, "fight")
def flee(play: Play, action: a.Flee) -> None:
    if not options.may_flee(play.game):
        why = "You proposed terms" if play.game.engaged.stood else "Your legion holds a Lord"
        raise Refusal("6.2", f"{why}, so it cannot flee. You can fight, concede or propose terms.")
    kill(play, play.game.engaged.legions["defender"], "flight")
    resolve(play, "flight")


def _engagement_of(play: Play, seat: str) -> Engagement:
    if not play.game.is_fighting(seat):
        raise Refusal("6.1", "None of your legions is in an open engagement.")
    return play.game.engaged


def _striking(play: Play) -> bool:
    return play.game.battle is not None and play.game.battle.stage != "maneuver"


@decides(a.Concede)
def concede(play: Play, action: a.Concede) -> None:
    engagement = _engagement_of(play, action.seat)
    side = engagement.side_of(action.seat)
    if side == "attacker" and options.may_flee(play.game):
        raise Refusal("6.4", "You cannot concede until the defender has had its chance to flee.")
    if action.seat in engagement.conceding:
        raise Refusal("6.4", "You have already conceded. It takes effect when these strikes are done.")
    if _striking(play):
        play.emit(e.Conceding(action.seat))
    else:
        kill(play, engagement.legions[side], "concession")
        resolve(play, "concession")


@decides(a.Propose)
def propose(play: Play, action: a.Propose) -> None:
    engagement = _engagement_of(play, action.seat)
    if _striking(play):
        raise Refusal("6.3", "Terms cannot be proposed during a strike phase. Wait for the next maneuver.")
    terms = Terms(action.seat, action.winner, tuple(sorted(action.losses)) if action.winner else ())
    _check_terms(play, terms)
    play.emit(e.Proposed(tuple(engagement.seats.values()), terms))


def _check_terms(play: Play, terms: Terms) -> None:
    if terms.winner is None:
        return
    legions = play.game.engaged.legions.values()
    if terms.winner not in legions:
        raise Refusal("6.3", f"The winner has to be one of the engaged legions: {either(legions)}.")
    held = play.game.contents[terms.winner]
    check_names(play.game.rules, terms.losses)
    if not holds(held, terms.losses):
        lost, has = map(play.game.rules.listing, (terms.losses, held))
        raise Refusal("6.3", f"{terms.winner} does not hold {lost}. It holds {has}.")
    if len(terms.losses) == len(held):
        raise Refusal("6.3", "The winner has to keep a character. Otherwise `propose both die`.")
    partners = play.game.partners(play.game.legions[terms.winner].seat)
    if "Titan" in terms.losses and not any(play.game.seats[seat].has_titan for seat in partners):
        whose = "its pair's last Titan" if partners else "its Titan"
        raise Refusal("6.3", f"Terms cannot cost the winner {whose}.")


def drop_impossible_terms(play: Play) -> None:
    """Terms lapse once the winner can no longer lose what they name and still keep a character."""
    engagement = play.game.engaged
    if terms := engagement.terms:
        try:
            _check_terms(play, terms)
        except Refusal:
            play.emit(e.Rejected(tuple(engagement.seats.values()), engagement.opponent(terms.by)))


def _offered_terms(play: Play, seat: str) -> Terms:
    terms = play.game.engaged.terms
    if not terms or terms.by == seat:
        raise Refusal("6.3", "No terms are on offer to you.")
    return terms


@decides(a.Accept, "fight", "terms", "maneuver")
def accept(play: Play, action: a.Accept) -> None:
    terms = _offered_terms(play, action.seat)
    for side in SIDES:
        marker = play.game.engaged.legions[side]
        kill(play, marker, "terms", terms.losses if marker == terms.winner else None)
    resolve(play, "terms")


@decides(a.Reject, "fight", "terms", "maneuver")
def reject(play: Play, action: a.Reject) -> None:
    _offered_terms(play, action.seat)
    play.emit(e.Rejected(tuple(play.game.engaged.seats.values()), action.seat))


@decides(a.Acquire, "spoils")
def acquire(play: Play, action: a.Acquire) -> None:
    angels, spoils = options.acquisitions(play.game), play.game.engaged.spoils
    if not spoils or action.character not in angels:
        raise Refusal("6.7", f"No {action.character} is due to you. You can acquire: {either(angels)}.")
    play.emit(e.Acquired(action.seat, spoils.legion, action.character, angels[action.character]))


@decides(a.Summon, "maneuver", "spoils")
def summon(play: Play, action: a.Summon) -> None:
    summonses = options.summonses(play.game)
    if (action.character, action.donor) not in summonses:
        legal = either(f"{name} from {donor}" for name, donor in summonses)
        raise Refusal("7.8", f"That summons is not possible now. You can summon: {legal}.")
    legion, power = play.game.engaged.legions["attacker"], play.game.rules.power_of(action.character)
    play.emit(e.Summoned(action.seat, legion, action.character, action.donor, power))
    if not play.game.battle and not play.game.legions[action.donor].height:
        play.emit(e.Disbanded(action.seat, action.donor))


@decides(a.Reinforce, "maneuver", "spoils")
def reinforce(play: Play, action: a.Reinforce) -> None:
    if not options.reinforcements(play.game):
        raise Refusal(
            "7.9", "No reinforcement is possible now. A defender may take one in round 4, or on winning."
        )
    legion = play.game.legions[play.game.engaged.legions["defender"]]
    shown = qualify(play, legion, action.character, action.shown)
    power = play.game.rules.power_of(action.character)
    play.emit(e.Reinforced(action.seat, legion.marker, action.character, shown, power))


@decides(a.Decline, "maneuver", "spoils", "carry")
def decline(play: Play, action: a.Decline) -> None:
    game = play.game
    rule, on_offer = {
        "acquire": ("6.7", bool(options.acquisitions(game))),
        "summon": ("7.8", bool(options.summonses(game))),
        "reinforce": ("7.9", bool(options.reinforcements(game))),
        "carry": ("7.6", bool(game.battle and options.carries(game.battle))),
    }[action.what]
    if not on_offer:
        raise Refusal(rule, f"You have nothing to {action.what} now.")
    shut_out = action.what == "reinforce" and game.battle is not None and not game.battle.open_to
    play.emit(e.Declined((action.seat,), action.what, shut_out))
