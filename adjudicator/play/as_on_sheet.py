"""Replaces "as on the sheet" with the orders of the answered report's sheet, and applies the mail's changes.

An order for a legion or a character replaces the sheet's order for it. Any other order is added.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from types import UnionType

from adjudicator.fog import View
from adjudicator.orders import Mistake, Order, Parsed, fitting, loose
from adjudicator.orders import play as o
from adjudicator.orders.fitting.scene import Scene, Unclear
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.orders.reading.parser import parse
from adjudicator.rules import options
from adjudicator.rules.battlelands import HEXES

_NO_SHEET = "The report that you answered has no order sheet, or more than one. Write the orders out."
_WHICH_LINE = "The judge cannot tell which line of the sheet you want to change. Write the orders out."


def spelled_out(parsed: Parsed, sheet: Sequence[str], view: View) -> Parsed:
    """The mail as if its writer had copied the sheet and edited it."""
    mentions = [line for line in parsed.orders if loose.may_be(line.order, loose.Sheet)]
    if not mentions:
        return parsed
    first, others = mentions[0], [line for line in parsed.orders if line not in mentions]
    (wish,) = loose.readings_of(first.order)
    assert isinstance(wish, loose.Sheet)
    changes = [line.order for line in others if isinstance(line.order, Playing)]
    try:
        suggested = parse(sheet, writer=Writer(rules=view.rules)).orders
        orders = _edited([line.order for line in suggested], changes, wish, view)
    except Unclear as unclear:
        mistake = Mistake(first.number, first.text, unclear.text, returned=(first.text,))
        return replace(parsed, orders=others, mistakes=[*parsed.mistakes, mistake])
    lines = []
    for line in parsed.orders:
        if line is first:
            lines += [replace(first, order=order) for order in orders]
        elif not isinstance(line.order, Playing):
            lines.append(line)
    return replace(parsed, orders=lines)


def _edited(sheet: list[Order], changes: Sequence[Order], wish: loose.Sheet, view: View) -> list[Order]:
    if not (sheet and view.seat):
        raise Unclear(_NO_SHEET)
    if list(changes) == sheet and not wish.changed:
        return sheet  # "The sheet looks good", above a copy of it
    scene = Scene(view, view.seat, view.question.kind if view.question else "")
    endings = [x for x in changes if loose.may_be(x, o.Done | o.Roll | loose.SigningOff)]
    changes = [x for x in changes if x not in endings]
    edit = _in_battle if view.is_fighting(view.seat) else _on_the_masterboard
    orders = edit(sheet, changes, scene) if changes else sheet
    if (wish.changed and not changes) or (wish.replacing and all(x in orders for x in sheet)):
        raise Unclear(_WHICH_LINE)
    return orders if isinstance(orders[-1], o.Ending) else [*orders, *endings]


def _inserted(orders: list[Order], more: Iterable[Order], before: type | UnionType) -> list[Order]:
    at = next((at for at, order in enumerate(orders) if isinstance(order, before)), len(orders))
    return [*orders[:at], *more, *orders[at:]]


def _on_the_masterboard(sheet: list[Order], changes: Sequence[Order], scene: Scene) -> list[Order]:
    added: list[Order] = []
    for change in changes:
        for order in _standard(change, replace(scene, later=changes)):
            if isinstance(order, o.Ending):  # "no other moves"
                continue
            if isinstance(order, o.Muster) and scene.asked == "move":
                # The muster that is written with the move gives way to this one.
                sheet = [_without_muster(x) if _legion_of(x) == order.legion else x for x in sheet]
            elif _is_for(order, scene.asked):
                sheet = [x for x in sheet if _legion_of(x) != _legion_of(order)]
            else:
                raise Unclear(_WHICH_LINE)
            added += [order] * (order not in added)
    return _inserted(sheet, added, before=o.Ending)


def _is_for(order: Order, asked: str) -> bool:
    """Whether it can take the place of a line on the sheet for this question."""
    return bool(asked) and asked == ("move" if isinstance(order, o.Stay) else loose.phase_of(order))


def _standard(change: Order, scene: Scene) -> Sequence[Order]:
    """The standard orders for a change. A muster ignores the position, since its legion has yet to move."""
    if isinstance(change, o.BattleMove):
        return fitting.fit(change, scene)
    if not isinstance(change, loose.Loose):
        return [change]
    wish = change.readings[0]
    if isinstance(wish, loose.Mustering) and wish.legion and wish.character and not wish.land:
        return [o.Muster(scene.one(wish.legion).marker, wish.character, wish.using)]
    if loose.may_be(change, loose.Mustering) and not loose.may_be(change, loose.Moving):
        raise Unclear(_WHICH_LINE)
    return fitting.fit(change, scene)


def _legion_of(order: Order) -> str | None:
    return order.who if isinstance(order, o.Stay) else getattr(order, "legion", None)


def _without_muster(order: Order) -> Order:
    return replace(order, muster=None) if isinstance(order, o.LegionMove) else order


def _in_battle(sheet: list[Order], changes: Sequence[Order], scene: Scene) -> list[Order]:
    if scene.asked in ("fight", "maneuver"):
        moves = [x for x in changes if not loose.may_be_in(x, "strike") or _is_move(x, scene)]
        changes = [x for x in changes if x not in moves]
        sheet = _with_moves(sheet, moves, scene) if moves else sheet
    occupants = _occupants_after(sheet, scene)
    for change in changes:
        strikers = _strikers(change, occupants)
        sheet = [x for x in sheet if not (isinstance(x, o.Strike) and x.striker in strikers)]
    if not changes:
        return sheet
    # A sheet of strike-backs opens with their heading, and ends with the maneuver's.
    at = max((at + 1 for at, x in enumerate(sheet) if isinstance(x, o.Strike | o.Carry)), default=None)
    if at is None and scene.asked == "strike_back":
        at = 1
    return _inserted(sheet, changes, o.Done) if at is None else [*sheet[:at], *changes, *sheet[at:]]


def _is_move(order: Order, scene: Scene) -> bool:
    """Whether a line such as "C3-D4" is a move. It is a strike only if an enemy is on the second hex."""
    battle, side = options.coming_battle(scene.view), scene.view.engaged.side_of(scene.seat)
    enemies = {piece.hex for piece in battle.pieces if piece.side != side}
    steps = [x for x in loose.readings_of(order) if isinstance(x, loose.Stepping)]
    return any(enemies.isdisjoint(step.hexes) for step in steps)


def _with_moves(sheet: list[Order], changes: Sequence[Order], scene: Scene) -> list[Order]:
    """The sheet with changed moves. A character that goes elsewhere also loses the sheet's strike for it."""
    added = [order for change in changes for order in _standard(change, scene)]
    left: set[str] = set()
    for order in added:
        if not isinstance(order, o.PieceMove | o.Stay):
            raise Unclear(_WHICH_LINE)
        if isinstance(order, o.BattleMove) and order.mover not in HEXES:
            raise Unclear(_WHICH_LINE)
        who, count = (order.who, 1) if isinstance(order, o.Stay) else (order.mover, len(order.hexes))
        old = [x for x in sheet if isinstance(x, o.PieceMove) and x.mover == who]
        if len(old) > count:
            raise Unclear(_WHICH_LINE)
        left |= {hex for x in old for hex in x.hexes} or {who}
        left -= {who} if isinstance(order, o.Stay) and not old else set()
        sheet = [x for x in sheet if x not in old]
    kept = [
        x for x in sheet if not isinstance(x, o.Hold) and not (isinstance(x, o.Strike) and x.striker in left)
    ]
    if not any(isinstance(x, o.Strike) for x in kept):
        return [*(x for x in kept if x not in (o.Heading("strikes"), o.Done())), *added, o.Done()]
    at = kept.index(o.Heading("strikes"))
    return [*kept[:at], *added, *(x for x in kept[at:] if x != o.Done())]


def _occupants_after(sheet: list[Order], scene: Scene) -> dict[str, str]:
    """The name of the seat's character on each hex, once the sheet's moves are made."""
    own = options.coming_battle(scene.view).of(scene.view.engaged.side_of(scene.seat))
    occupants = {piece.hex: piece.name for piece in own if piece.hex}
    for move in (x for x in sheet if isinstance(x, o.PieceMove)):
        occupants |= dict.fromkeys(move.hexes, occupants.pop(move.mover, move.mover))
    return occupants


def _strikers(change: Order, occupants: dict[str, str]) -> set[str]:
    """The hexes that a changed strike is made from."""
    named = next(filter(None, map(loose.strikers_of, loose.readings_of(change))), ())
    found = [
        [hex for hex, name in occupants.items() if x.hex in (None, hex) and x.name in (None, name)]
        for x in named
    ]
    if not found or any(len(hexes) != 1 for hexes in found):
        raise Unclear(_WHICH_LINE)
    return {hexes[0] for hexes in found}
