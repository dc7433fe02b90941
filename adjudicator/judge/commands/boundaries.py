"""Adds a reading for each place at which a mail's press may end, or its quoted orders be only a quote."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.judge.commands.guessing import MOST_CHOICES, Guess, guess_orders
from adjudicator.judge.commands.holding import is_for_good
from adjudicator.judge.commands.reading import Reader
from adjudicator.orders import Order, Parsed, anytime
from adjudicator.orders.reading.misplaced import is_misplaced
from adjudicator.play.matching import MOST_READINGS
from adjudicator.play.matching.second_thoughts import corrects

_PRESS_BREAK = re.compile(r"\n+|(?<=[.!?]) ")
_HOW_MUCH = "How much of your message is to be sent?"
_WHICH_IS_MESSAGE = "Is the end of your message a part of it, or meant for the judge or another player?"


def guess(reader: Reader, parsed: Parsed, earlier: Sequence[str] = ()) -> Guess:
    """`earlier` are the sentences about play of an offer or a question, which this mail goes on from."""
    found = _with_quotes_ignored(reader, parsed, earlier, guess_orders(reader, parsed, earlier))
    holds_orders = any(x.holds_orders for x in parsed.mistakes)
    if holds_orders or any(isinstance(x.order, anytime.Press) for x in parsed.suggested):
        sentences = reader.orders_in_press(parsed)
        for ends in dict.fromkeys([(*sentences,), (*sentences, *reader.further_lines)]):
            short = guess_orders(reader, reader.with_short_texts(ends), earlier)
            if short.choices and len(short.choices[0]) > max(map(len, found.choices), default=0):
                choices = list(dict.fromkeys([*short.choices[:2], *found.choices]))
                return Guess(choices, short.unplaced, _WHICH_IS_MESSAGE)
        if holds_orders or sentences:
            return with_shorter_press(found)
    return _with_longer_press(reader, parsed, earlier, found)


def with_shorter_press(found: Guess, none_first: bool = False) -> Guess:
    """Adds the readings in which the last press ends earlier, the shortest first, and that without it."""
    orders = found.choices[0] if found.choices else ()
    press = next((x for x in reversed(orders) if isinstance(x, anytime.Press)), None)
    if not press:
        return found
    whole = press.text
    ends = [x.start() for x in _PRESS_BREAK.finditer(whole)]
    lines = [at for at in ends if whole[at] == "\n"]
    texts = [whole[:at] for at in sorted(dict.fromkeys([*lines[:1], *ends[:2], *ends[-1:]]))]

    def with_text(text: str) -> tuple[Order, ...]:
        cut = (
            replace(x, text=text) if isinstance(x, anytime.Press) and x.text == whole else x for x in orders
        )
        return tuple(x for x in cut if not isinstance(x, anytime.Press) or x.text)

    choices = filter(None, [*map(with_text, ["", *texts] if none_first else [*texts, ""]), *found.choices])
    return replace(
        found,
        choices=list(dict.fromkeys(choices))[:MOST_CHOICES],
        question=_HOW_MUCH * bool(texts) or found.question,
    )


def _with_quotes_ignored(reader: Reader, parsed: Parsed, earlier: Sequence[str], found: Guess) -> Guess:
    """Adds the reading in which the quoted orders are only what the writer's own words answer."""
    quoted = list(filter(is_misplaced, parsed.mistakes))
    own = replace(
        parsed,
        mistakes=[x for x in parsed.mistakes if x not in quoted],
        about_play=[text for text in parsed.about_play if text not in {x.text for x in quoted}],
    )
    if not (quoted and found.choices and any(x.is_prose for x in own.doubts)):
        return found
    choices = [*found.choices[:1], *guess_orders(reader, own, earlier).choices[:2], *found.choices[1:]]
    return replace(found, choices=list(dict.fromkeys(choices))[:MOST_READINGS])


def _with_longer_press(reader: Reader, parsed: Parsed, earlier: Sequence[str], found: Guess) -> Guess:
    """Adds the reading in which the paragraphs below the last press are a part of it."""
    last = next((x for x in reversed(parsed.orders) if isinstance(x.order, anytime.Press)), None)
    below = reader.below_press(parsed, last) if last and last.number and found.choices else []
    offered = {order for choice in found.choices for order in choice}
    gives_away = any(map(is_for_good, offered - {x.order for x in parsed.orders}))
    is_talk = all(x in parsed.unread and x.text in found.unplaced and not corrects(x.text) for x in below)
    if not (last and below and (gives_away or is_talk)):
        return found
    more = "".join("\n\n" + " ".join(x.text for x in row) for _, row in groupby(below, lambda x: x.number))
    longer = replace(
        parsed,
        orders=[
            replace(x, order=replace(x.order, text=x.order.text + more))
            if x.number == last.number and isinstance(x.order, anytime.Press)
            else x
            for x in parsed.orders
        ],
        mistakes=[x for x in parsed.mistakes if x not in below],
        unread=[x for x in parsed.unread if x not in below],
        about_play=[text for text in parsed.about_play if text not in {x.text for x in below}],
    )
    whole = guess_orders(reader, longer, earlier).choices[:1]
    choices = [*whole, *found.choices] if gives_away else [*found.choices, *whole]
    return replace(found, choices=list(dict.fromkeys(choices))[:MOST_CHOICES])
