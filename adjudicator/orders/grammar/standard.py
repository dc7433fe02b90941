"""The standard order for a reading that leaves nothing to the position."""

from dataclasses import replace

from adjudicator.orders import loose, play
from adjudicator.orders.loose import Legion, Piece


class _NeedsPosition(Exception):
    pass


def standard(reading: loose.Reading) -> play.PlayOrder | None:
    try:
        return _standard(reading)
    except _NeedsPosition:
        return None


def _standard(reading: loose.Reading) -> play.PlayOrder:  # noqa: C901 - one flat table
    match reading:
        case loose.Splitting(legion, into, characters, (), None, (), ()):
            return play.Split(_marker(legion), characters, _marker(into) if into else None)
        case loose.Moving(origin=None, via=(), distance=None, enemy=None, attack=False, also=()):
            return _move(reading)
        case loose.Mustering(land=None):
            return _muster(_marker(reading.legion), reading)
        case loose.Engaging(loose.Land(int(land))):
            return play.Engage(land)
        case loose.Proposing(mutual=True):
            return play.Propose(None)
        case loose.Proposing():
            return play.Propose(_marker(reading.winner), reading.losing)
        case loose.Stepping(piece, hexes, enter=True):
            return play.Enter(_word(piece), hexes)
        case loose.Stepping(piece, (hex,)):
            return play.BattleMove(_word(piece), hex)
        case loose.Striking((striker,), targets, needing, dice, carry, no_carry):
            carried = tuple(map(_word, carry)) if carry or no_carry else None
            return play.Strike(_word(striker), tuple(map(_word, targets)), needing, dice, carried)
        case loose.Carrying(targets):
            return play.Carry(tuple(map(_word, targets)))
        case loose.Summoning(str(angel), source, at, summoner=None):
            return play.Summon(angel, _marker(source) if source else None, at)
        case loose.Staying((legion,), land=None, whole=False):
            return play.Stay(_marker(legion))
        case loose.Staying((), (Piece(None, str(hex)),)):
            return play.Stay(hex)
    if isinstance(reading, play.PlayOrder):
        return reading
    raise _NeedsPosition


def _move(moving: loose.Moving) -> play.PlayOrder:
    marker, land = _marker(moving.legion), moving.land.number if moving.land else None
    if moving.best:
        if replace(moving, legion=None, best=False, bare=False) != loose.Moving():
            raise _NeedsPosition
        return play.MoveBest(marker)
    muster = _muster(marker, moving.muster) if moving.muster else None
    if land and (moving.teleport or moving.showing):
        return play.Teleport(marker, land, moving.showing, moving.side, muster)
    if moving.teleport or moving.showing or (moving.land and not land):
        raise _NeedsPosition
    return play.Move(marker, land, moving.side, muster)


def _muster(marker: str, mustering: loose.Mustering) -> play.Muster:
    if not mustering.character:
        raise _NeedsPosition
    return play.Muster(marker, mustering.character, mustering.using)


def _marker(legion: Legion | None) -> str:
    if not legion or not legion.marker or legion != Legion(legion.marker):
        raise _NeedsPosition
    return legion.marker


def _word(piece: Piece) -> str:
    if piece.every or piece.hurt or piece.same or bool(piece.name) == bool(piece.hex):
        raise _NeedsPosition
    return piece.name or piece.hex or ""
