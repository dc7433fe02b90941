"""The order sheet: a plain, safe answer to the open question.

A line behind a `#` is a further order that fits in with all the rest, so a sheet runs with or without them.
"""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.captain import suggestions
from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import IfRoll
from adjudicator.orders.from_action import order_for
from adjudicator.reports.decision import battle_sheets
from adjudicator.reports.decision.destinations import peaceful, unbeaten
from adjudicator.reports.news.head import is_opening
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.characters import MAX_HEIGHT, without
from adjudicator.rules.decisions import Decision, pending
from adjudicator.rules.lookahead import after, at_next_turn
from adjudicator.rules.mustering import best_recruit
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import ROLLS

Lines = Iterator[object]


def sheet(view: View, hints: bool = True, auto_strike: bool = False) -> list[str]:
    """Lines that finish the seat's decision if they are sent unchanged. Empty if it is not being asked.

    Without `hints`, only the moves that the rules demand are made, and nothing is said of musters.
    With `auto_strike`, the strikes that follow a maneuver or a carry are left to the captain.
    """
    decision = pending(view)
    return [str(line) for line in _lines(view, decision, hints, auto_strike)] if decision else []


def plan(view: View) -> list[str]:
    """A plan for a waiting seat's next turn. It splits what is full, and moves on the rolls that muster."""
    assert view.seat
    seat, later = view.seat, at_next_turn(view, view.seat)
    if is_opening(later):
        return ["plan", *sheet(later), str(o.Roll()), "end"]
    lines: list[object] = ["plan"]
    for legion in options.splittable(later, seat):
        if legion.height == MAX_HEIGHT and (markers := later.seats[seat].markers):
            leaving = suggestions.castoffs(later, legion)
            split = a.Split(seat, legion.marker, leaving, markers[0])
            later = after(later, split)
            lines.append(order_for(split))
    lines.append(o.Roll())
    planned = []
    for roll in ROLLS if later.turn > 1 else ():  # a first roll allows a mulligan, so the player is asked
        moves = list(_needed_moves(replace(later.copy(), phase="move", roll=roll), seat, hints=True))
        if any(" muster " in x for x in moves) and not any("attacks" in x for x in moves):
            lines += [f"if roll {roll}: {line}" for line in moves]
            planned.append(roll)
    lines += [IfRoll(tuple(planned), o.Done())] * bool(planned)
    return [*map(str, lines), "end"]


def _lines(view: View, decision: Decision, hints: bool, auto_strike: bool) -> Lines:
    if decision.of(a.Accept):
        yield o.Reject()
    match decision.kind:
        case "split":
            yield from _splits(view, decision)
        case "move":
            yield from _moves(view.copy(), decision, hints)
        case "engage":
            yield from map(order_for, sorted(decision.of(a.Engage), key=lambda action: action.land))
        case "fight" | "maneuver" | "strike" | "strike_back" | "carry":
            yield from battle_sheets.lines(view, decision, hints, auto_strike)
        case "spoils":
            yield from _spoils(view)
        case "muster":
            for marker, recruits in options.musters(view).items():
                best = f"  # {best_recruit(view.rules, recruits, view.contents[marker])}" if hints else ""
                yield f"{o.Muster(marker, o.BEST)}{best}"
        case "take":
            yield order_for(decision.of(a.Take)[-1])
        case "give":
            worth = {marker: view.rules.value_of(held) for marker, held in view.contents.items()}
            yield order_for(min(decision.of(a.Give), key=lambda gift: sum(worth[x] for x in gift.legions)))


def _splits(view: View, decision: Decision) -> Lines:
    seat = decision.seat
    if not decision.of(a.Roll):
        parent = decision.of(a.Split)[0].parent
        # Keeping pairs together lets both legions muster.
        part = min(
            (split.characters for split in decision.of(a.Split)),
            key=lambda x: ("Titan" in x, len(set(x)) + len(set(without(view.contents[parent], x)))),
        )
        yield o.Split(parent, part, view.seats[seat].markers[0])
        return
    tallest = sorted(options.splittable(view, seat), key=lambda legion: -legion.height)
    for legion, marker in zip(tallest, view.seats[seat].markers, strict=False):
        leaving = suggestions.castoffs(view, legion)
        yield f"# {o.Split(legion.marker, leaving, marker)}"
    yield o.Roll()


def _needed_moves(view: View, seat: str, hints: bool) -> Iterator[str]:
    """The captain's peaceful moves that muster, and those that the rules demand. They are made in `view`."""
    for legion in view.legions_of(seat) if hints else ():
        mustering = [land for land in peaceful(view, legion) if options.recruits_at(view, legion, land)]
        gains = dict(zip(mustering, suggestions.gains(view, [(legion, x) for x in mustering]), strict=True))
        if any(gain > 0 for gain in gains.values()):
            yield _move(view, legion, max(unbeaten(view, legion, mustering), key=gains.__getitem__), hints)
    while bound := options.must_move(view)[1]:
        moves = [(legion, land) for legion in bound for land in options.routes(view, legion).moves]
        yield _move(view, *_safest(view, moves, hints), hints)


def _moves(view: View, decision: Decision, hints: bool) -> Lines:
    seat, further = decision.seat, view
    yield from _needed_moves(view, seat, hints)
    for legion in view.legions_of(seat) if hints else ():
        still_open = options.routes(further, legion).moves
        if lands := [x for x in options.routes(view, legion).moves if x in still_open]:
            trial = further.copy()
            line = _move(trial, *_safest(view, [(legion, x) for x in lands], hints), hints)
            if not options.must_move(trial)[1]:
                further = trial
                yield f"# {line}"
    yield o.Done()


def _enemy_at(view: View, legion: Legion, land: int) -> Legion | None:
    return next((other for other in view.legions_at(land) if other.seat != legion.seat), None)


def _safest(view: View, moves: list[tuple[Legion, int]], hints: bool) -> tuple[Legion, int]:
    """Prefers a peaceful move to an attack, and any attack to the Titan's. Hints settle the rest."""
    gains = dict(zip(moves, suggestions.gains(view, moves), strict=True)) if hints else {}

    def risk(move: tuple[Legion, int]) -> tuple[bool, bool, bool, float]:
        legion, land = move
        rivals = [x for x in peaceful(view, legion) if (legion, x) in moves]
        beaten = hints and land in rivals and land not in unbeaten(view, legion, rivals)
        attacks = bool(_enemy_at(view, legion, land))
        return attacks, attacks and "Titan" in view.contents[legion.marker], beaten, -gains.get(move, 0)

    return min(moves, key=risk)


def _move(view: View, legion: Legion, land: int, hints: bool) -> str:
    """Makes the move in `view`, so that later moves allow for it."""
    sides = options.routes(view, legion).moves[land]
    recruits, enemy = options.recruits_at(view, legion, land), _enemy_at(view, legion, land)
    view.change_legion(legion.marker, land=land, moved=True)
    muster = o.Muster(legion.marker, o.BEST) if recruits or enemy or not hints else None
    order = o.Move(legion.marker, land, sides[0] if len(sides) > 1 else None, muster)
    if enemy:
        return f"{order}  # attacks {enemy.marker}!"
    if not (hints and recruits):
        return f"{order}  # {view.rules.lands[land].terrain}"
    return f"{order}  # {best_recruit(view.rules, recruits, view.contents[legion.marker])}"


def _spoils(view: View) -> Lines:
    spoils, angels = view.engaged.spoils, []
    assert spoils
    while (decision := pending(view)) and (due := decision.of(a.Acquire)):
        best = max(due, key=lambda action: view.rules.characters[action.character].power)
        angels.append(best.character)
        view = after(view, best)
    if angels:
        yield o.Acquire(tuple(angels))
    if not decision or decision.kind != "spoils":
        return
    if summonses := decision.of(a.Summon):
        yield from (f"# {order_for(summonses[0])}", o.Summon(None))
    if recruits := [action.character for action in decision.of(a.Reinforce)]:
        yield o.Reinforce(best_recruit(view.rules, recruits, view.contents[spoils.legion]))
