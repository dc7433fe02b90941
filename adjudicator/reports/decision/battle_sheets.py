"""The order sheet in a battle. What it suggests is what the quick captain would do."""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.captain import suggestions
from adjudicator.captain.strikes import preferences
from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.from_action import order_for, piece_move
from adjudicator.reports.decision.coming import own_maneuver
from adjudicator.rules import actions as a
from adjudicator.rules import options, striking
from adjudicator.rules.decisions import Decision, pending
from adjudicator.rules.lookahead import joined, moved
from adjudicator.rules.options import coming_battle
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle

Lines = Iterator[object]


def lines(view: View, decision: Decision, hints: bool, auto_strike: bool) -> Lines:
    """With `auto_strike`, strikes are listed only if the seat is being asked for one."""
    battle = coming_battle(view)
    yield from map(order_for, decision.of(a.Fight))
    if battle.stage == "maneuver":
        yield from _maneuver(view, decision, hints, auto_strike)
        return
    yield o.Heading("strikes" if battle.stage == "strike" else "strike back")
    if carries := [action.target for action in decision.of(a.Carry)]:
        yield o.Carry(tuple(sorted(carries, key=lambda hex: battle.on(hex).life)))
    if not (carries and auto_strike):
        yield from _strikes(battle)
        yield from [o.Done()] * (battle.stage == "strike")
    if battle.stage != "strike" and (later := own_maneuver(view)) and (coming := pending(later)):
        for line in _maneuver(later, coming, hints, auto_strike):
            yield line if isinstance(line, o.Heading) else f"# {str(line).removeprefix('# ')}"


def _maneuver(view: View, decision: Decision, hints: bool, auto_strike: bool) -> Lines:
    """Without hints, nobody moves but those who have to enter."""
    yield o.Heading("maneuver")
    battle = coming_battle(view)
    call, legs = suggestions.maneuver(view, decision.seat, entering_only=not hints)
    if call:
        battle = joined(battle, call.character)[0]
    else:
        yield from map(order_for, decision.of(a.Decline))
    for piece, hex in legs:
        battle = moved(battle, piece, hex)
        if piece.newcomer and isinstance(call, a.Summon):
            yield o.Summon(call.character, call.donor, hex)
        elif piece.newcomer and call:
            yield o.Reinforce(call.character, at=hex)
        else:
            yield piece_move(piece, hex)
    if not any(piece.moved for piece in battle.of(battle.active)):
        yield o.Hold()
    elif auto_strike or not options.strikes(battle):
        yield o.Done()
    if not auto_strike and (strikes := list(_strikes(battle))):
        yield from (o.Heading("strikes"), *strikes, o.Done())


def _strikes(battle: Battle) -> Iterator[o.Strike | o.Carry]:
    """Strike orders that stay legal however the earlier strikes' dice fall."""
    blows = options.strikes(battle)
    for hex, (first, *others) in preferences(battle).items():
        if blows[hex][first][0].ranged:
            yield o.Strike(hex, (first, *others))
            continue
        striker = battle.on(hex)
        carry = _could_carry(battle, striker, first)
        yield o.Strike(hex, (first, *others), carry=carry or None)
        if any(not {first, *carry}.issuperset(_could_carry(battle, striker, other)) for other in others):
            yield o.Carry(())


def _could_carry(battle: Battle, striker: Piece, target: str) -> tuple[str, ...]:
    """Where a normal strike could carry, once earlier strikes have wounded its target."""
    victim = battle.on(target)
    dying = replace(victim, hits=victim.power - 1)
    return striking.blows(battle.land, battle.pieces, striker, dying)[0].carry_to
