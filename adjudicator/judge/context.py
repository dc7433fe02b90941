"""What the judge works with in one transaction. It imports the rules and the reports only on use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from sqlmodel import Session

from adjudicator.config import Config, JudgeConfig
from adjudicator.store.game_values import GameOptions
from adjudicator.store.notes import signed_key

if TYPE_CHECKING:
    from adjudicator.reports.reporter import Reporter
    from adjudicator.rules import Dice


def _seeded_dice(seed: bytes, epoch: int) -> "Dice":
    from adjudicator.rules import SeededDice

    return SeededDice(seed, epoch)


@dataclass(frozen=True)
class Context:
    session: Session
    now: datetime
    config: JudgeConfig
    given_reporter: "Reporter | None"
    dice: Callable[[bytes, int], "Dice"]
    """Makes the dice of a seed and an epoch."""
    new_key: Callable[[], str]
    board_url: str = ""
    """Empty if there is no board page."""
    public_archives: bool = False
    usual_options: GameOptions = field(default_factory=GameOptions)
    """What a new game starts from: the config's clock."""

    @classmethod
    def of(
        cls,
        config: Config,
        session: Session,
        now: datetime,
        reporter: "Reporter | None" = None,
        dice: Callable[[bytes, int], "Dice"] = _seeded_dice,
        keys: Callable[[], str] | None = None,
    ) -> Self:
        return cls(
            session,
            now,
            config.judge,
            reporter,
            dice,
            keys or partial(signed_key, session),
            board_url=config.web.url if config.web else "",
            public_archives=bool(config.web and config.web.public_archives),
            usual_options=GameOptions(**config.clock.given()),
        )

    @cached_property
    def reporter(self) -> "Reporter":
        # Imported late: it loads the templates, the maps and the captain, which a listing does not need.
        from adjudicator.reports.reporter import Reporter

        return self.given_reporter or Reporter(self.config.templates)
