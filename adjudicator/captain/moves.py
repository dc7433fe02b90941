"""Moving on the masterboard: one legion at a time, the Titan's first and then the one that gains most."""

from collections.abc import Iterator

from adjudicator.captain.outlook import LandEvaluator, Outlook
from adjudicator.rules import options
from adjudicator.rules.actions import EndMoves, Move, Mulligan, Teleport
from adjudicator.rules.position import Legion

_MOST_MULLIGANS = 6
"""The captain's own limit where a house rule sets none, since there may be no roll that suits."""
_FORBIDDEN = -1e9

Choice = tuple[float, Move | Teleport]


def move(outlook: Outlook, standing_in: bool) -> Move | Teleport | Mulligan | EndMoves:
    view, seat = outlook.view, outlook.seat
    if options.may_mulligan(view) and view.mulligans < _MOST_MULLIGANS and not _all_can_muster(outlook):
        return Mulligan(seat)
    rule, obliged = options.must_move(view)
    legions = [x for x in (obliged if rule == "4.2" else view.legions_of(seat)) if not x.moved]
    best: tuple[float, Move | Teleport | EndMoves] = 2 * _FORBIDDEN, EndMoves(seat)
    for legion in sorted(legions, key=lambda x: "Titan" not in view.contents[x.marker]):
        best = max([best, *_choices(outlook, legion, standing_in)], key=lambda choice: choice[0])
        # The others can screen the Titan once it has moved.
        if best[0] > outlook.strategy.inertia and "Titan" in view.contents[legion.marker]:
            break
    return best[1] if obliged or best[0] > outlook.strategy.inertia else EndMoves(seat)


def _all_can_muster(outlook: Outlook) -> bool:
    view = outlook.view
    for legion in view.legions_of(outlook.seat):
        routes = options.routes(view, legion)
        musters = outlook.prospects(view.contents[legion.marker]).musters
        if not any(outlook.rules.lands[land].terrain in musters for land in routes.moves | routes.teleports):
            return False
    return True


def _choices(outlook: Outlook, legion: Legion, standing_in: bool) -> Iterator[Choice]:
    """Each move of a legion, with what it gains over staying."""
    view = outlook.view
    if not (routes := options.routes(view, legion)):
        return
    evaluator, names = LandEvaluator(outlook, legion), view.contents[legion.marker]
    staying = evaluator.position_value(names, legion.land) + evaluator.screen_value(legion.land)

    def gain(land: int) -> float:
        forbidden = standing_in and "Titan" in names and land in outlook.foes
        return (
            evaluator.move_value(names, land)
            + evaluator.screen_value(land)
            - staying
            + _FORBIDDEN * forbidden
        )

    for land, sides in routes.moves.items():
        yield gain(land), Move(legion.seat, legion.marker, land, sides[0] if sides else None)
    for land, sides in routes.teleports.items():
        lord, side = ("Titan", sides[0]) if sides else (options.lords_of(view, legion)[0], None)
        if land not in routes.moves:
            yield gain(land), Teleport(legion.seat, legion.marker, land, lord, side)
