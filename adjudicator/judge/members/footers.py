"""`Person.footer`: learns the signature and small print with which a person's mails close."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.orders.reading.courtesies import fingerprint
from adjudicator.orders.reading.footers import Closing
from adjudicator.store.people import Person

_MOST_KEPT = 100
"""Sentences: enough for a few devices."""


def learn(person: Person, closing: Sequence[Closing], lines: Sequence[str], beside_yes: bool) -> bool:
    """Notes how one mail closes, and says whether any of that has now become the person's footer."""
    if not closing:
        return False
    old, mail = person.footer, fingerprint(" ".join(lines))
    learned = [
        x.fingerprint
        for x in closing
        if (beside_yes and x.is_plainly_a_footer)
        or (
            x.fingerprint in old.seen and x.is_footer_if_repeated(beside_yes, old.seen[x.fingerprint] != mail)
        )
    ]
    seen = old.seen | {x.fingerprint: mail for x in closing}
    waiting = [item for item in seen.items() if item[0] not in learned]
    known = tuple(dict.fromkeys((*old.known, *learned)))
    person.footer = replace(old, known=known[-_MOST_KEPT:], seen=dict(waiting[-_MOST_KEPT:]))
    return bool(learned)
