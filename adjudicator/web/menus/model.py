"""A decision as buttons. The page shows them, and edits the draft as they say, knowing no rule."""

from dataclasses import dataclass, field
from itertools import compress, product
from typing import Literal, Self

from adjudicator.orders.from_action import order_for
from adjudicator.reports.wording import join
from adjudicator.rules.actions import SeatAction


@dataclass(frozen=True)
class Counter:
    name: str
    seat: str
    strength: str = ""
    pale: bool = False
    """A defender's."""
    hits: int = 0
    ghost: bool = False
    """One that is yet to be mustered."""


@dataclass
class Pick:
    """Some of the items are ticked. The order is `words` and then those items."""

    items: list[str]
    words: str
    button: str
    legal: list[int] | None = None
    """The sets that may be ticked, with bit n for item n. None leaves it to the draft's own check."""
    count: int | None = None
    """How many must be ticked, where any that many will do."""
    cards: list["Choice"] = field(default_factory=list)
    """One for each item, if they are legions."""
    none: str = ""
    """The order if nothing is ticked, should that be allowed."""
    counters: list[Counter] = field(default_factory=list)
    """One for each item, if they are characters. They are then shown in two rows."""
    rows: tuple[str, str] = ("", "")
    """The titles of those rows: the items that are not ticked, and those that are."""
    musters: dict[int, list[str]] = field(default_factory=dict)
    """For a split: what each set could muster on its next move, the best first."""

    @classmethod
    def among(cls, items: list[str], sets: set[tuple[str, ...]], words: str, button: str) -> Self:
        """`sets` are the legal ones, each sorted."""
        ticks = (bits[::-1] for bits in product((0, 1), repeat=len(items)))
        legal = [n for n, bits in enumerate(ticks) if tuple(sorted(compress(items, bits))) in sets]
        return cls(items, words, button, legal)


@dataclass
class Choice:
    """A button. It opens further `choices` or a `pick`, or else writes in the draft."""

    label: str
    note: str = ""
    write: list[str] | None = None
    line: int | None = None
    """The draft's line that `write` replaces. None adds to the end."""
    alone: bool = False
    """Whether `write` replaces the whole draft."""
    prompt: str = ""
    choices: list["Choice"] = field(default_factory=list)
    pick: Pick | None = None
    confirm: str = ""
    """The words on the action bar's button that takes the only one of its `choices`."""
    battleland: str = ""
    """The terrain whose battleland is shown while it is open."""

    at: str = ""
    """The marker, land or hex on which a tap does the same."""
    also_at: list[str] = field(default_factory=list)
    """More hexes that are marked, and answer a tap, as `at` does."""
    not_at: dict[str, str] = field(default_factory=dict)
    """By hex: why a tap there chooses nothing while this is open."""
    kind: Literal["", "open", "teleport", "hostile"] = ""
    """How that land or hex is marked. Empty for a legion or a character of the seat's own."""
    side: str = ""
    """The side by which an attack enters. Its card and its hexes share a colour."""
    symbol: Literal["", "attack", "danger", "shoots", "done"] = ""
    muster: str = ""
    """The character that is pictured on it, and on its land."""
    route: list[int] = field(default_factory=list)

    brief: list[str] = field(default_factory=list)
    """Short lines that are shown in the place of the label and the note, which a screen reader still gets."""
    counters: list[Counter] = field(default_factory=list)
    form: Literal["card", "legion", "piece", "line", "minor"] = "card"
    """A legion is a row of its `counters`. The pieces of a battle share one row. A line stands above all.

    A minor choice is a card that does not catch the eye.
    """
    shows: list[str] = field(default_factory=list)
    """The legions that are shown while it is open."""
    folded: bool = False
    """Whether its card is with the rest of a long list, which a tap unfolds."""
    in_bar: bool = False
    """Whether its card goes in the action bar, which leaves the panel to the dice or the legions."""


@dataclass
class Send:
    label: str
    final: str
    """What it makes final."""
    adds: list[str] = field(default_factory=list)
    """The orders that go after the draft's."""
    warnings: list[str] = field(default_factory=list)
    summary: str = ""
    """How far the draft has got."""
    fatal: str = ""
    """The words on the button that goes ahead, if the first warning is of the death of the seat's Titan."""


@dataclass
class Menu:
    prompt: str = ""
    choices: list[Choice] = field(default_factory=list)
    opens: int | None = None
    """The choice that is open at once, to save a tap."""
    send: Send | None = None
    needs: str = ""
    """What the draft lacks, while it cannot be sent."""
    warning: str = ""
    """Shown above the choices."""
    notes: list[str] = field(default_factory=list)
    """Shown below the choices, so that they push none of them out of sight."""
    shows: list[str] = field(default_factory=list)
    """The legions that are shown with them."""


def written(action: SeatAction) -> list[str]:
    return [str(order_for(action))]


def notes(*parts: str) -> str:
    return join(" · ", *parts)
