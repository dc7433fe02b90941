"""The blocks that a report is made of. Its text and HTML parts print the same blocks, so they agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import TYPE_CHECKING, NamedTuple, Self, dataclass_transform

from adjudicator.reports.telling import Chapter

if TYPE_CHECKING:  # the store imports this module, and has no use for the drawing
    from adjudicator.reports.maps import Picture


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Block:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    @property
    def kind(self) -> str:
        """The name of the macro that prints it, in each of the blocks' templates."""
        return type(self).__name__.lower()


class Paragraph(Block):
    """The judge's own words. Backticks mark an order."""

    text: str


class Quote(Block):
    """Text that a person wrote, or had a hand in. It is boxed, so that it cannot pass for anything else."""

    label: str
    text: str
    alarm: bool = False
    fixed_width: bool = False


class Row(NamedTuple):
    head: str
    text: str


class Listing(Block):
    title: str
    rows: Sequence[Row]
    seat: str = ""
    """The seat in whose colour it is shown."""


class Legend(Block):
    rows: Sequence[Row]


class Counts(Block):
    rows: Sequence[Row]


class Story(Block):
    chapters: Sequence[Chapter]


class Drawing(Block):
    """A map in letters, for the text part."""

    lines: Sequence[str]
    key: str


class Image(Block):
    """A map as a picture, for the HTML part."""

    cid: str
    alt: str
    png: bytes = field(repr=False)

    @classmethod
    def of(cls, name: str, picture: "Picture") -> Self:
        """The Content-ID depends on the picture, since iOS Mail shows any cached picture with the same ID."""
        digest = blake2s(picture.png, digest_size=8).hexdigest()
        return cls(f"{name}-{digest}@titan", picture.alt, picture.png)


class Sheet(Block):
    title: str
    lines: Sequence[str]
    url: str = ""
    """Opens a new mail with these lines."""
    echoed: bool = False
    """Whether the lines come from the reader's own mail."""


class Link(NamedTuple):
    order: str
    url: str


class Links(Block):
    links: Sequence[Link]
    to_page: bool = False
    """They open a web page, and send no order."""


Blocks = Iterator[Block]


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    """The name by which a template can pick it out."""
    title: str
    blocks: tuple[Block, ...]


def section(name: str, title: str, blocks: Iterable[Block]) -> Section:
    return Section(name, title, tuple(blocks))
