"""The whole state of a game, and the working copy on which an action is decided."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from adjudicator.rules.actions import Action
from adjudicator.rules.dice import Dice, Throw
from adjudicator.rules.events import Event
from adjudicator.rules.position import Position
from adjudicator.rules.refusal import Refusal
from adjudicator.rules.ruleset import RuleSet
from adjudicator.rules.variants import VARIANTS, Variant


@dataclass
class Game(Position):
    """A position with every secret in it."""


@dataclass
class Play:
    game: Game
    dice: Dice
    overruled: bool = False
    events: list[Event] = field(default_factory=list)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game.variant]

    def emit(self, event: Event) -> None:
        event.apply(self.game)
        self.events.append(event)

    def forbid(self, rule: str, text: str) -> None:
        """Refuses, unless the GM has overruled the judge. Only for breaches that leave a playable game."""
        if not self.overruled:
            raise Refusal(rule, text, waivable=True)

    def roll(self, throw: Throw, dice: int) -> tuple[tuple[int, ...], int]:
        """The dice, and how many of them the GM fixed."""
        fixed = self.game.fixed_dice[:dice]
        return fixed + self.dice.roll(throw, dice)[len(fixed) :], len(fixed)


def check_names(rules: RuleSet, names: Iterable[str]) -> None:
    if unknown := [name for name in names if name not in rules.characters]:
        raise Refusal("1.2", f"There is no character called {unknown[0]}.")


@dataclass(frozen=True, slots=True)
class Rule:
    handler: Callable[[Play, Any], None]
    answers: tuple[str, ...]
    """The questions that the action answers. Empty if it can be taken without being asked."""


RULES: dict[type[Action], Rule] = {}

A = TypeVar("A", bound=Action)
Handler = Callable[[Play, A], None]


def decides(kind: type[A], *answers: str) -> Callable[[Handler[A]], Handler[A]]:
    def register(handler: Handler[A]) -> Handler[A]:
        RULES[kind] = Rule(handler, answers)
        return handler

    return register
