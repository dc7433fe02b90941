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
    texts_end_at_orders: bool = False
    """Press, a memo or an appeal ends above a line that looks like an order, and not with its paragraph."""
    press_is_one_line: bool = False
    """Press ends above the next line that its writer began."""
    is_remark: Callable[[str], bool] | None = None
    """Knows further harmless clauses, for the position in which the mail was written."""


UNKNOWN = Sender()
