"""What the page may post, and how a request is turned down."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from adjudicator.orders.parsed import MAX_ORDERS
from adjudicator.rules.position import Terms

Word = Annotated[str, Field(max_length=500)]
Lines = Annotated[list[str], Field(max_length=MAX_ORDERS)]
LogNumber = Annotated[int, Field(ge=0, lt=2**31)]


class Trouble(Exception):
    """`kind` is for the page's script, and the message for its reader."""

    def __init__(self, status: int, kind: str, message: str) -> None:
        super().__init__(message)
        self.status, self.kind = status, kind


class Posted(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class Look(Posted):
    since: LogNumber = 0
    """The news is of what came after this log number."""


class Tap(Posted):
    lines: Lines


class PlanTap(Tap):
    roll: Annotated[int, Field(ge=0, le=6)] = 0
    start: Literal["filed", "suggested"] | None = None
    """Puts that plan in the place of the lines. If none is on file, the suggested one stands in."""


class Press(BaseModel):
    to: Word
    text: str


class Send(Look):
    moment: Word
    terms: Terms | None = None
    id: Annotated[str, Field(max_length=64)] = ""
    """The same for every try at sending one draft."""
    lines: Lines = []
    press: Press | None = None
    offer: LogNumber = 0
    """The number of the offer that the lines answer."""
