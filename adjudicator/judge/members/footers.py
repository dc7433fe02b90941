"""`Person.footer`: learns the signature and small print with which a person's mails close."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from adjudicator.orders.grammar.names import SEAT_NAMES
from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.reading.footers import Closing
from adjudicator.orders.reading.sender import Sender
from adjudicator.play.matching import second_thoughts
from adjudicator.store.people import Person

_MOST_KEPT = 100
"""Sentences: enough for a few devices."""
_LONGEST_ASIDE = 12
"""Words. "This message is for Ann's eyes only" begins as small print does."""


def harmless(closing: Sequence[Closing], sender: Sender) -> list[Closing]:
    """Those that may be a footer by their words. Small print has conditions of its own: "If you are ..."."""
    return [
        x
        for x in closing
        if not _names_a_player(x, sender)
        and (x.is_small_print or not second_thoughts.corrects(x.text))
        and (x.is_small_print or x.is_motto or not second_thoughts.sets_a_condition(x.text))
        and (x.is_formal or x.is_motto or not (x.speaks_of_play or second_thoughts.puts_off(x.text)))
    ]


def _names_a_player(closing: Closing, sender: Sender) -> bool:
    """In an address or in a firm's long sentences, "Green" or "Will" is no player."""
    own = {word for name in sender.names for word in words_of(name)}
    players = {*SEAT_NAMES, *(word for name in sender.others.values() for word in words_of(name)[:1])}
    words = [word.removesuffix("'s") for word in words_of(closing.text)]
    is_aside = closing.is_small_print and len(words) <= _LONGEST_ASIDE
    return (is_aside or not closing.is_plainly_a_footer) and not (players - own).isdisjoint(words)


def shared_with_yes(person: Person, closing: Sequence[Closing], sender: Sender) -> list[str]:
    """The fingerprints that a `yes` which closes like this makes known, if it runs.

    People repeat a proviso to insist on it, so a repeated line must also have the form of a signature.
    Below a "--" any words have that form, and so no signature can lock its owner out.
    """
    safe = harmless(closing, sender)
    return [
        x.fingerprint
        for x in closing
        if (x in safe and x.is_plainly_a_footer)
        or (x.fingerprint in person.footer.seen and (x.is_motto or (x in safe and x.has_signatures_form)))
    ]


def note(person: Person, closing: Sequence[Closing], sender: Sender, decision: str) -> bool:
    """Notes how a mail closes. What also closed a mail about another decision is learned: is there any?"""
    seen = person.footer.seen
    learned = [
        x.fingerprint
        for x in harmless(closing, sender)
        if x.is_footer_if_repeated and seen.get(x.fingerprint, decision) != decision
    ]
    if closing:
        person.footer = replace(person.footer, seen=seen | {x.fingerprint: decision for x in closing})
        learn(person, learned)
    return bool(learned)


def learn(person: Person, fingerprints: Collection[str]) -> None:
    old = person.footer
    waiting = [item for item in old.seen.items() if item[0] not in fingerprints]
    known = tuple(dict.fromkeys((*old.known, *fingerprints)))
    person.footer = replace(old, known=known[-_MOST_KEPT:], seen=dict(waiting[-_MOST_KEPT:]))
