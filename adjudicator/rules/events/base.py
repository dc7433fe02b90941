"""What every event has: an audience, and an effect on a position."""

from dataclasses import dataclass, field
from typing import ClassVar, dataclass_transform

from adjudicator.rules.position import Position, Question, QuestionKind


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Event:
    """Each subclass is a frozen dataclass."""

    final: ClassVar[bool] = False
    """Whether this event, and every step before it, can no longer be undone."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def apply(self, p: Position) -> None:
        """Changes a position in place, calculating no rule. Works on any view that may see the event."""


class Public(Event):
    """Everybody may know it. The log numbers count these."""


class Point(Public):
    """A point of no return: it and all steps before it are final, and are now shown to the other seats."""

    final = True


class Secret(Event):
    to: tuple[str, ...]
    """The seats that may know it."""


class Asked(Secret):
    seat: str
    kind: QuestionKind

    def apply(self, p: Position) -> None:
        p.question = Question(self.seat, self.kind)


class Answered(Secret):
    """The game no longer waits for this seat."""

    final = True

    def apply(self, p: Position) -> None:
        p.question = None


class Seen(Secret):
    legion: str
    characters: tuple[str, ...]

    def apply(self, p: Position) -> None:
        p.contents[self.legion] = self.characters


class ContentsSet(Secret):
    """What each of a seat's legions holds, by the GM's word."""

    contents: dict[str, tuple[str, ...]]

    def apply(self, p: Position) -> None:
        p.contents |= self.contents
