"""What the page may post, and how a request is turned down."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from adjudicator.orders.parsed import MAX_ORDERS

Word = Annotated[str, Field(max_length=500)]
Lines = Annotated[list[str], Field(max_length=MAX_ORDERS)]
LogNumber = Annotated[int, Field(ge=0, lt=2**31)]
Revision = Annotated[int, Field(ge=0, lt=2**53)]


class Trouble(Exception):
    """`kind` is for the page's script, and the message for its reader."""

    def __init__(self, status: int, kind: str, message: str) -> None:
        super().__init__(message)
        self.status, self.kind = status, kind


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class PageRequest(RequestBody):
    since: LogNumber | None = None
    """The news goes back to the reader's last move, and also to this log number."""
    watched: LogNumber | None = None
    """The board has played all up to this log number, and wants the steps after it. None wants none."""
    roll: Annotated[int, Field(ge=0, le=6)] | None = None
    """The part of the plan to show: a roll, or 0 for the splits. None while the Plan panel is closed."""


class Edit(PageRequest):
    revision: Revision
    """That of the draft on the screen."""
    stamp: Word = ""
    """That of the whole screen. If it is out of date, the answer brings the page up to date."""


class Tap(Edit):
    draft: Literal["move", "plan"]
    decision: Word
    does: Literal["write", "undo", "suggest", "restore", "discard"] = "write"
    """The last two are about the lines that an earlier draft has left over."""
    lines: Lines = []
    """What is written in the place of the draft's lines."""


class Typing(Edit):
    draft: Word
    text: str


class Send(PageRequest):
    draft: Word = ""
    """Its name. Empty for a button that has an `order` of its own, such as a switch."""
    revision: Revision = 0
    decision: Word = ""
    order: Word = ""
    offer: LogNumber = 0
    """The number of the offer that the order answers."""
