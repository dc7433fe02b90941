"""Every kind of order, and the verbs that begin them."""

from types import UnionType

from adjudicator.orders import ahead, anytime, events, gm, lobby, play
from adjudicator.orders.base import BaseOrder, Role

KINDS: tuple[type[BaseOrder], ...] = tuple(
    kind
    for module in (play, ahead, anytime, gm, lobby, events)
    for kind in vars(module).values()
    if getattr(kind, "HELP", None) and kind.__module__ == module.__name__
)
"""In the order in which `help` lists them."""


def verbs_of(role: Role, among: type | UnionType = BaseOrder) -> frozenset[str]:
    return frozenset(verb for x in KINDS if role in x.ROLES and issubclass(x, among) for verb in x.verbs())
