"""What the page is answered. A field that has its default is left out of the JSON."""

from typing import Literal

from pydantic import BaseModel

from adjudicator.archive.facts import Facts
from adjudicator.web.draft import Fault
from adjudicator.web.guide import Ladder
from adjudicator.web.menus.model import Counter, Menu
from adjudicator.web.news.model import News


class Message(BaseModel):
    title: str = ""
    text: str


class Stamped(BaseModel):
    stamp: str
    """Changes when the page has something new to show, and at no other time."""


class Trail(BaseModel):
    """A move or a strike in the draft."""

    kind: Literal["move", "teleport", "strike", "rangestrike"]
    path: list[int | str]


class DraftState(BaseModel):
    """The position that a draft leads to, and the choices there."""

    revision: int
    decision: str
    """With `revision`, it names what is on the screen."""
    lines: list[str]
    can_undo: bool
    leftover: list[str]
    fault: Fault | None
    facts: Facts
    legions: dict[str, list[Counter]]
    """What the reader knows of each."""
    trails: list[Trail]
    focus: list[int]
    menu: Menu
    needs_text: bool = False
    """Whether the draft has a line that the board and the lists do not picture."""
    task: str = ""
    """Takes the place of `PageState.task` once the draft has reached a later decision."""
    roll: int = 0
    planned_rolls: list[int] = []
    status: str = ""
    """Of a plan: whether it has been sent, and what is on file."""
    is_sent: bool = False


class Words(BaseModel):
    """The draft in a text box."""

    name: str
    revision: int
    text: str
    is_from_backup: bool = False


class PressMessage(Message):
    sender: str
    is_own: bool


class Conversation(BaseModel):
    label: str
    messages: list[PressMessage]
    is_unanswered: bool
    unsent: Words | None
    """None where the seat may not write."""


class Seat(BaseModel):
    name: str
    person: str
    score: int
    summary: str
    is_mover: bool
    is_out: bool
    partners: tuple[str, ...]
    pools: list[str]


class Switch(BaseModel):
    label: str
    note: str
    on: bool
    order: str
    """Turns the standing order the other way."""


class Offer(BaseModel):
    number: int
    title: str
    question: str
    choices: list[tuple[str, tuple[str, ...]]]
    """Each reading's answer ("yes" or a number), and its orders."""
    unplaced: Message


class PageState(Stamped):
    """All that the page shows."""

    game: str
    seat: str
    log: int
    decision: str
    asked: bool
    task: str
    subtitle: str
    time_left: str
    due: str
    roll: int
    hint: str
    scene: tuple[str, ...]
    notices: list[str]
    seats: list[Seat]
    chart: list[Ladder]
    news: News
    conversations: list[Conversation]
    typed: Words
    offer: Offer | None
    memo: str
    orders_in_force: tuple[str, ...]
    switches: list[Switch]
    hints: bool
    may_plan: bool
    has_plan: bool
    move: DraftState
    plan: DraftState | None


class Edited(Stamped):
    taken: bool
    draft: DraftState | Words | None = None
    look: PageState | None = None
    """In the place of `draft`, if the edit was not taken or the page was out of date."""


class Receipt(BaseModel):
    taken: bool
    problem: str = ""
    refused: list[str] = []
    returned: list[str] = []
    notes: list[str] = []
    answers: list[Message] = []


class Sent(BaseModel):
    receipt: Receipt
    look: PageState
