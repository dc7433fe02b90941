"""From a mail's sentences to the readings that the judge can offer."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.from_action import order_for
from adjudicator.play.ahead import Held
from adjudicator.play.matching import certainty
from adjudicator.play.matching.collecting import mentions_in
from adjudicator.play.matching.drafting import Reading, drafts
from adjudicator.play.matching.fleeing import HOW_STRONG, auto_flights
from adjudicator.play.matching.mentions import Mention
from adjudicator.play.matching.near import Orders, few_answers, left_over, near_readings
from adjudicator.play.matching.remarks import OPENING, harmless_kinds
from adjudicator.play.matching.second_thoughts import sets_a_condition
from adjudicator.play.matching.trying import Tried, tried
from adjudicator.play.preview import as_seen
from adjudicator.play.state import State
from adjudicator.rules import Position
from adjudicator.rules.actions import SeatAction
from adjudicator.rules.battlelands import HEXES

MOST_READINGS = 5
MOST_MENTIONS = 200
_CLOSE = 0.55
"""A reading that scores within this of the best is shown beside it."""
_FAINT = 1.9
_MOST_TRIED = 10
_MANY = 14
"""Mentions, for a mail with one order."""


@dataclass(frozen=True)
class Match:
    readings: tuple[tuple[Order, ...], ...] = ()
    """The best first, each tried on the seat's view. Several are too close for the judge to choose."""
    unplaced: tuple[str, ...] = ()
    """The sentences that the best reading does not account for."""
    question: str = ""
    """What the player still has to say, if anything."""
    placed: tuple[str, ...] = ()
    """The sentences that a reading takes something from. One that is used in part is also unplaced."""
    is_doubtful: bool = False
    """The best reading is faint, assumes something, or passes over something that the mail names."""


def find(state: State, seat: str, sentences: Sequence[str], sheet: Sequence[str] = ()) -> Match:
    """`sentences` are all that the mail says about play, in their order. `sheet` is that of its report."""
    if not state.game.question or not state.is_playing(seat):
        return Match(unplaced=tuple(sentences))
    view = state.view(seat)
    mentions, _ = mentions_in(sentences, view, seat, sheet)
    if len(mentions) > MOST_MENTIONS:
        return Match((), tuple(sentences), "That is too much prose to match. Please send only the orders.")
    about_flight = {x.sentence for x in mentions if "flee" in x.names}
    if not view.question and (
        flights := auto_flights(view, seat, [x for x in mentions if x.sentence in about_flight])
    ):
        placed = tuple(text for at, text in enumerate(sentences) if at in about_flight)
        return Match(tuple(flights), tuple(x for x in sentences if x not in placed), HOW_STRONG, placed)
    match = _match(state, seat, sentences, mentions)
    is_moving = bool(view.question and view.question.kind in ("split", "move", "maneuver"))
    doubtful = not match.readings or match.question or (is_moving and any(x.corrections for x in mentions))
    if doubtful and view.question and state.log.steps:
        return _after_undo(state, seat, sentences) or match
    others = [x for x in few_answers(view) if x not in match.readings] if _is_asked(view, seat) else []
    if not match.readings and 1 < len(others) <= MOST_READINGS:
        return replace(match, readings=tuple(others), placed=tuple(sentences))
    if match.readings and (match.is_doubtful or match.unplaced):
        return replace(
            match, readings=(*match.readings, *_differing(state, seat, match, others))[:MOST_READINGS]
        )
    return match


def _is_asked(view: Position, seat: str) -> bool:
    return bool(view.question and view.question.seat == seat)


def _differing(state: State, seat: str, match: Match, others: Sequence[Orders]) -> list[Orders]:
    if not others:
        return []
    state = as_seen(state, seat)
    known = {tried(state, seat, x).outcome for x in match.readings}
    return [x for x in others if tried(state, seat, x).outcome not in known]


def find_certain(
    state: State, seat: str, sentences: Sequence[str], read: Collection[str]
) -> tuple[Order, ...]:
    """The only legal reading that accounts for every word, if any. The grammar has `read` some sentences."""
    view = state.view(seat)
    mentions, words = mentions_in(sentences, view, seat, with_remarks=True)
    if len(mentions) > MOST_MENTIONS:
        return ()
    state = as_seen(state, seat)
    found = drafts(state, seat, mentions)
    best = next((x for x in found if x.is_literal and _is_or_ends(found[0], x)), None)
    if not best or (all(x.is_verb for x in best.used) and not certainty.is_a_command(words, best.used)):
        return ()
    if any(
        certainty.loose_ends(
            sentences, words, best.used, view, read, harmless_kinds(state, seat, best.orders)
        )
    ):
        return ()
    result = tried(state, seat, best.orders)
    if result.dropped or not all(map(_may_be_certain, best.orders)):
        return ()
    close = (x for x in found[:_MOST_TRIED] if x.score > best.score - _CLOSE)
    rivals = (x for x in close if len(x.used) >= len(best.used) and not _is_or_ends(x, best))
    # "A Guardian for each" is not for the last of them alone.
    is_for_all = any(x.names & {"all", "both"} for x in best.used)
    rivals = (x for x in rivals if (x.is_literal and not is_for_all) or _words(x) - _words(best))
    others = (tried(state, seat, x.orders) for x in rivals)
    same = {result.outcome, *(tried(state, seat, x.orders).outcome for x in found[:1] if x is not best)}
    return () if any(x.outcome not in same and not x.dropped for x in others) else best.orders


def _may_be_certain(order: Order) -> bool:
    """An order that gives something away, even a roll, or that has a condition needs the grammar."""
    return isinstance(order, o.PlayOrder) and not order.GIVES_UP and order != o.Mulligan()


def only_remark(
    state: State,
    seat: str,
    above: Sequence[str],
    below: Sequence[str],
    orders: Sequence[Order],
    sheet: Sequence[Order],
) -> bool:
    """Whether the sentences above and below the first of some orders are only harmless remarks."""
    view = state.view(seat)
    kinds = harmless_kinds(state, seat, orders)
    if any(not isinstance(x, o.Done | o.Roll) for x in sheet) and set(sheet) <= set(orders):
        kinds |= {"approval"}
    # Somebody who writes "I chose the Troll" may have forgotten to change the line.
    ordered = {word for x in orders for word in str(x).replace(":", "").split()}
    ordered |= {word for x in sheet for word in str(x).split() if word in HEXES}  # "He looked lonely on B1."
    pieces = view.battle.pieces if view.battle else ()
    ordered |= {x.name for x in pieces if x.hex in ordered}
    named = (x for x in mentions_in([*above, *below], view, seat)[0] if x.is_exact or x.is_character)
    if all(x.denied or x.aside or x.names & ordered for x in named):
        kinds |= {"explanation"}
    for sentences, harmless in ((above, kinds), (below, kinds - OPENING)):
        mentions, words = mentions_in(sentences, view, seat, with_remarks=True)
        if len(mentions) > MOST_MENTIONS or any(
            certainty.loose_ends(sentences, words, (), view, (), harmless)
        ):
            return False
        if mentions and drafts(as_seen(state, seat), seat, mentions)[0].used:
            return False  # "The Ranger is good" may be a muster
    return True


def _words(reading: Reading) -> Counter[str]:
    return Counter(word for x in reading.orders if x != o.Done() for word in str(x).split())


def _is_or_ends(reading: Reading, other: Reading) -> bool:
    """Whether it differs from the other at most by assuming that the phase ends."""
    return reading.orders in (other.orders, (*other.orders, o.Done()), (*other.orders, o.Roll()))


def _match(state: State, seat: str, sentences: Sequence[str], mentions: list[Mention]) -> Match:
    state = as_seen(state, seat)
    found = _ranked(state, seat, mentions, drafted := drafts(state, seat, mentions))
    further: list[tuple[Reading, Tried]] = []
    if not found and any(x.aside for x in mentions):
        # A mail that only thinks aloud gets its thought as the offer.
        mentions = [_in_earnest(x) for x in mentions]
        found = _ranked(state, seat, mentions, drafted := drafts(state, seat, mentions))
    elif any(x.maybe and not x.is_verb for x in mentions):
        further = _ranked(state, seat, [_in_earnest(x) if x.maybe else x for x in mentions])[:1]
    if found and any(x.before_but and not x.is_verb for x in found[0][0].used):
        further += _ranked(state, seat, [replace(x, aside=x.aside or x.before_but) for x in mentions])[:1]
    if found and (halves := {x.sentence for x in mentions if x.before_but and x.is_exact}):
        # What follows the "but" may be only a fallback.
        first_halves = [
            replace(x, aside=x.aside or (x.sentence in halves and not x.before_but)) for x in mentions
        ]
        further += _ranked(state, seat, first_halves)[:1] * any(
            sets_a_condition(sentences[x]) for x in halves
        )
    if found and (provisos := _provisos(sentences, found[0][0])):
        further += _ranked(state, seat, [x for x in mentions if x.sentence not in provisos])[:1]
    if not found:
        return Match(unplaced=tuple(sentences))
    best, first = found[0]
    rivals = [
        (reading, x)
        for reading, x in found
        if reading.score > best.score - _margin(best, mentions) and x.orders and first.orders
    ]
    # Only the best is also shown with its phase left open.
    close = [
        x
        for at, (reading, x) in enumerate(rivals)
        if not any(_is_or_ends(other, reading) and not each.dropped for other, each in rivals[1:at])
    ]
    is_doubtful = _is_doubtful(found, mentions)
    sure = MOST_READINGS - max(len(further), 2 * is_doubtful)
    near = near_readings(state, seat, mentions, best, drafted) if is_doubtful else ()
    # To leave out an order that breaks a rule, and end the phase, is no reading of it.
    whole = (x for x in islice(near, _MOST_TRIED) if not first.fault or len(x) >= len(best.orders))
    stays_open = any(x.names & {"more", "no done"} for x in mentions)
    results = (tried(state, seat, x) for x in whole if not (stays_open and o.Done() in x))
    further_results = [x for _, x in further if x.orders and not x.fault]
    close = [
        *close[:sure],
        *further_results,
        *islice((x for x in results if x.orders and not x.fault), MOST_READINGS),
        *close,
    ]
    # Of readings that do the same, the shortest is shown. But real dice may need a `done` that the mail has.
    ends = any("done" in x.names for x in best.used)
    alike = sorted(
        [*close, *(x for _, x in rivals)], key=lambda x: (ends and o.Done() not in x.orders, len(x.orders))
    )
    distinct = {x.outcome: x.orders for x in alike[::-1]}
    readings = tuple(dict.fromkeys(distinct[x.outcome] for x in close))[:MOST_READINGS]
    used = {
        x.sentence
        for reading, each in (*found, *further)
        if each in close or each is first
        for x in reading.used
    }
    placed = tuple(text for at, text in enumerate(sentences) if at in used | _corrections(mentions))
    return Match(readings, tuple(_unplaced(sentences, mentions, best)), first.fault, placed, is_doubtful)


def _provisos(sentences: Sequence[str], reading: Reading) -> set[int]:
    """The sentences with a condition that the reading takes as met: "If he is near, I'd rather stay"."""
    plain = {x.sentence for x in reading.used if x.sentence >= 0}
    kept = {x.sentence for x in reading.used if x.rolls or x.leads & {"fallback", "else"}}
    return {x for x in plain - kept if sets_a_condition(sentences[x])}


def _is_doubtful(found: Sequence[tuple[Reading, Tried]], mentions: Sequence[Mention]) -> bool:
    best, first = found[0]
    is_literal = any(x.is_literal for x, _ in found if _is_or_ends(best, x))
    # One order is checked at a glance, and a choice would only cost the player the plain `yes`.
    is_long = (
        sum(not isinstance(x, o.Done | o.Roll | o.Stay) for x in best.orders) > 1 or len(mentions) > _MANY
    )
    latest = max(x.corrections for x in mentions)
    passes_over = any(
        x.corrections == latest and not (x.aside or x.denied) for x in left_over(best, mentions)
    )
    # "Actually no, Rd01 to 29 instead" says in full what it wants.
    restated = [x for x in best.used if x.is_exact and x.corrections]
    is_restated = len(restated) > 1 and any("correction" in x.leads for x in restated)
    is_loose = (bool(latest) or not is_literal) and not (is_restated and not left_over(best, mentions))
    # A split that passes over the Titan may put it in the wrong legion, which cannot be mended later.
    passes_over |= any(isinstance(x, o.Split) for x in best.orders) and any(
        "Titan" in x.names for x in left_over(best, mentions)
    )
    return best.score < _FAINT or bool(first.fault) or passes_over or (is_long and is_loose)


def _in_earnest(mention: Mention) -> Mention:
    """Talk of giving up a legion stays talk, since a hasty `yes` would cost too much."""
    return replace(mention, aside=mention.aside and not mention.names.isdisjoint({"concede", "flee"}))


def _after_undo(state: State, seat: str, sentences: Sequence[str]) -> Match | None:
    """Reads the mail as a correction of the steps that its seat can still undo, if it changes any of them."""
    taken = [order_for(x.action) for x in state.log.steps if isinstance(x.action, SeatAction)]
    waiting = (o.Muster(x, wish.character, wish.using) for x, wish in state.ahead[seat].held.musters.items())
    start = state.undo("judge").with_ahead(seat, held=Held())
    mentions, _ = mentions_in(sentences, start.view(seat), seat, earlier=[*map(str, [*taken, *waiting])])
    match = _match(start, seat, sentences, mentions)
    kept = {gist for reading in match.readings[:1] for x in reading for gist in _gists(x)}
    if match.question or not match.placed or all(kept.issuperset(_gists(x)) for x in taken):
        return None
    readings = list(match.readings or [()])
    if not any("done" in x.names for x in mentions):  # to take a step back is not to end the phase
        readings.insert(0, tuple(x for x in readings[0] if x != o.Done()))
    undone = dict.fromkeys((o.Undo(all=True), *x) for x in readings)
    return replace(match, readings=tuple(undone)[:MOST_READINGS])


def _gists(order: Order) -> list[object]:
    """What an order does, without the details that its logged steps may add or lack."""
    if isinstance(order, o.LegionMove):
        return [(order.legion, order.land)]
    if isinstance(order, o.PieceMove):
        return [*order.one_by_one()]
    if isinstance(order, o.Split):
        return [(order.legion, *sorted(order.characters))]
    return [] if isinstance(order, o.Done) else [order]


def _margin(best: Reading, mentions: list[Mention]) -> float:
    """More readings are shown if the best one passes over a marker, a hex, a land or a correction."""
    used = {id(x) for x in best.used}
    is_doubtful = any(
        (x.is_exact or (x.is_character and "correction" in x.leads))
        and not (x.aside or x.denied or id(x) in used)
        for x in mentions
    )
    return _CLOSE * (2.2 if is_doubtful else 1)


def _ranked(
    state: State, seat: str, mentions: list[Mention], drafted: Sequence[Reading] = ()
) -> list[tuple[Reading, Tried]]:
    found: list[tuple[Reading, Tried]] = []
    for reading in (drafted or drafts(state, seat, mentions))[:_MOST_TRIED]:
        best = max((x for x, _ in found), key=lambda x: x.score, default=None)
        if best and reading.score <= best.score - _margin(best, mentions):
            break
        if reading.used and reading.score > 0:
            result = tried(state, seat, reading.orders)
            found.append((replace(reading, score=reading.score - 0.7 * result.dropped), result))
    return sorted(found, key=lambda x: -x[0].score)


def _corrections(mentions: list[Mention]) -> set[int]:
    """The sentences that were used up in correcting an earlier mention."""
    return {x.sentence for x in mentions if not x.names}


def _unplaced(sentences: Sequence[str], mentions: list[Mention], reading: Reading) -> Iterator[str]:
    used = {id(x) for x in reading.used}
    placed = {x.sentence for x in mentions if id(x) in used} | _corrections(mentions)
    left = {x.sentence for x in mentions if id(x) not in used and (x.aside or (x.is_exact and not x.denied))}
    return (text for at, text in enumerate(sentences) if at not in placed or at in left)
