"""Whether some words correct, take back or set a condition on what stands before them."""

import re
from collections.abc import Iterator

from adjudicator.orders.grammar.tidy import plain
from adjudicator.orders.reading.rows import sentences_of
from adjudicator.play.matching.vocabulary import Names, phrase_at

_BREAK = re.compile(r"[.!?,;:(\n] ?| -+ ?")
_FURTHER_CLAUSE = re.compile(
    r"(?i)[.!?,;:]\s+\S|[(\n\u2013\u2014]| -"
    r"|\b(?:but|(?:al)?though|so(?= \w+ \w)|only|once|pending)\b"
)
_THE_JUDGE = re.compile(r"(?i)\b(?:judge|moderator|referee|gm|to self)\b")
_TO_THE_JUDGE = re.compile(rf"{_THE_JUDGE.pattern}|\b(?:p\.?s|above)\b")
_BARE_NO = re.compile(r"\bno ?(?:[,.!(]|- |$)")
_NOT_YET = re.compile(r"(?:\bnot|n't|\bdont)\b[^.,;]{0,40}\byet\b")
_NOT_SENDING = re.compile(
    r"(?:\bnot|n't|\bdont|\bnever)(?: \w+){0,2} (?:send|sent|deliver|forward|post|pass on)"
    r"(?: (?:that|this|it|the|my|any of \w+))?(?: (?:last|above|one|bit|press|message|mail|note))*"
    r"(?:$| (?:yet|just|until|unless|after all|please)\b|(?<=message) to \w+$)"
    r"|\b(?:cancel|delete|scrap|scratch|withdraw|hold) (?:that|this|the|my) (?:press|message)\b"
)


def corrects(text: str) -> bool:
    return bool(_BARE_NO.search(_plain(text))) or _has(text, "correction", "retract")


def sets_a_condition(text: str) -> bool:
    return bool(_NOT_YET.search(_plain(text))) or _has(text, "proviso")


def has_second_thoughts(text: str) -> bool:
    return corrects(text) or sets_a_condition(text)


def puts_off(text: str) -> bool:
    return _has(text, "later", "more")


def is_one_statement(reason: str) -> bool:
    """Any further clause may be a condition or a correction, in words that no list would know."""
    return not (_FURTHER_CLAUSE.search(reason.strip()) or sets_a_condition(reason))


def may_turn_to_the_judge(message: str) -> bool:
    return any(_TO_THE_JUDGE.search(sentence) or corrects(sentence) for sentence in later_sentences(message))


def names_the_judge(message: str) -> bool:
    return any(map(_THE_JUDGE.search, later_sentences(message)))


def later_sentences(message: str) -> list[str]:
    return [sentence for line in message.splitlines() for sentence in sentences_of(line)][1:]


def withdraws(message: str) -> bool:
    """Whether a later clause is about the message itself: "Scratch that", but not "You cannot hold that"."""
    return any(_NOT_SENDING.search(x) or _only_retracts(x) for x in _BREAK.split(_plain(message))[1:])


def _only_retracts(clause: str) -> bool:
    return _has(clause, "retract") and all(
        cues & {"retract", "correction", "no", "request"} for cues in _cues(clause.removeprefix("i "))
    )


def _plain(text: str) -> str:
    return plain(text.replace("#", ","))


def _has(text: str, *cues: str) -> bool:
    return any(not found.isdisjoint(cues) for found in _cues(text))


def _cues(text: str) -> Iterator[Names]:
    words, at = re.findall(r"[\w']+|[.!?,;]", _plain(text)), 0
    while at < len(words):
        cues, size = phrase_at(words, at)
        yield cues
        at += size
