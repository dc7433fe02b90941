"""What the reading of a mail may know of the person who sent it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sender:
    names: tuple[str, ...] = ()
    """Those by which the person may sign."""
    others: Mapping[str, str] = field(default_factory=dict)
    """The other players' names, by seat."""
    footer: frozenset[str] = frozenset()
    """The fingerprints of the sentences with which the person's mails are known to close."""
    was_offered: bool = False
    """The mail replies to an offer, so "OK" or "2" answers that."""
    text_ends_above: tuple[str, ...] | None = None
    """Press, a memo or an appeal ends above these sentences, and above a line that looks like an order.

    With None it ends with its paragraph.
    """
    is_remark: Callable[[str], bool] | None = None
    """Knows further harmless clauses, for the position in which the mail was written."""


UNKNOWN = Sender()
WITHOUT_PARAGRAPHS = Sender(text_ends_above=())
"""For lines that are not a mail's own text, where no empty line need stand between a message and an order."""
