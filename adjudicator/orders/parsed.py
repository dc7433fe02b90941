"""What comes of reading a mail's lines."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from adjudicator.orders import ahead, anytime, play
from adjudicator.orders.base import Role as Role
from adjudicator.orders.gm import Command, PlayerOrder
from adjudicator.orders.lobby import LobbyOrder
from adjudicator.orders.loose import Loose, only_ends

Order = PlayerOrder | Command | LobbyOrder

Playing = play.PlayOrder | Loose | ahead.Conditional
"""The orders that answer a decision."""
SideMatter = (
    anytime.Press
    | anytime.Memo
    | anytime.Appeal
    | anytime.Away
    | anytime.AwayOff
    | anytime.Draw
    | anytime.Setting
    | ahead.Plan
    | ahead.StandingOrder
)
"""A player's orders that are refused alone, since no play order leans on them."""

MAX_ORDERS = 300
"""In one mail. Reading stops past this many orders and mistakes."""


@dataclass(frozen=True, slots=True)
class Line:
    """An order and where it stood. A plan or a press block has the number and text of its first line."""

    number: int
    text: str
    order: Order
    at: int = field(default=0, compare=False, repr=False)
    """Which sentence of its line it stood in."""
    has_end: bool = field(default=False, compare=False, repr=False)
    """It is press that its writer closed with `end`."""
    further_line: str = field(default="", compare=False, repr=False)
    """Of press: the first line below its opening that its writer began, and that is no courtesy."""


@dataclass(frozen=True, slots=True)
class Mistake:
    """A sentence that is neither an order nor a courtesy."""

    number: int
    text: str
    message: str
    meant: tuple[Order, ...] = ()
    """The orders that were most likely meant. `message` ends by suggesting them."""
    returned: tuple[str, ...] = ()
    """What to send again once it is mended: the line with its condition, or its whole block."""
    holds_orders: bool = False
    """It is press, a memo or an appeal, and a line of its paragraph looks like an order."""
    at: int = field(default=0, compare=False, repr=False)
    is_prose: bool = field(default=False, compare=False, repr=False)
    """Nothing speaks against it except that the grammar cannot read it."""

    @property
    def cause(self) -> str:
        return self.message.removesuffix(suggestion(self.meant).strip()).strip()

    def __str__(self) -> str:
        return f'Line {self.number}, "{self.text}": {self.message}'


@dataclass(frozen=True, slots=True)
class Answer:
    """A yes, a no or the number of a choice."""

    yes: bool
    number: int = 0


@dataclass(frozen=True, slots=True)
class Parsed:
    """Lines are numbered from 1. Nothing in a mail may run while it has `doubts`."""

    orders: list[Line] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """The courtesies."""
    mistakes: list[Mistake] = field(default_factory=list)
    """The sentences that can only have been meant as orders, each with what is wrong."""
    unread: list[Mistake] = field(default_factory=list)
    """All other sentences."""
    answer: Answer | None = None
    about_play: list[str] = field(default_factory=list, compare=False)
    """The sentences that are play orders or may be, in their order."""
    too_long: bool = False
    """Reading stopped at a limit, which the only mistake names."""
    comments: list[Mistake] = field(default_factory=list, compare=False)
    """What stands behind a `#`, each as it would be listed if it were unread."""

    @property
    def doubts(self) -> list[Mistake]:
        return sorted([*self.mistakes, *self.unread], key=place_of)

    @property
    def suggested(self) -> list[Line]:
        """The orders that the mistakes may stand for."""
        return [Line(x.number, x.text, order, x.at) for x in self.mistakes for order in x.meant]


def place_of(sentence: Line | Mistake) -> tuple[int, int]:
    return sentence.number, sentence.at


def suggestion(orders: Iterable[Order]) -> str:
    text = "; ".join(str(order).splitlines()[0] for order in orders)
    return f' Did you mean "{text}"?' if text else ""


def is_step(order: Order) -> bool:
    """Whether it is a play order that does more than end a phase."""
    return isinstance(order, Playing) and not only_ends(order)
