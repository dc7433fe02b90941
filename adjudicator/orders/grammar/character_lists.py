"""Lists of characters as a GM writes them, in a command or a position file: "Titan, 2 Trolls, Ogre x2"."""

import re

from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.words import Words

MOST = 500
_MOST_OF_A_KIND = 99
_COUNT = re.compile(r"x?([0-9]{1,9})x?")


def characters(words: Words) -> tuple[str, ...]:
    """Reads up to the end of the line, or to the name of a legion."""
    found = _counted(words)
    while words.skip("and") or words.peek():
        if words.peek() in names.LEGION_NAMES or words.peek() in (*names.MARKER_CODES, "legion"):
            break
        found += _counted(words)
        if len(found) > MOST:
            words.fail("That is more characters than the game has.")
    return found


def _counted(words: Words) -> tuple[str, ...]:
    count = 1 if words.skip("a", "an", "the") else _count(words)
    words.skip("x")
    typed, name = words.peek(), _character(words)
    # A bare number after a name goes with the next name, if there is one.
    if count is None and (words.skip("x") or words.peek().startswith("x") or not words.peek(1)):
        count = _count(words)
    if count is None and typed in words.lexicon.plurals:
        words.fail(f'Say how many, as in "2 {typed.title()}".')
    if count is not None and not 1 <= count <= _MOST_OF_A_KIND:
        words.fail(f"There cannot be {count} of a character.")
    return (name,) * (count or 1)


def _count(words: Words) -> int | None:
    if found := _COUNT.fullmatch(words.peek()):
        words.take()
        return int(found[1])
    return words.number("a count") if words.at_number() else None


def _character(words: Words) -> str:
    if words.peek() in words.lexicon.character_words:
        return words.lexicon.character_words[words.take()]
    return words.character()
