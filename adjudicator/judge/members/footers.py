"""`Person.footer`: learns the signature and small print with which a person's mails close."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from adjudicator.orders.grammar.tidy import words_of
from adjudicator.orders.reading.footers import Closing
from adjudicator.orders.reading.sender import Sender
from adjudicator.play.matching import second_thoughts
from adjudicator.store.people import Person

BESIDE_YES = "yes"
"""Is noted in place of a decision, for a mail that only says yes."""
_MOST_KEPT = 100
"""Sentences: enough for a few devices."""


def harmless(closing: Sequence[Closing], sender: Sender) -> list[Closing]:
    """Those that may ever be a footer. Small print has conditions of its own: "If you are not ..."."""
    own = {word for name in sender.names for word in words_of(name)}
    players = {word for name in sender.others.values() for word in words_of(name)[:1]} - own
    return [
        x
        for x in closing
        if players.isdisjoint(word.removesuffix("'s") for word in words_of(x.text))
        and (x.is_small_print or not second_thoughts.corrects(x.text))
        and (x.is_small_print or x.is_motto or not second_thoughts.sets_a_condition(x.text))
        and (x.is_formal or x.is_motto or not (x.speaks_of_play or second_thoughts.puts_off(x.text)))
    ]


def shared_with_yes(
    person: Person, closing: Sequence[Closing], sender: Sender, unplaced: Collection[str]
) -> list[str]:
    """The fingerprints that a `yes` which closes like this makes known, if it runs.

    Its offer has shown the `unplaced` sentences as no part of the orders, whatever their words are.
    Words that may be a second thought hold up one `yes`. Its answer asks whether they are a signature, so
    the next `yes` settles that, and no signature can lock its owner out.
    """
    safe, seen = harmless(closing, sender), person.footer.seen
    shown = [x for x in closing if x.text in unplaced and not _may_hold_back(x.text)]
    return [
        x.fingerprint
        for x in closing
        if (x in safe and x.is_plainly_a_footer)
        or (x.fingerprint in seen and (x in safe or x in shown or x.is_motto))
        or seen.get(x.fingerprint) == BESIDE_YES
    ]


def _may_hold_back(text: str) -> bool:
    return second_thoughts.has_second_thoughts(text) or second_thoughts.puts_off(text)


def are_all_seen(person: Person, closing: Sequence[Closing]) -> bool:
    return all(x.fingerprint in person.footer.seen for x in closing)


def note(person: Person, closing: Sequence[Closing], sender: Sender, decision: str) -> bool:
    """Notes how a mail closes. What also closed a mail about another decision is learned: is there any?"""
    seen = person.footer.seen
    learned = [
        x.fingerprint
        for x in harmless(closing, sender)
        if x.is_footer_if_repeated and len({decision, seen.get(x.fingerprint, decision)} - {BESIDE_YES}) > 1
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
