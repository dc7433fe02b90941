"""The blocks that a report is made of. Its text and HTML parts print the same blocks, so they agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import ClassVar, NamedTuple, Self

from adjudicator.reports.maps import Picture
from adjudicator.reports.telling import Chapter


@dataclass(frozen=True, slots=True)
class Paragraph:
    """The judge's own words. Backticks mark an order."""

    kind: ClassVar[str] = "paragraph"
    text: str


@dataclass(frozen=True, slots=True)
class Quote:
    """Text that a person wrote, or had a hand in. It is boxed, so that it cannot pass for anything else."""

    kind: ClassVar[str] = "quote"
    label: str
    text: str
    alarm: bool = False
    fixed_width: bool = False


class Row(NamedTuple):
    head: str
    text: str


@dataclass(frozen=True, slots=True)
class Listing:
    kind: ClassVar[str] = "listing"
    title: str
    rows: Sequence[Row]
    seat: str = ""
    """The seat in whose colour it is shown."""


@dataclass(frozen=True, slots=True)
class Legend:
    kind: ClassVar[str] = "legend"
    rows: Sequence[Row]


@dataclass(frozen=True, slots=True)
class Counts:
    kind: ClassVar[str] = "counts"
    rows: Sequence[Row]


@dataclass(frozen=True, slots=True)
class Story:
    kind: ClassVar[str] = "story"
    chapters: Sequence[Chapter]


@dataclass(frozen=True, slots=True)
class Drawing:
    """A map in letters, for the text part."""

    kind: ClassVar[str] = "drawing"
    lines: Sequence[str]
    key: str


@dataclass(frozen=True, slots=True)
class Image:
    """A map as a picture, for the HTML part."""

    kind: ClassVar[str] = "image"
    cid: str
    alt: str
    png: bytes = field(repr=False)

    @classmethod
    def of(cls, name: str, picture: Picture) -> Self:
        """The Content-ID depends on the picture, since iOS Mail shows any cached picture with the same ID."""
        digest = blake2s(picture.png, digest_size=8).hexdigest()
        return cls(f"{name}-{digest}@titan", picture.alt, picture.png)


@dataclass(frozen=True, slots=True)
class Sheet:
    kind: ClassVar[str] = "sheet"
    title: str
    lines: Sequence[str]
    url: str = ""
    """Opens a new mail with these lines."""
    echoed: bool = False
    """Whether the lines come from the reader's own mail."""


class Link(NamedTuple):
    order: str
    url: str


@dataclass(frozen=True, slots=True)
class Links:
    kind: ClassVar[str] = "links"
    links: Sequence[Link]
    to_page: bool = False
    """They open a web page, and send no order."""


Block = Paragraph | Quote | Listing | Legend | Counts | Story | Drawing | Image | Sheet | Links
Blocks = Iterator[Block]


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    """The name by which a template can pick it out."""
    title: str
    blocks: tuple[Block, ...]


def section(name: str, title: str, blocks: Iterable[Block]) -> Section:
    return Section(name, title, tuple(blocks))
