"""What a line about moves and strikes on a battleland means."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice, permutations, product

from adjudicator.orders import loose, play
from adjudicator.orders.fitting.scene import Contradiction, Fit, Scene, Unclear
from adjudicator.rules import options
from adjudicator.rules.battlelands import HEXES, Side
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Battle
from adjudicator.rules.refusal import either

_MANEUVERS = play.PieceMove | play.Hold | play.Stay | play.Newcomer
_MOST_WAYS = 8
"""Two ways to read a list of targets are already one too many."""


def as_loose(order: play.PlayOrder, scene: Scene) -> list[loose.Reading]:
    """Those of a standard order that names a character by its kind."""
    piece = loose.Piece.named
    if not scene.view.is_fighting(scene.seat):
        return []
    if isinstance(order, play.BattleMove) and order.mover not in HEXES:
        return [loose.Stepping(piece(order.mover), (order.to,))]
    if not isinstance(order, play.Strike) or HEXES.keys() >= {order.striker, *order.targets}:
        return []
    carry, targets = tuple(map(piece, order.carry or ())), tuple(map(piece, order.targets))
    wish = loose.Striking(
        (piece(order.striker),), targets, order.needing, order.dice, carry, order.carry == ()
    )
    if len(targets) == 1 and targets[0].hex and all(x.name != order.striker for x in _own(scene)):
        # "strike Centaur at D4", from a seat that has no Centaur
        return [replace(wish, strikers=(), targets=(loose.Piece(order.striker, targets[0].hex),))]
    return [wish]


def _battle(scene: Scene) -> Battle:
    if not scene.view.is_fighting(scene.seat):
        raise Unclear("You are in no battle.")
    return options.coming_battle(scene.view)


def _side(scene: Scene) -> Side:
    return scene.view.engaged.side_of(scene.seat)


def _own(scene: Scene) -> list[Piece]:
    return _battle(scene).of(_side(scene))


def _enemies(scene: Scene) -> list[Piece]:
    """With those that this mail has slain and that are already gone."""
    now = {x.hex: x for x in _battle(scene).pieces if x.side != _side(scene) and x.hex}
    before = scene.battle_at_start.pieces if scene.battle_at_start else ()
    gone = [x for x in before if x.side != _side(scene) and x.hex and x.hex not in now]
    return [*now.values(), *(replace(x, hits=x.power) for x in gone)]


def _named(wish: loose.Piece, pieces: list[Piece], whose: str) -> list[Piece]:
    if found := [x for x in pieces if wish.name in (None, x.name) and wish.hex in (None, x.hex)]:
        if not (found := [x for x in found if x.hits or not wish.hurt]):
            raise Unclear(f"No such {wish.name} is wounded.")
        return found
    there = next((x for x in pieces if x.hex == wish.hex), None)
    where = f" on {wish.hex}" * bool(wish.hex)
    fact = f"The character on {there.hex} is the {there.name}." if there else ""
    fact = fact or f"There is no such {wish.name or 'character'}{where}."
    raise Contradiction(f"{fact} {whose}: {_listed(pieces)}.")


def _listed(pieces: Iterable[Piece]) -> str:
    return either(f"{x.name} {x.hex or '(outside)'}" for x in pieces)


def as_newcomer(order: play.PlayOrder, scene: Scene) -> play.Newcomer | None:
    """A character that the seat does not have, but is being offered, needs only its hex."""
    if not isinstance(order, play.Enter):
        return None
    name, view = order.character, scene.view
    if scene.asked != "maneuver" or len(order.hexes) != 1 or any(x.name == name for x in _own(scene)):
        return None
    if name in options.reinforcements(view):
        return play.Reinforce(name, at=order.hexes[0])
    donors = [donor for angel, donor in options.summonses(view) if angel == name]
    return play.Summon(name, donors[0], at=order.hexes[0]) if len(donors) == 1 else None


def stepping(wish: loose.Stepping, scene: Scene) -> list[Fit]:
    battle, hexes = _battle(scene), wish.hexes
    entry = play.Enter(wish.piece.name or "", hexes)
    if not wish.piece.hex and (newcomer := as_newcomer(entry, scene)):
        return [Fit((newcomer,))]
    pieces = _named(wish.piece, _own(scene), "Yours")

    def reaches(piece: Piece, hex: str) -> bool:
        return scene.asked in ("fight", "maneuver") and hex in options.reach(battle, piece)

    if outside := [x for x in pieces if not x.hex]:
        legal = len(outside) >= len(hexes) and all(reaches(outside[0], hex) for hex in hexes)
        return [Fit((play.Enter(outside[0].name, hexes),), legal)]
    if wish.enter:
        raise Unclear(f"No {pieces[0].name} of yours waits outside.")
    fits = [
        Fit(tuple(map(play.BattleMove, (x.hex for x in movers), hexes)), all(map(reaches, movers, hexes)))
        for movers in permutations(pieces, len(hexes))
    ]
    if legal_fits := [x for x in fits if x.legal]:
        # If all of a kind move and none is more hurt, it does not matter which goes where.
        alike = len(pieces) == len(hexes) and len({x.hits for x in pieces}) == 1
        return legal_fits[:1] if alike else legal_fits
    if len(fits) == 1:
        return fits
    choices = "; ".join(f"{x.name} {x.hex}: {either(options.reach(battle, x))}" for x in pieces)
    raise Unclear(f"No move fits this. The hexes in reach: {choices}.")


def striking(wish: loose.Striking, scene: Scene) -> list[Fit]:
    own, enemies = _own(scene), _enemies(scene)
    wish = replace(wish, targets=tuple(_same_target(x, scene) if x.same else x for x in wish.targets))
    if wish.bare and any(x.hex and x.hex not in [enemy.hex for enemy in enemies] for x in wish.targets):
        return []  # "C3-D4" is a move
    groups = [(each, _named(each, own, "Yours")) for each in wish.strikers] or [(loose.Piece(), own)]
    targets = [_named(each, enemies, "The enemies") for each in wish.targets]
    fighting = scene.asked in ("maneuver", "strike", "strike_back")
    aims = options.strikes(_battle(scene)) if fighting else {}
    over = all(x.slain for group in targets for x in group)
    ways: list[list[Fit]] = []
    for each, pieces in groups:
        # Those with no other target go first, so that the others keep their choice if it falls.
        by_piece = [
            _strikes(wish, x, targets, aims.get(x.hex, ()), scene) for x in _fewest_first(pieces, aims)
        ]
        able = [legal for fits in by_piece if (legal := [fit for fit in fits if fit.legal])]
        if able and each.every and (_are_enough(each, len(able), pieces) or _has_slain(scene, targets)):
            ways += able
        elif able and each.every and each.count in (None, len(pieces)):
            ways += by_piece  # the rules will say why one of them cannot strike
        elif able and not each.every:
            ways.append([fit for fits in able for fit in fits])
        elif len(pieces) == 1 and not able:
            ways.append(by_piece[0])
        elif not over:
            left = "; ".join(f"{hex} at {' or '.join(found)}" for hex, found in aims.items())
            raise Unclear(f"No strike fits this. Those that are left: {left or 'none'}.")
    return [
        Fit(tuple(order for fit in way for order in fit.orders), bool(way) and all(fit.legal for fit in way))
        for way in islice(product(*ways), _MOST_WAYS)
    ]


def _are_enough(wish: loose.Piece, able: int, pieces: list[Piece]) -> bool:
    """Whether as many can strike as the line says. "The Lions" are at least two, if two have not struck."""
    if wish.count:
        return able == wish.count
    return not wish.name or able >= min(2, sum(not x.struck for x in pieces))


def _has_slain(scene: Scene, targets: list[list[Piece]]) -> bool:
    """Whether this mail's own dice have slain one of the targets."""
    alive = {x.hex for x in scene.battle_at_start.pieces if not x.slain} if scene.battle_at_start else ()
    return any(x.slain and x.hex in alive for group in targets for x in group)


def _same_target(wish: loose.Piece, scene: Scene) -> loose.Piece:
    above = scene.above
    if not isinstance(above, play.Strike) or above.targets[1:] or above.targets[0] not in HEXES:
        raise Contradiction("Name the target by its hex.")
    return loose.Piece(wish.name, above.targets[0])


def holding_fire(wish: loose.HoldingFire, scene: Scene) -> list[Fit]:
    """It stands after the mail's strikes, and ends them if nobody else is left to strike."""
    if scene.above and not scene.asked:
        return [Fit(())]
    has_maneuvered = isinstance(scene.above, _MANEUVERS) and scene.asked == "maneuver"
    if scene.asked != "strike" and not has_maneuvered:
        raise Unclear("Rangestrikes come after the maneuver. If nobody moves, write `hold` first.")
    silent = {x.hex for each in wish.pieces for x in _named(each, _own(scene), "Yours")}
    ends = not wish.pieces or (scene.asked == "strike" and silent >= options.strikes(_battle(scene)).keys())
    return [Fit((play.Heading("strikes"), play.Done()) if ends else ())]


def _fewest_first(pieces: list[Piece], aims: Mapping[str, Collection[str]]) -> list[Piece]:
    return sorted(pieces, key=lambda x: len(aims.get(x.hex, ())))


def _strikes(
    wish: loose.Striking, striker: Piece, targets: list[list[Piece]], aims: Collection[str], scene: Scene
) -> list[Fit]:
    """A target that is named by its kind is one within reach or, failing that, one that has fallen."""
    choices = [
        [x.hex for x in group if x.hex in aims] or [max(group, key=lambda x: x.slain).hex]
        for group in targets
    ]
    carry = _carried(wish.carry, scene) if wish.carry or wish.no_carry else None
    return [
        Fit(
            (play.Strike(striker.hex or striker.name, hexes, wish.needing, wish.dice, carry),),
            any(hex in aims for hex in hexes),
        )
        for hexes in islice(product(*choices), _MOST_WAYS)
    ]


def _carried(wishes: tuple[loose.Piece, ...], scene: Scene) -> tuple[str, ...]:
    """A name stays a name, since only the dice will show where hits can carry."""
    found = [_named(wish, _enemies(scene), "The enemies")[0] for wish in wishes]
    return tuple(wish.hex or piece.name for wish, piece in zip(wishes, found, strict=True))


def carrying(wish: loose.Carrying, scene: Scene) -> list[Fit]:
    return [Fit((play.Carry(_carried(wish.targets, scene)),))]


def staying(wish: loose.Staying, scene: Scene) -> list[Fit]:
    if not wish.pieces:
        if scene.asked != "maneuver":
            raise Unclear(
                "Say `fight`, `flee` or `concede`." if scene.asked == "fight" else "Nobody can move now."
            )
        moves = _MANEUVERS | loose.Stepping | loose.Staying | loose.Summoning
        return [Fit(() if any(isinstance(x, moves) for x in scene.later_readings()) else (play.Hold(),))]
    pieces = [x for each in wish.pieces for x in _named(each, _own(scene), "Yours")]
    if outside := next((x.name for x in pieces if not x.hex), None):
        raise Unclear(f"The {outside} is outside. It needs an `enter` or an `abandon`.")
    return [Fit(tuple(play.Stay(x.hex) for x in pieces if not x.moved))]


def strikers_in(order: loose.Loose, scene: Scene) -> tuple[set[str], bool]:
    """The hexes that a line may mean to strike from, and whether it names them."""
    wishes = [x for x in order.readings if isinstance(x, loose.Striking)]
    aims = options.strikes(_battle(scene))
    hexes, named = set(), False
    for wish in wishes:
        targets = {x.hex for x in _enemies(scene) for each in wish.targets if _may_be(each, x)}
        if wish.bare and not targets:
            continue
        for each in wish.strikers or (loose.Piece(),):
            pieces = {x.hex for x in _own(scene) if _may_be(each, x)}
            able = {hex for hex in pieces if targets & aims.get(hex, {}).keys()}
            hexes |= able or (pieces if each.hex or each.name else set())
            named |= bool(each.hex or each.name)
    return hexes, named


def _may_be(wish: loose.Piece, piece: Piece) -> bool:
    """By its hex if it has one, even if the name is wrong."""
    return wish.hex == piece.hex if wish.hex else wish.name in (None, piece.name)
