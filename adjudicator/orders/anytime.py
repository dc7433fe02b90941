"""Orders that may be sent at any time, whoever is to move."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from adjudicator.orders.spelling import spell, with_text


@dataclass(frozen=True, slots=True)
class Preview:
    def __str__(self) -> str:
        return "preview"


@dataclass(frozen=True, slots=True)
class Status:
    def __str__(self) -> str:
        return "status"


@dataclass(frozen=True, slots=True)
class History:
    turn: int | None = None

    def __str__(self) -> str:
        return spell("history", self.turn)


@dataclass(frozen=True, slots=True)
class Help:
    topic: str | None = None
    """An order's word in lower case, or a character's name as the rule set spells it."""

    def __str__(self) -> str:
        return spell("help", self.topic)


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    """Such as "7", "7.6" or "H5.2"."""

    def __str__(self) -> str:
        return f"rule {self.number}"


@dataclass(frozen=True, slots=True)
class ShowMap:
    terrain: str | None = None
    """A battleland's. None asks for the masterboard."""
    land: int | None = None
    """If the battleland was asked for by the number of a land."""

    def __str__(self) -> str:
        return spell("map", self.land or self.terrain)


@dataclass(frozen=True, slots=True)
class Chart:
    def __str__(self) -> str:
        return "chart"


@dataclass(frozen=True, slots=True)
class Show:
    legion: str

    def __str__(self) -> str:
        return f"show {self.legion}"


@dataclass(frozen=True, slots=True)
class Odds:
    legion: str
    enemy: str

    def __str__(self) -> str:
        return f"odds {self.legion} {self.enemy}"


@dataclass(frozen=True, slots=True)
class Memo:
    text: str

    def __str__(self) -> str:
        return with_text("memo", self.text)


@dataclass(frozen=True, slots=True)
class MemoOff:
    def __str__(self) -> str:
        return "memo off"


@dataclass(frozen=True, slots=True)
class Away:
    first: date
    last: date
    all_games: bool = False

    def __str__(self) -> str:
        return f"away {self.first} to {self.last}{_scope(self)}"


@dataclass(frozen=True, slots=True)
class AwayOff:
    all_games: bool = False

    def __str__(self) -> str:
        return f"away off{_scope(self)}"


@dataclass(frozen=True, slots=True)
class Appeal:
    text: str

    def __str__(self) -> str:
        return with_text("appeal", self.text)


@dataclass(frozen=True, slots=True)
class Draw:
    agree: bool

    def __str__(self) -> str:
        return "draw yes" if self.agree else "draw no"


@dataclass(frozen=True, slots=True)
class NewKey:
    def __str__(self) -> str:
        return "new key"


@dataclass(frozen=True, slots=True)
class SetAddress:
    address: str
    all_games: bool = False

    def __str__(self) -> str:
        return f"set address {self.address}{_scope(self)}"


@dataclass(frozen=True, slots=True)
class SetTimezone:
    zone: str
    all_games: bool = False

    def __str__(self) -> str:
        return f"set timezone {self.zone}{_scope(self)}"


@dataclass(frozen=True, slots=True)
class SetReports:
    form: Literal["text", "html"]

    def __str__(self) -> str:
        return f"set reports {self.form}"


@dataclass(frozen=True, slots=True)
class SetDetail:
    full: bool

    def __str__(self) -> str:
        return f"set detail {'full' if self.full else 'brief'}"


@dataclass(frozen=True, slots=True)
class SetUpdates:
    """A short mail after every turn of the other seats."""

    on: bool

    def __str__(self) -> str:
        return f"set updates {'on' if self.on else 'off'}"


@dataclass(frozen=True, slots=True)
class SetBoard:
    on: bool

    def __str__(self) -> str:
        return f"set board {'on' if self.on else 'off'}"


@dataclass(frozen=True, slots=True)
class SetName:
    name: str
    """As typed, or empty for none."""
    all_games: bool = False

    def __str__(self) -> str:
        return f"set name {self.name or 'off'}{_scope(self)}"


@dataclass(frozen=True, slots=True)
class Resign:
    def __str__(self) -> str:
        return "resign"


@dataclass(frozen=True, slots=True)
class Consent:
    ruling: int

    def __str__(self) -> str:
        return f"consent {self.ruling}"


@dataclass(frozen=True, slots=True)
class Confirm:
    def __str__(self) -> str:
        return "confirm"


@dataclass(frozen=True, slots=True)
class Press:
    to: str
    """A colour, "all" or "gm"."""
    text: str

    def __str__(self) -> str:
        return f"press {self.to}\n{self.text}\nend" if "\n" in self.text else f"press {self.to}: {self.text}"


ForAllGames = Away | AwayOff | SetAddress | SetTimezone | SetName


def _scope(order: ForAllGames) -> str:
    return " in all games" if order.all_games else ""


Query = Status | History | Help | Rule | ShowMap | Chart | Show | Odds
"""Orders that only ask to see something."""
Setting = SetTimezone | SetReports | SetDetail | SetUpdates | SetBoard | SetName
AnytimeOrder = (
    Preview
    | Query
    | Memo
    | MemoOff
    | Away
    | AwayOff
    | Appeal
    | Draw
    | NewKey
    | SetAddress
    | Setting
    | Resign
    | Confirm
    | Consent
    | Press
)
