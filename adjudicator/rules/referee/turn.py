"""Splits, the roll, moves and musters (sections 2 to 5 and 8)."""

from typing import Literal

from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules import house, options
from adjudicator.rules.characters import MAX_HEIGHT, holds, without
from adjudicator.rules.dice import Throw
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.movement import TELEPORT_ROLL, Destinations
from adjudicator.rules.mustering import Shown
from adjudicator.rules.position import Legion
from adjudicator.rules.referee.play import Play, check_names, decides
from adjudicator.rules.refusal import Refusal, either
from adjudicator.rules.ruleset import RuleSet


@decides(a.Split, "split")
def split(play: Play, action: a.Split) -> None:
    game, taken = play.game, tuple(sorted(action.characters))
    legion = play.game.own_legion(action.seat, action.parent)
    held, free = game.contents[legion.marker], game.seats[action.seat].markers
    check_names(game.rules, taken)
    if not holds(held, taken):
        wanted, has = map(game.rules.listing, (taken, held))
        raise Refusal("4.1", f"{legion.marker} does not hold {wanted}. It holds {has}.")
    if options.is_undivided(legion):
        if len(taken) != 4 or sum(name in game.rules.lords for name in taken) != 1:
            raise Refusal("2.2", "The opening split is four and four, with one Lord in each part.")
    elif game.turn == 1:
        raise Refusal("2.2", "You cannot split again before your second turn.")
    elif not 2 <= len(taken) <= legion.height - 2:
        raise Refusal(
            "4.1", f"Each part needs 2 characters or more, and {legion.marker} has {legion.height}."
        )
    if not free:
        raise Refusal("4.1", "You have no free marker.")
    child = action.child or free[0]
    if child not in free:
        raise Refusal("4.1", f"{child} is not one of your free markers. They are: {either(free)}.")
    play.emit(e.LegionSplit(action.seat, legion.marker, child, len(taken)))
    play.emit(e.Divided((action.seat,), legion.marker, without(held, taken), child, taken))


@decides(a.Roll, "split")
def roll(play: Play, action: a.Roll) -> None:
    if any(options.is_undivided(legion) for legion in play.game.legions_of(action.seat)):
        raise Refusal("2.2", "First split your legion four and four, with one Lord in each part.")
    _roll(play, mulligan=False)


@decides(a.Mulligan, "move")
def mulligan(play: Play, action: a.Mulligan) -> None:
    if not options.may_mulligan(play.game):
        if amended := house.quoted(play.game, "2.3"):
            raise Refusal("2.3", f"You cannot take a mulligan now.{amended}")
        raise Refusal("2.3", "A mulligan is allowed once, on your first turn, before you move anything.")
    _roll(play, mulligan=True)


def _roll(play: Play, mulligan: bool) -> None:
    game = play.game
    (value,), fixed = play.roll(Throw(game.turn, game.mover, "move", attempt=game.mulligans + mulligan), 1)
    play.emit(e.Rolled(game.mover, value, mulligan, bool(fixed)))


@decides(a.Move, "move")
def move(play: Play, action: a.Move) -> None:
    legion = _unmoved(play, action)
    routes = options.routes(play.game, legion)
    hint = " It can teleport there." if action.land in routes.teleports else ""
    why = f"{legion.marker} cannot reach land {action.land} on a roll of {play.game.roll}.{hint}"
    why += f" Its moves: {_lands(play.game.rules, routes.moves)}."
    side = _arrive(play, legion, action, routes.moves, "5.2", why)
    play.emit(e.Moved(action.seat, legion.marker, legion.land, action.land, side))


@decides(a.Teleport, "move")
def teleport(play: Play, action: a.Teleport) -> None:
    legion = _unmoved(play, action)
    lords = options.lords_of(play.game, legion)
    if not lords:
        raise Refusal("5.6", f"{legion.marker} has no Lord, so it cannot teleport.")
    teleports = options.routes(play.game, legion).teleports
    side = _arrive(play, legion, action, teleports, *_why_no_teleport(play, legion, action.land, teleports))
    showable = ("Titan",) if side and "Titan" in lords else lords
    if action.lord and action.lord not in showable:
        raise Refusal("5.6", f"For this teleport {legion.marker} can show: {either(showable)}.")
    shown = action.lord or showable[0]
    kind: Literal["titan", "tower"] = "titan" if side else "tower"
    play.emit(e.Moved(action.seat, legion.marker, legion.land, action.land, side, kind, shown))


def _why_no_teleport(play: Play, legion: Legion, land: int, teleports: Destinations) -> tuple[str, str]:
    if play.game.roll != TELEPORT_ROLL or play.game.teleported:
        return "5.6", "One legion a turn may teleport, and only on a roll of 6."
    if not play.variant.may_tower_teleport(play.game.turn):
        return "11.5", "There is no tower teleport on your first turn."
    amended = house.quoted(play.game, "5.6")
    if not (teleports or amended):
        return "5.6", "A teleport starts in a Tower, or is made by the Titan's legion at 400 points or more."
    legal = f"Its teleports: {either(teleports)}."
    return "5.6", f"{legion.marker} cannot teleport to land {land}.{amended} {legal}"


def _unmoved(play: Play, action: a.Move | a.Teleport) -> Legion:
    legion = play.game.own_legion(action.seat, action.legion)
    if legion.moved:
        raise Refusal("5.1", f"{legion.marker} has already moved. `undo` takes a move back.")
    return legion


def _arrive(
    play: Play, legion: Legion, action: a.Move | a.Teleport, legal: Destinations, rule: str, why_not: str
) -> EntrySide | None:
    """Checks the end of a move, and gives the entry side if it starts an engagement."""
    sides, open_sides = legal.get(action.land), play.game.rules.entry_sides(action.land)
    if sides is None:
        there = [x for x in play.game.legions_at(action.land) if x.marker != legion.marker]
        if any(x.seat in play.game.partners(legion.seat) for x in there):
            raise Refusal("11.3", f"Your partner stands there. {why_not}")
        if action.land not in play.game.rules.lands or any(x.seat == legion.seat for x in there):
            raise Refusal(rule, why_not)
        if any(map(options.is_undivided, there)):
            raise Refusal("2.2", f"A legion cannot be engaged before its opening split. {why_not}")
        play.forbid(rule, why_not)
        if not there:
            return None
        return action.side if action.side in open_sides else "bottom"
    if not sides:
        return None
    if action.side is None and len(sides) > 1:
        raise Refusal(
            "5.5", f"Say by which side {legion.marker} enters: add `side` and one of {either(sides)}."
        )
    if action.side and action.side not in sides:
        text = f"{legion.marker} cannot enter by the {action.side} side. It can by: {either(sides)}."
        if action.side not in open_sides:
            raise Refusal("7.2", text)
        play.forbid("5.5", text)
    return action.side or sides[0]


def _lands(rules: RuleSet, destinations: Destinations) -> str:
    return either(rules.lands[land] for land in destinations)


@decides(a.EndMoves, "move")
def end_moves(play: Play, action: a.EndMoves) -> None:
    rule, legions = options.must_move(play.game)
    if legions:
        why = "Legions that share a land must part" if rule == "4.2" else "At least one legion must move"
        moves = (
            f"{x.marker} to {_lands(play.game.rules, options.routes(play.game, x).moves)}" for x in legions
        )
        text = f"{why}. Possible moves: {'; '.join(moves)}."
        if any(sum(x.height for x in play.game.legions_at(part.land)) > MAX_HEIGHT for part in legions):
            raise Refusal(rule, text)  # the two halves of the opening split would make a legion of eight
        play.forbid(rule, text)
    close_moves(play)


def close_moves(play: Play) -> None:
    oldest: dict[int, str] = {}
    for legion in play.game.legions_of(play.game.mover):
        into = oldest.setdefault(legion.land, legion.marker)
        if into != legion.marker:
            play.emit(e.Rejoined(legion.seat, legion.marker, into))
    play.emit(e.MovesEnded(play.game.mover))


@decides(a.Muster, "muster", "move")
def muster(play: Play, action: a.Muster) -> None:
    legion = play.game.own_legion(action.seat, action.legion)
    if play.game.phase == "move":
        # A muster that the GM allows cannot wait: with no legal muster there is no muster phase.
        if not legion.moved:
            raise Refusal("8.1", f"{legion.marker} has not moved yet.")
        play.forbid("3", "Musters come after the moves and engagements.")
    if legion.mustered:
        raise Refusal("8.1", f"{legion.marker} has already had its muster this turn.")
    if action.character is None:
        play.emit(e.MusterDeclined((action.seat,), legion.marker))
        return
    if not legion.moved:
        play.forbid("8.1", f"{legion.marker} has not moved this turn, so it cannot muster.")
    shown = qualify(play, legion, action.character, action.shown)
    play.emit(e.Mustered(action.seat, legion.marker, legion.land, action.character, shown))


def qualify(play: Play, legion: Legion, name: str, shown: Shown | None) -> Shown:
    """Checks that a legion can muster a character where it stands, and gives what it shows."""
    if legion.height >= MAX_HEIGHT:
        raise Refusal("8.1", f"{legion.marker} already has seven characters.")
    recruits, land = options.recruits_at(play.game, legion, legion.land), play.game.rules.lands[legion.land]
    legal = f"In {land} it can muster: {either(recruits)}."
    if not play.game.supply.get(name):
        raise Refusal("8.1", f"The supply has no {name} for {legion.marker}. {legal}")
    rule = "8.3" if land.terrain == "Tower" else "8.2"
    if name not in recruits:
        amended = house.quoted(play.game, rule)
        play.forbid(rule, f"{legion.marker} does not qualify for that {name}.{amended} {legal}")
        return ()
    for way in recruits[name]:
        if not shown or not way or set(way) == set(shown):
            return way
    ways = " or ".join(map(play.game.rules.listing, recruits[name]))
    raise Refusal(rule, f"For that {name}, {legion.marker} can show {ways}.")
