"""A thing or a verb that a mail mentions, with what the words around it say of it."""

from dataclasses import dataclass, field
from enum import IntEnum

from adjudicator.play.matching.vocabulary import VERBS, Names
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import PICTURES

EVERY = 99
"""The count of a plural with no number."""


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    CLAUSE = 2
    SENTENCE = 3


@dataclass
class Mention:
    names: Names
    """All that it may stand for. A verb that is denied is "no move"."""
    sentence: int = 0
    pause: Pause = Pause.NONE
    """Before it."""
    gap: int = 0
    """How many unknown words stand before it."""
    leads: set[str] = field(default_factory=set)
    """The small words and verbs before it, its heading, and "correction" if it follows one."""
    corrections: int = 0
    """How often the mail has corrected itself before it."""
    count: int = 0
    is_character: bool = False
    denied: bool = False
    aside: bool = False
    """It is in a remark, a quotation, a question or a proviso."""
    maybe: bool = False
    """It is in a question or a proviso, and so may be meant all the same."""
    before_but: bool = False
    """Its sentence goes on with "but", which may withdraw it."""
    rolls: frozenset[int] | None = None
    """Those that it is meant for."""
    fallen: Names = frozenset()
    """The enemy on whose death it depends, if that is named."""

    @property
    def is_verb(self) -> bool:
        return all(name.removeprefix("no ") in VERBS or name == "retract" for name in self.names)

    @property
    def is_negated(self) -> bool:
        return self.denied or any(name.startswith("no ") for name in self.names)

    @property
    def is_exact(self) -> bool:
        """Whether it is a marker, a hex or a number, which hardly turn up in small talk."""
        return any(name in PICTURES or name in HEXES or name.isdigit() for name in self.names)
