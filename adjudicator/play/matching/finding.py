"""From a mail's sentences to the readings that the judge can offer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adjudicator.orders import Order
from adjudicator.play.matching.drafting import Reading, drafts
from adjudicator.play.matching.mentions import Mention, mentions_in
from adjudicator.play.matching.trying import Tried, as_seen, tried
from adjudicator.play.state import State

MOST_READINGS = 4
MOST_MENTIONS = 250
_CLOSE = 0.55
"""A reading that scores within this of the best is shown beside it."""
_MOST_TRIED = 10


@dataclass(frozen=True)
class Match:
    readings: tuple[tuple[Order, ...], ...] = ()
    """The best first, each tried on the seat's view. Several are too close for the judge to choose."""
    unplaced: tuple[str, ...] = ()
    """The sentences that the best reading does not account for."""
    question: str = ""
    """What the player still has to say, if anything."""


def find(state: State, seat: str, sentences: Sequence[str]) -> Match:
    """`sentences` are all that the mail says about play, in their order."""
    if not state.game.question or not state.is_playing(seat):
        return Match(unplaced=tuple(sentences))
    state = as_seen(state, seat)
    view = state.view(seat)
    mentions = mentions_in(sentences, view, seat, planning=not view.question and not view.is_fighting(seat))
    if len(mentions) > MOST_MENTIONS:
        return Match((), tuple(sentences), "That is too much prose to match. Please send only the orders.")
    found = _ranked(state, seat, mentions)
    if not found and any(x.aside for x in mentions):
        # A mail that only thinks aloud gets its thought as the offer, unless that gives up a legion.
        mentions = [replace(x, aside=x.aside and bool(x.names & {"concede", "flee"})) for x in mentions]
        found = _ranked(state, seat, mentions)
    if not found:
        return Match(unplaced=tuple(sentences))
    best, first = found[0]
    close = [x for reading, x in found if reading.score > best.score - _CLOSE and x.orders]
    # Of readings that do the same, the shortest is shown.
    distinct = {x.outcome: x.orders for x in sorted(close, key=lambda x: len(x.orders))[::-1]}
    readings = tuple(dict.fromkeys(distinct[x.outcome] for x in close))[:MOST_READINGS]
    return Match(readings * bool(first.orders), tuple(_unplaced(sentences, mentions, best)), first.fault)


def _ranked(state: State, seat: str, mentions: list[Mention]) -> list[tuple[Reading, Tried]]:
    found: list[tuple[Reading, Tried]] = []
    for reading in drafts(state, seat, mentions)[:_MOST_TRIED]:
        if found and reading.score <= max(x.score for x, _ in found) - _CLOSE:
            break
        if reading.orders:
            result = tried(state, seat, reading.orders)
            found.append((replace(reading, score=reading.score - 0.7 * result.dropped), result))
    return sorted(found, key=lambda x: -x[0].score)


def _unplaced(sentences: Sequence[str], mentions: list[Mention], reading: Reading) -> Iterator[str]:
    used = {id(x) for x in reading.used}
    placed = {x.sentence for x in mentions if id(x) in used or not x.names}
    left = {x.sentence for x in mentions if id(x) not in used and (x.aside or (x.is_exact and not x.denied))}
    return (text for at, text in enumerate(sentences) if at not in placed or at in left)
