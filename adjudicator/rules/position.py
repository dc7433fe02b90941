"""A moment in a game, as far as somebody knows it.

The whole game and a seat's view are both positions. They differ in which legions have an entry in
`contents`, and in the few fields that only secret events set.
"""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from adjudicator.rules.battlelands import Battleland, Side, opposite
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.pieces import Piece
from adjudicator.rules.refusal import Refusal, either
from adjudicator.rules.ruleset import STANDARD, RuleSet

LAST_HALF = 14
MAX_SCORE = 99_999
REINFORCEMENT_HALF = 7

Phase = Literal["split", "move", "engage", "muster", "over"]
Stage = Literal["maneuver", "strike", "strike_back"]
QuestionKind = Literal[
    "split",
    "move",
    "engage",
    "fight",
    "terms",
    "maneuver",
    "strike",
    "strike_back",
    "carry",
    "spoils",
    "muster",
    "take",
    "give",
]


@dataclass(frozen=True, slots=True)
class Question:
    seat: str
    kind: QuestionKind


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    tower: int
    """Where it started; 0 if the game started from a position."""
    markers: tuple[str, ...]
    """The seat's free markers."""
    score: int = 0
    has_titan: bool = True
    out: bool = False
    resigning: bool = False
    """The seat has resigned, and the resignation has not yet put it out."""


@dataclass(frozen=True, slots=True)
class Legion:
    marker: str
    seat: str
    land: int
    height: int
    moved: bool = False
    mustered: bool = False
    """It has mustered this turn, or said that it will not."""
    side: EntrySide | None = None
    """Set if it attacked this turn."""


@dataclass(frozen=True, slots=True)
class Terms:
    by: str
    winner: str | None
    """The winning legion's marker; None if both die."""
    losses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Spoils:
    """What the winner of an engagement may still take."""

    seat: str
    legion: str
    angels: tuple[str, ...]
    summon: bool
    reinforce: bool


@dataclass(frozen=True, slots=True)
class Engagement:
    land: int
    entry: EntrySide
    seats: dict[Side, str]
    legions: dict[Side, str]
    stood: bool = False
    """The defender has given up the right to flee."""
    terms: Terms | None = None
    conceding: tuple[str, ...] = ()
    fallen: tuple[tuple[str, str], ...] = ()
    """Who has died in it, as (marker, character)."""
    reinforced: bool = False
    """The defender took a reinforcement, or passed up one that could have entered."""
    resolved: bool = False
    spoils: Spoils | None = None

    def side_of(self, seat: str) -> Side:
        return "attacker" if seat == self.seats["attacker"] else "defender"

    def opponent(self, seat: str) -> str:
        return self.seats[opposite(self.side_of(seat))]


@dataclass(frozen=True, slots=True)
class Battle:
    terrain: str
    entry: EntrySide
    pieces: tuple[Piece, ...]
    half: int = 1
    """Half-rounds count from 1; the odd ones are the defender's."""
    stage: Stage = "maneuver"
    offer: Literal["summon", "reinforce"] | None = None
    open_to: tuple[str, ...] = ()
    """The reinforcements on offer that could enter as the maneuver began, with nobody making way."""
    donor: str | None = None
    first_blood: int | None = None
    """The half-round whose strike phase first slew a defender."""
    attacker_entered: bool = False
    spare_hits: int = 0
    carry_to: tuple[str, ...] = ()
    rules: RuleSet = field(default=STANDARD, kw_only=True)

    @property
    def land(self) -> Battleland:
        return self.rules.battlelands[self.terrain]

    @property
    def round(self) -> int:
        return (self.half + 1) // 2

    @property
    def active(self) -> Side:
        """The side whose half-round it is."""
        return "defender" if self.half % 2 else "attacker"

    @property
    def acting(self) -> Side:
        return opposite(self.active) if self.stage == "strike_back" else self.active

    def at(self, hex: str) -> Piece | None:
        return next((piece for piece in self.pieces if hex and piece.hex == hex), None)

    def on(self, hex: str) -> Piece:
        """The piece on a hex, for callers who know that there is one."""
        piece = self.at(hex)
        assert piece
        return piece

    def own_piece(self, hex: str, rule: str) -> Piece:
        """The acting side's piece on a hex. If there is none, refuses under `rule`."""
        piece = self.at(hex)
        if not piece or piece.side != self.acting:
            yours = either(f"{x.name} on {x.hex}" for x in self.of(self.acting) if x.hex)
            raise Refusal(rule, f"You have no character on {hex}. Yours: {yours}.")
        return piece

    def of(self, side: Side) -> list[Piece]:
        return [piece for piece in self.pieces if piece.side == side]

    def outside(self, side: Side) -> list[Piece]:
        """The side's pieces that have yet to enter, with any newcomer last."""
        return [piece for piece in self.of(side) if not piece.hex]


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[str, ...]
    """Empty in a draw. In a game stopped early, all who share the best total."""
    reason: Literal["victory", "draw", "stopped", "awarded"]
    totals: dict[str, int] = field(default_factory=dict)
    """In a game stopped early or ended for named seats, each seat's score plus the value of its legions."""
    drawn: tuple[str, ...] = ()
    """Those who share a draw, if the GM named them."""


@dataclass
class Position:
    variant: str = "standard"
    teams: tuple[tuple[str, ...], ...] = ()
    turn_limit: int | None = None
    seats: dict[str, Seat] = field(default_factory=dict)
    """In order of play."""
    legions: dict[str, Legion] = field(default_factory=dict)
    """The oldest first."""
    contents: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The characters, sorted, of each legion that is known exactly."""
    supply: dict[str, int] = field(default_factory=dict)
    dead: dict[str, int] = field(default_factory=dict)
    turn: int = 0
    mover: str = ""
    phase: Phase = "split"
    roll: int = 0
    mulliganed: bool = False
    teleported: bool = False
    summoners: tuple[str, ...] = ()
    """The seats that have summoned this turn."""
    engagement: Engagement | None = None
    battle: Battle | None = None
    taking: int = 0
    """How many legions a seat with none has asked of its partner."""
    fixed_dice: tuple[int, ...] = ()
    question: Question | None = None
    result: Result | None = None
    house: tuple[str, ...] = field(default=(), kw_only=True)
    """The names of the house rules, as they were chosen."""
    mulligans: int = field(default=0, kw_only=True)
    """How many mulligans the mover has taken."""
    outlived_by: dict[str, int] = field(default_factory=dict, kw_only=True)
    """For each seat that is out, how many Titans were left as it went."""
    rules: RuleSet = field(default=STANDARD, kw_only=True)

    def copy(self) -> Self:
        twin = copy(self)
        for name in ("seats", "legions", "contents", "supply", "dead", "outlived_by"):
            setattr(twin, name, dict(getattr(self, name)))
        return twin

    @property
    def engaged(self) -> Engagement:
        """The engagement, for callers who know that one is open."""
        assert self.engagement
        return self.engagement

    @property
    def fight(self) -> Battle:
        """The battle, for callers who know that one is on."""
        assert self.battle
        return self.battle

    def legions_of(self, seat: str) -> list[Legion]:
        return [legion for legion in self.legions.values() if legion.seat == seat]

    def own_legion(self, seat: str, marker: str) -> Legion:
        legion = self.legions.get(marker)
        if not legion or legion.seat != seat:
            yours = either(x.marker for x in self.legions_of(seat))
            raise Refusal("1.1", f"{marker} is not one of your legions. Yours: {yours}.")
        return legion

    @property
    def has_two_seats_left(self) -> bool:
        return sum(not seat.out for seat in self.seats.values()) == 2

    def is_fighting(self, seat: str) -> bool:
        """Whether a seat is in the open engagement, and that has no result yet."""
        engagement = self.engagement
        return bool(engagement and not engagement.resolved and seat in engagement.seats.values())

    def legions_at(self, land: int) -> list[Legion]:
        return [legion for legion in self.legions.values() if legion.land == land]

    def partners(self, seat: str) -> tuple[str, ...]:
        return tuple(other for team in self.teams if seat in team for other in team if other != seat)

    def engagements(self) -> dict[int, tuple[Legion, Legion]]:
        """The attacking and the defending legion of each land that two seats share."""
        return {
            attacker.land: (attacker, defender)
            for attacker in self.legions.values()
            if attacker.side
            for defender in self.legions_at(attacker.land)
            if defender.seat != attacker.seat
        }

    def change_seat(self, name: str, /, **changes: Any) -> None:
        self.seats[name] = replace(self.seats[name], **changes)

    def change_legion(self, marker: str, /, **changes: Any) -> None:
        self.legions[marker] = replace(self.legions[marker], **changes)

    def change_engagement(self, **changes: Any) -> None:
        self.engagement = replace(self.engaged, **changes)

    def change_battle(self, **changes: Any) -> None:
        self.battle = replace(self.fight, **changes)

    def change_piece(self, piece: Piece, /, **changes: Any) -> None:
        pieces = list(self.fight.pieces)
        pieces[pieces.index(piece)] = replace(piece, **changes)
        self.change_battle(pieces=tuple(pieces))

    def add_piece(self, piece: Piece) -> None:
        self.change_battle(pieces=(*self.fight.pieces, piece))

    def remove_piece(self, piece: Piece) -> None:
        pieces = list(self.fight.pieces)
        pieces.remove(piece)
        self.change_battle(pieces=tuple(pieces))

    def join(self, marker: str, name: str) -> None:
        self.change_legion(marker, height=self.legions[marker].height + 1)
        if marker in self.contents:
            self.contents[marker] = tuple(sorted((*self.contents[marker], name)))

    def leave(self, marker: str, name: str) -> None:
        self.change_legion(marker, height=self.legions[marker].height - 1)
        if marker in self.contents:
            rest = list(self.contents[marker])
            rest.remove(name)
            self.contents[marker] = tuple(rest)

    def place_marker(self, legion: Legion) -> None:
        self.legions[legion.marker] = legion
        free = self.seats[legion.seat].markers
        self.change_seat(legion.seat, markers=tuple(m for m in free if m != legion.marker))

    def lift_marker(self, marker: str) -> Legion:
        legion = self.legions.pop(marker)
        self.contents.pop(marker, None)
        self.change_seat(legion.seat, markers=tuple(sorted((*self.seats[legion.seat].markers, marker))))
        return legion
