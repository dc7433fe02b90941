"""Reads a line against a seat's view of the position: it runs if exactly one legal action fits."""

from adjudicator.orders import loose, play
from adjudicator.orders.fitting import battle, engagement, moves, splits
from adjudicator.orders.fitting.scene import Contradiction, Fit, Scene, SeveralFit, Unclear
from adjudicator.orders.loose import Loose

_MOST_LISTED = 12


def fit(order: Loose | play.PlayOrder, scene: Scene) -> tuple[play.PlayOrder, ...]:
    """The standard orders that a line means here, which are none if it asks for no step. Raises `Unclear`."""
    if isinstance(order, Loose):
        return _choose(order, scene)
    if other := moves.meant_move(order, scene) or battle.as_newcomer(order, scene):
        return (other,)
    # A standard order may name a character, and leave its hex to the position.
    fits, errors = _fits(battle.as_loose(order, scene), scene)
    if errors and order.PHASE == scene.asked == "maneuver":
        raise errors[0]
    legal = {x.orders for x in fits if x.legal}
    return legal.pop() if len(legal) == 1 else (order,)


def suitable(order: Loose, scene: Scene) -> list[loose.Reading]:
    """The readings for the board on which the seat is playing, the likelier first."""
    here = [x for x in order.readings if _is_for_battle(x) in (None, scene.in_battle)]
    return sorted(here or order.readings, key=lambda x: not isinstance(x, loose.Striking))


def _is_for_battle(reading: loose.Reading) -> bool | None:
    if isinstance(reading, loose.Staying):
        return bool(reading.pieces) if reading.pieces or reading.legions else None
    if isinstance(reading, loose.BattleReading | play.Reinforce):
        return True
    return False if isinstance(reading, loose.TurnReading) else None


def _choose(order: Loose, scene: Scene) -> tuple[play.PlayOrder, ...]:
    fits, errors = _fits(suitable(order, scene), scene)
    legal = list(dict.fromkeys(x.orders for x in fits if x.legal))
    if legal[1:]:
        choices = [f"`{'; '.join(map(str, orders))}`" for orders in legal[:_MOST_LISTED]]
        more = f" and {len(legal) - _MOST_LISTED} more" * (len(legal) > _MOST_LISTED)
        raise SeveralFit(f"This fits several orders. Say which: {', '.join(choices)}{more}.")
    if legal:
        return legal[0]
    if fits:
        return fits[0].orders
    raise errors[0] if errors else Unclear("No order fits this now.")


def _fits(readings: list[loose.Reading], scene: Scene) -> tuple[list[Fit], list[Unclear]]:
    fits, errors = [], []
    for reading in readings:
        try:
            fits += _fits_of(reading, scene)
        except Unclear as error:
            errors.append(error)
    # The line contradicts the position only if every reading does.
    if not all(isinstance(error, Contradiction) for error in errors):
        errors = [Unclear(errors[0].text)]
    return fits, errors


def _signing_off(wish: loose.SigningOff, scene: Scene) -> list[Fit]:
    if not (scene.above or wish.final):
        raise Unclear("To end a phase with no other orders, write `done`.")
    waits_for_die = isinstance(scene.above, play.Roll | play.Mulligan)
    return [Fit(() if waits_for_die or (scene.above and not scene.asked) else (play.Done(),))]


def _fits_of(reading: loose.Reading, scene: Scene) -> list[Fit]:  # noqa: C901 - one flat table
    match reading:
        case loose.SigningOff():
            return _signing_off(reading, scene)
        case loose.Sheet():
            raise Unclear("Only a reply to a report can say that. Write the orders out.")
        case loose.Splitting():
            return splits.splitting(reading, scene)
        case loose.Holding():
            return splits.holding(reading, scene)
        case loose.Dividing():
            return splits.dividing(reading, scene)
        case loose.HoldingFire():
            return battle.holding_fire(reading, scene)
        case loose.NoSplit():
            return splits.no_split(scene)
        case loose.Moving():
            return moves.moving(reading, scene)
        case loose.Musters():
            return moves.musters(reading, scene)
        case loose.NoAttack():
            return moves.no_attack(scene)
        case loose.Mustering():
            return moves.mustering(reading, scene)
        case loose.Staying():
            on_battleland = reading.pieces or (scene.in_battle and not reading.legions)
            return battle.staying(reading, scene) if on_battleland else moves.staying(reading, scene)
        case loose.Engaging():
            return engagement.engaging(reading, scene)
        case loose.Answering():
            return engagement.answering(reading, scene)
        case loose.Proposing():
            return engagement.proposing(reading, scene)
        case loose.Summoning():
            return engagement.summoning(reading, scene)
        case loose.Stepping():
            return battle.stepping(reading, scene)
        case loose.Striking():
            return battle.striking(reading, scene)
        case loose.Carrying():
            return battle.carrying(reading, scene)
    return [Fit((reading,))]
