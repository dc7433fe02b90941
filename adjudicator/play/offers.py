"""Answers to a summons or a reinforcement that were given before it was offered."""

from adjudicator.orders.play import NONE
from adjudicator.play.ahead import EarlyAnswer, OrdersAhead
from adjudicator.rules import Position, options
from adjudicator.rules import actions as a
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.mustering import best_recruit
from adjudicator.rules.position import Battle


def open_offer(p: Position) -> str:
    """Which of "summon" and "reinforce" the seat that is asked has to answer, or ""."""
    if not p.engagement or not p.question or p.question.kind not in ("maneuver", "spoils"):
        return ""
    return "summon" if options.summonses(p) else "reinforce" if options.reinforcements(p) else ""


def may_yet_be_offered(p: Position, seat: str, what: str) -> bool:
    if not p.is_fighting(seat) or (what == "summon") != (p.engaged.side_of(seat) == "attacker"):
        return False
    if what == "reinforce":
        return not p.engaged.reinforced
    blood = p.battle.first_blood if p.battle else None
    return bool(options.summonable(p)) and (blood is None or p.fight.half < blood + 2 - blood % 2)


def early_action(p: Position, seat: str, answers: dict[str, EarlyAnswer]) -> a.SeatAction | None:
    """The action for an answer that was sent early. If that has become impossible, the seat is asked."""
    what = open_offer(p)
    if not (answer := answers.get(what)):
        placed = [(x.character, x.at) for x in answers.values()]
        return next((x for x in _entries(p, seat) if (x.character, x.hex) in placed), None)
    if answer.character is None:
        return a.Decline(seat, "summon" if what == "summon" else "reinforce")
    if what == "summon":
        fits = [
            x for name, x in options.summonses(p) if name == answer.character and answer.using in (None, x)
        ]
        return a.Summon(seat, answer.character, fits[0]) if len(fits) == 1 else None
    ways = options.reinforcements(p).get(answer.character, ())
    ways = [way for way in ways if not way or answer.using in (None, way[0])]
    return a.Reinforce(seat, answer.character, ways[0]) if ways else None


def standing_action(p: Position, seat: str, ahead: OrdersAhead, ending: bool) -> a.SeatAction | None:
    """What `auto summon` or `auto reinforce` does now. It places a newcomer only when `ending`."""
    what = "summon" if p.engaged.side_of(seat) == "attacker" else "reinforce"
    if what not in ahead.standing.habits or what in ahead.held.answers:
        return None
    if not open_offer(p):
        entries = _entries(p, seat) if ending else []
        return min(entries, key=lambda x: _touches(p.fight, x.hex), default=None)
    marker = p.engaged.legions[p.engaged.side_of(seat)]
    muster = ahead.held.musters.get(marker)
    no_room = muster and muster.character != NONE and p.legions[marker].height + 1 >= MAX_HEIGHT
    if options.acquisitions(p) or no_room:
        return None
    if what == "reinforce":
        recruits = options.reinforcements(p)
        name = best_recruit(p.rules, recruits, p.contents[marker])
        return a.Reinforce(seat, name, recruits[name][0])
    # Prefers an Archangel, and takes from the Titan's legion last.
    name, donor = min(options.summonses(p), key=lambda x: (x[0] == "Angel", "Titan" in p.contents[x[1]]))
    return a.Summon(seat, name, donor)


def _entries(p: Position, seat: str) -> list[a.Enter]:
    """The ways to bring on a newcomer."""
    waiting = [x for x in p.battle.outside(p.battle.active) if x.newcomer] if p.battle else []
    return [a.Enter(seat, x.name, hex) for x in waiting for hex in options.reach(p.fight, x)]


def _touches(battle: Battle, hex: str) -> int:
    return sum(x.side != battle.active and x.hex in battle.land.contact[hex] for x in battle.pieces)
