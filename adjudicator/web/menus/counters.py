"""Characters as the page pictures them in a list."""

from collections.abc import Iterable

from adjudicator.fog import Knowledge, View
from adjudicator.reports.position.legions import known_in
from adjudicator.reports.wording import counted, strength
from adjudicator.rules import Piece
from adjudicator.web.menus.model import Counter


def row(view: View, seat: str, names: Iterable[str]) -> list[Counter]:
    rules, score = view.rules, view.seats[seat].score
    return [Counter(x, seat, strength(rules, x, rules.power_of(x, score))) for x in rules.ranked(names)]


def of_legion(view: View, marker: str, knowledge: Knowledge | None) -> list[Counter]:
    """What the reader is told of a legion. An unknown character has no name."""
    legion = view.legions[marker]
    known = row(view, legion.seat, known_in(view, legion, knowledge))
    return known + [Counter("", legion.seat)] * (legion.height - len(known))


def of_piece(view: View, piece: Piece) -> Counter:
    numbers, seat = strength(view.rules, piece.name, piece.power), view.engaged.seats[piece.side]
    return Counter(piece.name, seat, numbers, pale=piece.side == "defender", hits=piece.hits)


def wounds(piece: Piece) -> str:
    """Hits are counted as on the counter: those taken, not those left."""
    return f"{piece.hits} of {counted(piece.power, 'hit')} taken" if piece.hits else ""
