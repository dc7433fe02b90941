"""Commands that a person has previewed on a page, and what came of them. No game depends on this table."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlmodel import Field

from adjudicator.store.base import TableRow
from adjudicator.store.json_columns import json_field

KEEP_PREVIEW = timedelta(days=1)

Scope = Literal["game", "all games", "club", "standby"]


@dataclass(frozen=True)
class Command:
    """What a form asks for."""

    scope: Scope
    game: str = ""
    text: str = ""
    """As in a mail."""
    reason: str = ""
    letter: str = ""
    """The text of `event write`. It is kept apart, so that none of its lines can be read as an order."""
    matter: str = ""
    """The key of what the form's card was about. Once that is gone, the command is refused."""


@dataclass(frozen=True)
class Effect:
    """What a command does in one game, or else in the club."""

    game: str = ""
    notes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    """Plain text, which may hold tables."""
    changes: bool = False
    """Whether there is anything to carry out."""
    basis: str = ""
    """All on which the effect depends, without any secret. If this changes, the preview is out of date."""


@dataclass(frozen=True)
class Outcome:
    orders: tuple[str, ...] = ()
    """In the standard form."""
    effects: tuple[Effect, ...] = ()

    @property
    def changes(self) -> bool:
        return any(effect.changes for effect in self.effects)


def refused(why: str, *orders: str) -> Outcome:
    return Outcome(orders, (Effect(faults=(why,)),))


OUT_OF_DATE = refused(
    "That card is out of date: its matter is settled or has changed, so nothing was done. "
    "Go back to see how things stand."
)


class Preview(TableRow, table=True):
    token: str = Field(primary_key=True)  # in its page's address; it opens nothing for anybody else
    person_id: int = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    made_at: datetime  # or when it was carried out
    origin: str  # the page whose form asked for it
    command: Command = json_field(Command, Command("club"))
    shown: Outcome = json_field(Outcome, Outcome())
    result: Outcome | None = json_field(Outcome | None, None)  # once it has been carried out
