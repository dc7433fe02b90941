"""Finds an entrant's order in a sentence, such as "Please sign me up for the Spring Cup"."""

import re
from collections.abc import Collection, Sequence

from adjudicator.orders import events as o
from adjudicator.store.events import name_key

_LONGEST = 300
_LEAVING = re.compile(
    r"\b(?:withdraw\w*|leave|(?:drop|pull)\w* out|me (?:out|off)|remove me|scratch me)\b", re.I
)
_ENTERING = re.compile(
    r"\b(?:enter|entry|join|register|sign(?:ing)? (?:me |us )?up|(?:count|put) (?:me|us) (?:in|down)"
    r"|take part|play in)\b",
    re.I,
)
_CHALLENGE = re.compile(r"\bchallenge ([^.,!?]{1,40}?)(?: (?:on|in|for|at|to|please)\b|[.,!?]|$)", re.I)
_LOOKING = re.compile(r"\b(?:show|standings|tables?|seating|results|rungs?)\b", re.I)
_DENIED = re.compile(r"\b(?:not|never|cannot)\b|n['\u2019]t\b", re.I)
_ORGANISING = re.compile(r"\b(?:swap|forfeit|void|replay|reseat)\b", re.I)
_ABOUT_ANOTHER = re.compile(
    rf"(?i:{_ORGANISING.pattern}|\b(?:he|she|him|her)\b)"
    r"|\b(?i:withdraw|enter|register) (?:[A-Z][a-z]|\d|\S+@)"
)
_ALSO_VERBS = ("will", "may")
_NEW_EVENT = re.compile(
    r"\b(?:set up|create|open|start|run|make|organi[sz]e|new)\b.{0,60}"
    r"\b(?:tournament|event|league|ladder|knockout|cup|championship|heats)\b",
    re.I,
)
_PARTNER = re.compile(r"\b(?:with|partner)\b[^@]*?([\w.+-]+@[\w-]+(?:\.[\w-]+)+)", re.I)


def found_in(
    sentence: str, events: Sequence[str], about: str = "", others: Collection[str] = ()
) -> o.EventOrder | None:
    """The sentence has to name one of `events`, unless it answers a letter `about` an event.

    The reading can be generous, since whatever changes anything waits for a `confirm`. But a sentence
    with a word of `others`, the other entrants' names, is never the writer's own entry or withdrawal.
    """
    sentence = sentence[:_LONGEST]
    if re.fullmatch(r"help events?\W*", sentence, re.I):
        return o.ListEvents()
    named = max((x for x in events if name_key(x) in _runs_of_words(sentence)), key=len, default="")
    challenge = _CHALLENGE.search(sentence)
    if _DENIED.search(sentence) or not (named or about or (challenge and not challenge.start())):
        return None
    if challenge and name_key(challenge[1]) not in name_key(named):
        return o.Challenge(named, challenge[1])
    rest = re.sub(re.escape(named), "it", sentence, flags=re.I) if named else sentence
    names_another = any(name_key(x) in others and x not in _ALSO_VERBS for x in re.findall(r"\w+", rest))
    is_own = not (names_another or _ABOUT_ANOTHER.search(rest))
    if _LEAVING.search(sentence):
        return o.Withdraw(named) if is_own else None
    if _ENTERING.search(sentence):
        partner = found[1] if (found := _PARTNER.search(sentence)) else ""
        return o.EnterEvent(named, partner=partner) if is_own or partner else None
    if _ORGANISING.search(rest):
        return None
    return o.ShowEvent(named) if _LOOKING.search(sentence) else None


def asks_for_new_event(sentence: str) -> bool:
    return bool(_NEW_EVENT.search(sentence[:_LONGEST]))


def names_an_event(sentence: str, events: Sequence[str]) -> bool:
    return not _runs_of_words(sentence[:_LONGEST]).isdisjoint(map(name_key, events))


def _runs_of_words(sentence: str) -> set[str]:
    words = [name_key(word) for word in sentence.split()]
    return {
        "".join(words[start:end]) for end in range(len(words) + 1) for start in range(max(0, end - 12), end)
    }
