"""Finds an entrant's order in a sentence, such as "Please sign me up for the Spring Cup"."""

import re
from collections.abc import Sequence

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
_PARTNER = re.compile(r"\b(?:with|partner)\b[^@]*?([\w.+-]+@[\w-]+(?:\.[\w-]+)+)", re.I)


def found_in(sentence: str, events: Sequence[str], about: str = "") -> o.EventOrder | None:
    """The sentence has to name one of `events`, unless it answers a letter `about` an event.

    The reading can be generous, since whatever changes anything waits for a `confirm`.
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
    if _LEAVING.search(sentence):
        return o.Withdraw(named)
    if _ENTERING.search(sentence):
        return o.EnterEvent(named, partner=found[1] if (found := _PARTNER.search(sentence)) else "")
    return o.ShowEvent(named) if _LOOKING.search(sentence) else None


def _runs_of_words(sentence: str) -> set[str]:
    words = [name_key(word) for word in sentence.split()]
    return {
        "".join(words[start:end]) for end in range(len(words) + 1) for start in range(max(0, end - 12), end)
    }
