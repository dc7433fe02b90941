"""The grammar of the GM's commands, apart from `as`, `announce` and reasons, which hold free text."""

from collections.abc import Callable

from adjudicator.durations import parse_duration
from adjudicator.orders import gm
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.character_lists import characters
from adjudicator.orders.grammar.words import Words


def _fresh_dice(words: Words) -> bool:
    if words.skip("with") or words.peek() == "fresh":
        words.keyword("fresh")
        words.keyword("dice")
        return True
    return False


def _rewind(words: Words) -> gm.Rewind | gm.RewindTurn:
    words.skip("to")
    if words.skip("turn"):
        return gm.RewindTurn(words.number("the number of a turn", 1), words.seat(), _fresh_dice(words))
    return gm.Rewind(words.number("a log number"), _fresh_dice(words))


def _place(words: Words) -> gm.PlaceLegion | gm.PlaceCharacter:
    if words.at_hex():
        origin = words.hex()
        words.skip("at", "to", "on")
        return gm.PlaceCharacter(origin, words.hex())
    legion = words.legion()
    words.skip("at", "to", "on", "in")
    return gm.PlaceLegion(legion, words.land())


def _character_and_legion(words: Words, *small: str) -> tuple[str, str]:
    character = words.character()
    words.skip(*small)
    return character, words.legion()


def _piece(words: Words) -> tuple[str, str | None]:
    """A hex, and the character on it if that is named too."""
    words.skip("the")
    character = None if words.at_hex() else words.character()
    words.skip("at", "on", "in", "from")
    hex = words.hex()
    return hex, words.character() if words.peek() and not character else character


def _remove(words: Words) -> gm.Remove | gm.RemoveAt:
    if any(names.HEX_SHAPE.fullmatch(words.peek(ahead)) for ahead in range(4)):
        return gm.RemoveAt(*_piece(words))
    return gm.Remove(*_character_and_legion(words, "from"))


def _legion(words: Words) -> str:
    words.skip("legion")
    legion = words.legion()
    words.commit()
    return legion


def _create(words: Words) -> gm.CreateLegion:
    legion = _legion(words)
    words.skip("at", "on", "in")
    land = words.land()
    words.skip("with", "holding")
    return gm.CreateLegion(legion, land, characters(words))


def _correct(words: Words) -> gm.Correct:
    contents: list[tuple[str, tuple[str, ...]]] = []
    while not contents or words.peek():
        legion = _legion(words)
        words.skip("to", "holds")
        contents.append((legion, characters(words)))
    return gm.Correct(tuple(contents))


def _peek(words: Words) -> gm.Peek:
    if words.peek() == "appeal":
        return gm.Peek(appeal=numbered(words, "appeal"))
    if words.skip("position"):
        return gm.Peek(position=True)
    return gm.Peek(words.legion() if words.peek() else None)


def _replace(words: Words) -> gm.Replace:
    seat = words.seat()
    words.skip("with", "by")
    words.skip("the")
    return gm.Replace(seat, gm.CAPTAIN if words.skip(gm.CAPTAIN) else words.address())


def _extend(words: Words) -> gm.Extend:
    words.skip("the")
    if words.skip("deadline"):
        words.commit()
    words.skip("by")
    count = words.number("a number from 1 to 999", 1, 999) if words.at_number() else ""
    if not (span := parse_duration(f"{count}{words.peek()}")):
        words.expected('a time in "days" or "hours"')
    words.take()
    return gm.Extend(span)


def skip_the_game(words: Words) -> None:
    """As in "freeze the game"."""
    words.skip("the", "this")
    words.skip("game", "play", "clock")


def numbered(words: Words, what: str) -> int:
    """Of "uphold 3" or "uphold appeal 3"."""
    if words.skip(what) or not words.peek():
        words.commit()
    return words.number(f"the number of an {what}")


def _resume(words: Words) -> gm.Resume:
    skip_the_game(words)
    return gm.Resume()


def _pause(words: Words) -> gm.Pause:
    skip_the_game(words)
    if words.skip("until", "to"):
        words.commit()
    return gm.Pause(words.date())


def _end(words: Words) -> gm.EndGame:
    words.skip("the")
    words.keyword("game")
    if words.peek() in ("as", "in", "with"):
        words.commit()
        words.skip_any("as", "in", "with", "a", "the")
    draw = words.skip("draw", "drawn")
    if not words.peek():
        return gm.EndGame(draw)
    named = words.skip("between", "among", "for") if draw else words.skip("winner", "winners", "win", "won")
    if named:
        words.commit()
        words.skip("is", "for", "by")
    seats = words.several(words.seat, lambda: words.peek() in names.SEAT_NAMES)
    if not (draw or named):
        words.keyword("wins", "win")
    return gm.EndGame(draw, seats)


def _observer(words: Words) -> gm.AddObserver | gm.RemoveObserver:
    adding = words.one_of({"add": True, "remove": False}, '"add" or "remove"')
    words.commit()
    return gm.AddObserver(words.address()) if adding else gm.RemoveObserver(words.address())


READERS: dict[str, Callable[[Words], gm.GmOrder]] = {
    "rewind": _rewind,
    "allow": lambda words: gm.Allow(words.seat(), words.number("the number of a refused order")),
    "place": _place,
    "add": lambda words: gm.Add(*_character_and_legion(words, "to", "into")),
    "remove": _remove,
    "slay": lambda words: gm.Slay(*_piece(words)),
    "create": _create,
    "disband": lambda words: gm.Disband(_legion(words)),
    "correct": _correct,
    "score": lambda words: gm.Score(words.seat(), words.number("a score")),
    "hits": lambda words: gm.Hits(words.hex(), words.number("a number of hits")),
    "dice": lambda words: gm.Dice(words.several(words.die, words.at_number)),
    "uphold": lambda words: gm.Uphold(numbered(words, "appeal")),
    "deny": lambda words: gm.Deny(numbered(words, "appeal")),
    "resend": lambda words: gm.Resend(words.seat()),
    "replace": _replace,
    "eliminate": lambda words: gm.Eliminate(words.seat()),
    "extend": _extend,
    "pause": _pause,
    "resume": _resume,
    "end": _end,
    "log": lambda words: gm.Log(words.number("a log number") if words.peek() else None),
    "peek": _peek,
    "mail": lambda words: gm.ShowMail(words.seat(), words.number("the number of a message")),
    "observer": _observer,
}
