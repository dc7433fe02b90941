"""Small pieces of English that many parts of a report share."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Result, Terms
from adjudicator.rules.ruleset import RuleSet


def series(items: Iterable[object], word: str = "and") -> str:
    """
    >>> series(["Red", "Blue", "Gold"])
    'Red, Blue and Gold'
    """
    *rest, last = list(map(str, items)) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def one(name: str) -> str:
    """A character with its article."""
    if name == "Titan":
        return "the Titan"
    return f"{'an' if name[0] in 'AEIO' else 'a'} {name}"


def some(rules: RuleSet, names: Iterable[str]) -> str:
    """
    >>> from adjudicator.rules.ruleset import STANDARD
    >>> some(STANDARD, ["Ogre", "Angel", "Ogre"])
    'an Angel and 2 Ogres'
    """
    return series(one(x) if x in rules.characters else x for x in rules.listing(names).split(", "))


def join(separator: str, *parts: str) -> str:
    """Empty parts are left out."""
    return separator.join(filter(None, parts))


def clipped(text: str, longest: int = 300) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."


def whose(seat: str, reader: str | None) -> str:
    return "your" if seat == reader else f"{seat}'s"


def label(piece: Piece) -> str:
    return f"{piece.name} {piece.hex}".strip()


def strength(rules: RuleSet, name: str, power: int = 0) -> str:
    """Power and skill, as on the counter. A Titan's power has to be given, since it grows."""
    return f"{power or rules.characters[name].power}-{rules.characters[name].skill}"


def offer(terms: Terms, rules: RuleSet) -> str:
    if not terms.winner:
        return "both legions die"
    return f"{terms.winner} wins, losing {rules.listing(terms.losses) or 'nothing'}"


def result_in_words(result: Result) -> str:
    if result.reason == "stopped":
        totals = ", ".join(f"{seat} {total}" for seat, total in result.totals.items())
        ahead = f" with {series(result.winners)} ahead" if result.winners else ""
        return f"The game was stopped{ahead}." + (f" Scores plus legions: {totals}." if totals else "")
    if result.reason == "awarded":
        return f"The GM awarded the game to {series(result.winners)}."
    if result.drawn:
        return f"The game ended in a draw between {series(result.drawn)}."
    return f"{series(result.winners)} won the game." if result.winners else "The game ended in a draw."


def with_full_stop(text: str) -> str:
    """`text` with a full stop if it lacks one, so that what follows does not run on."""
    text = text.rstrip()
    return text if text.rstrip("\"')").endswith((".", "!", "?")) else f"{text}."


def ranking(
    places: Mapping[str, int], names: Mapping[str, str] | None = None, absent: Sequence[str] = ()
) -> str:
    """
    >>> ranking({"Red": 1, "Blue": 1, "Gold": 3})
    'Places: 1. Red and Blue, 3. Gold.'
    >>> ranking({"Red": 1, "Blue": 2}, absent=["Blue"])
    'Places: 1. Red. Last, by absence or forfeit: Blue.'
    """
    groups = groupby((x for x in places if x not in absent), places.__getitem__)
    ranked = (f"{place}. {series(with_name(x, names or {}) for x in seats)}" for place, seats in groups)
    placed, last = ", ".join(ranked), [with_name(x, names or {}) for x in absent]
    said = f"Places: {placed or 'none'}."
    return f"{said} Last, by absence or forfeit: {series(last)}." if last else said


def with_name(seat: str, names: Mapping[str, str]) -> str:
    """As in "Red (Ann)". The colour comes first, since a name is only what its owner claims."""
    return f"{seat} ({names[seat]})" if seat in names else seat
