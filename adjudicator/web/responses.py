"""What the page is answered. A field that has its default is left out of the JSON."""

from pydantic import BaseModel

from adjudicator.archive.facts import Facts
from adjudicator.archive.frames import Step
from adjudicator.rules.position import Terms
from adjudicator.web.draft import Fault
from adjudicator.web.menus.model import Menu


class Message(BaseModel):
    title: str = ""
    text: str


class Stamped(BaseModel):
    stamp: str
    """Changes when the page has something new to show, and at no other time."""


class Tapped(Stamped):
    """The position that a draft leads to, and the choices there."""

    lines: list[str]
    fault: Fault | None
    facts: Facts
    trails: list[tuple[int | str, int | str]]
    focus: list[int]
    menu: Menu
    task: str = ""
    """Takes the place of `Look.task` once the draft has reached a later decision."""
    planned_rolls: list[int] = []


class NewsLine(BaseModel):
    log: int
    text: str
    major: bool
    dice: tuple[int, ...] = ()
    hits_on: int = 0


class Chapter(BaseModel):
    title: str
    lines: list[NewsLine]


class Film(BaseModel):
    steps: list[Step]


class Seat(BaseModel):
    name: str
    person: str
    score: int
    summary: str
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


class Look(Stamped):
    """All that the page shows apart from a draft."""

    game: str
    seat: str
    log: int
    moment: str
    terms: Terms | None
    """With `moment`, it names the decision that a draft is written for."""
    sent_drafts: tuple[str, ...]
    asked: bool
    task: str
    subtitle: str
    scene: tuple[str, ...]
    notices: list[str]
    seats: list[Seat]
    supply: str
    since: int
    has_earlier: bool
    news: list[Chapter]
    press: list[Message]
    press_to: dict[str, str]
    offer: Offer | None
    memo: str
    orders_in_force: tuple[str, ...]
    switches: list[Switch]
    hints: bool
    may_plan: bool
    has_plan: bool
    planned_turn: str


class Receipt(BaseModel):
    taken: bool
    problem: str
    refused: list[str]
    returned: list[str]
    notes: list[str]
    answers: list[Message]


class Sent(BaseModel):
    receipt: Receipt
    look: Look
