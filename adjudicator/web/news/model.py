"""What the page is told of what has happened."""

from typing import Literal

from pydantic import BaseModel

from adjudicator.archive.frames import Step
from adjudicator.drawing.motions import Motion


class Character(BaseModel):
    name: str
    seat: str
    is_defender: bool = False
    is_slain: bool = False


class Strike(BaseModel):
    """A carry is a strike with no dice."""

    log: int
    text: str
    striker: Character
    victim: Character
    hits: int
    dice: tuple[int, ...] = ()
    needs: int = 0
    carries: list["Strike"] = []
    """In a volley, those that followed it."""


class NewsLine(BaseModel):
    log: int
    text: str
    seat: str = ""
    die: int = 0
    character: Character | None = None
    """One that has joined a legion."""
    strike: Strike | None = None
    motion: Motion | None = None


class Chapter(BaseModel):
    title: str
    lines: list[NewsLine]


class Summary(BaseModel):
    seat: str = ""
    """Its name leads the title."""
    die: int = 0
    title: str
    text: str = ""
    characters: list[Character] = []
    """Those that were mustered or slain."""
    volleys: list[list[Strike]] = []
    """The last strikes of a battle, with a list for each side's turn to strike."""
    is_loss: bool = False
    """Whether the reader has lost a legion in it."""


class Episode(BaseModel):
    """A seat's turn, an engagement or a ruling."""

    kind: Literal["turn", "engagement", "battle", "other"]
    """ "battle" is the one that is still on."""
    is_new: bool
    log: int
    """Where a replay of it begins: at its start, or in a battle that is on, at what is new."""
    summary: Summary
    chapters: list[Chapter]


class Ending(BaseModel):
    """The end of the game, or of the reader's part in it."""

    log: int
    title: str
    mood: Literal["won", "slain", "neither"]
    """ "slain" is for a reader whose seat is out."""
    seats: tuple[str, ...]
    """Whose Titans to picture: the winners, or else the reader's own."""
    lines: list[str]
    has_replay: bool = False


class News(BaseModel):
    episodes: list[Episode]
    """The oldest first."""
    earlier: int | None
    """The `since` that asks for more episodes, if there are any."""
    last: list[Motion]
    """The moves and strikes that stay marked."""
    unseen: list[Step]
    """The last position that the reader has seen, and the steps after it."""
    ending: Ending | None


class Film(BaseModel):
    steps: list[Step]
