"""A question in words gets the look-ups that are likeliest to answer it."""

import re
from collections.abc import Iterator, Sequence

from adjudicator.fog import View
from adjudicator.orders import anytime as o
from adjudicator.orders.grammar import names
from adjudicator.orders.grammar.lines import PLAY_VERBS
from adjudicator.orders.grammar.tidy import plain, words_of
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.spelling import word_set
from adjudicator.reports.model import Answer
from adjudicator.rules.rulebook import nearest_rule

_MOST = 3
_OPEN = re.compile(r"(?:(?:and|but|also|so|btw),? )*(?:what|how|why|where|when|which|who)\b(?! about\b).*\?")
_ODDS = word_set("odds chance chances win beat")
_BY_WORD: dict[str, o.Query] = {
    **dict.fromkeys(["chart", "muster", "musters", "recruit", "recruits"], o.Chart()),
    **dict.fromkeys(["history", "happened"], o.History()),
    "map": o.ShowMap(),
}
_IN_EVERY_REPORT = word_set("deadline due score scores whose waiting")


def is_question(sentence: str) -> bool:
    return plain(sentence).rstrip(")\"'").endswith("?")


def is_open_question(sentence: str) -> bool:
    """Such as "What can I muster in the Marsh?", which no order can be made of."""
    return bool(_OPEN.match(plain(sentence)))


def only_asks(sentence: str, writer: Writer) -> bool:
    """Any other question may be an order that the judge has failed to read: "Maybe Rd01 goes to 14?"."""
    words = words_of(sentence)
    is_general = PLAY_VERBS.isdisjoint(words) and writer.own.isdisjoint(words)
    return is_question(sentence) and (is_general or is_open_question(sentence))


def lookups(sentences: Sequence[str], view: View) -> list[o.Query]:
    found = (query for x in sentences if is_question(x) for query in _lookups(x, view))
    return list(dict.fromkeys(found))[:_MOST]


def _lookups(question: str, view: View) -> Iterator[o.Query]:
    words = [x.removesuffix("'s") for x in words_of(question)]
    legions = [view.legions[x] for x in map(names.LEGION_NAMES.get, words) if x in view.legions]
    own = [x.marker for x in legions if x.seat == view.seat]
    others = [x.marker for x in legions if x.seat != view.seat]
    if own and others and _ODDS.intersection(words):
        yield o.Odds(own[0], others[0])
    yield from map(o.Show, others)
    if not (legions or _IN_EVERY_REPORT.intersection(words)) and (rule := nearest_rule(words)):
        yield o.Rule(rule)
    yield from (_BY_WORD[x] for x in words if x in _BY_WORD)
    yield from map(o.Help, filter(None, map(names.lexicon(view.rules).characters.get, words)))


def how_to_ask(has_lookups: bool, has_gm: bool) -> Answer:
    where = "What follows may help." if has_lookups else "This report may have the answer."
    person = " To ask a person, write `press gm:` and your question." * has_gm
    text = f"A question changes nothing. The judge cannot answer in words. {where} `help` lists its look-ups."
    return Answer("your question", text + person)
