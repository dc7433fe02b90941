"""Lets prose run at once, if every word that the grammar could not read is accounted for."""

from dataclasses import replace
from itertools import takewhile

from adjudicator.judge.commands.guessing import sheet_of, trial_of
from adjudicator.judge.commands.holding import is_for_good
from adjudicator.judge.commands.reading import Reader
from adjudicator.orders import Line, Order, Parsed, ahead, play
from adjudicator.orders.loose import only_ends
from adjudicator.orders.parsed import Playing, place_of
from adjudicator.orders.reading.parser import parse
from adjudicator.play.matching import find_certain, is_remark, only_remark


def wholly_read(reader: Reader, parsed: Parsed) -> Parsed:
    """The mail without its doubts, if every word that the grammar could not read is accounted for."""
    if not (reader.is_asked and parsed.doubts and _is_prose_about_play(parsed)):
        return parsed
    plain = reader.with_remarks(lambda text: is_remark(text, reader.view, reader.seat))
    orders = [line.order for line in plain.orders]
    if not _is_prose_about_play(plain) or plain.answer != parsed.answer:
        return parsed
    # Even a laugh may mean that "I concede" was a joke. Above a flight, it is about the odds.
    is_last = all(place_of(x) < place_of(line) for x in parsed.doubts for line in parsed.orders)
    if any(is_for_good(x) and not (x == play.Flee() and is_last and x in _typed(parsed)) for x in orders):
        return parsed
    # A remark may be whole only with the courtesy before it: "I swapped the order, because ...".
    if plain.doubts and any(_typed(x) == orders and _has_only_remarks(reader, x) for x in (plain, parsed)):
        plain = replace(plain, mistakes=[], unread=[])
    elif plain.doubts:
        orders = _certain_orders(reader, plain)
        plain = replace(plain, orders=[Line(0, str(x), x) for x in orders], mistakes=[], unread=[])
    return plain if orders and not trial_of(reader, orders).faults else parsed


def _typed(parsed: Parsed) -> list[Order]:
    return [line.order for line in parsed.orders]


def _has_only_remarks(reader: Reader, parsed: Parsed) -> bool:
    if not parsed.orders:
        return False
    first, typed = min(map(place_of, parsed.orders)), _typed(parsed)
    above = [x.text for x in parsed.doubts if x.number and place_of(x) < first]
    below = [x.text for x in parsed.doubts if not x.number or place_of(x) >= first]
    trial = trial_of(reader, typed)
    orders = [*typed, *(x for each in trial.passed.values() for x in each)]
    return not trial.faults and only_remark(reader.state, reader.seat, above, below, orders, sheet_of(reader))


def _certain_orders(reader: Reader, parsed: Parsed) -> list[Order]:
    """The grammar knows best how a mail ends its phase, and that "Strikes to follow" orders nothing."""
    unread = {x.text for x in parsed.doubts}
    read = {
        text: [line.order for line in parse([text], writer=reader.writer).orders]
        for text in parsed.about_play
        if text not in unread
    }
    sentences = [x for x in parsed.about_play if x in unread or read[x] or x.endswith(":")]
    last = read.get(sentences[-1], [])
    ending = list(takewhile(only_ends, last[::-1]))[::-1]
    said = sentences[:-1] if ending and ending == last else sentences
    found = find_certain(reader.state, reader.seat, said, read)
    if not ending:
        return list(found)
    return [*(x for x in found if not only_ends(x)), *ending] if found else []


def _is_prose_about_play(parsed: Parsed) -> bool:
    is_play = all(
        isinstance(x.order, Playing) and not isinstance(x.order, ahead.Conditional) for x in parsed.orders
    )
    return is_play and all(x.is_prose for x in parsed.doubts)
