"""Works out all that the replay page shows, as steps that each hold what changed since the one before."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from adjudicator.archive.record import Happening
from adjudicator.fog import Told, View
from adjudicator.fog.deduction import Ledger
from adjudicator.fog.witness import may_know
from adjudicator.log import Ruling
from adjudicator.reports.telling import sentence
from adjudicator.rules import Position
from adjudicator.rules import events as e

ALL, PUBLIC = "all", "public"
"""The views that are not a seat's."""

Facts = dict[str, Any]
"""What is drawn at one moment. A key's first letter says what kind of thing it is: see board/facts.js."""

_PHASES = {"split": "splits", "move": "moves", "engage": "engagements", "muster": "musters"}
_STAGES = {"maneuver": "maneuvers", "strike": "strikes", "strike_back": "strikes back"}


@dataclass
class Step:
    """A public event with the secret ones that follow it, or a ruling."""

    log: int
    kind: str
    follows: int
    """The step before it in its line of play."""
    lines: list[tuple[str, tuple[str, ...] | None]] = field(default_factory=list)
    """Each with the seats that may read it, or None for everybody."""
    changes: Facts = field(default_factory=dict)
    focus: tuple[int | str, ...] = ()
    """The lands or hexes that it is about, from and to."""
    ruling: int = 0
    outlasts: bool = False
    """It is a ruling that no rewind takes back, such as a new player or more time."""


@dataclass(frozen=True)
class Standing:
    """The seats' scores and the values of their armies after a turn."""

    turn: int
    step: int
    scores: list[int]
    values: list[int | None]


@dataclass
class _Onlooker:
    name: str
    view: View
    ledger: Ledger | None
    _noted: tuple[object, ...] = ()
    _known: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def see(self, event: e.Event) -> None:
        if self.name == ALL or may_know(self.view.seat, event):
            event.apply(self.view)
            if self.ledger:
                self.ledger.observe(event, self.view.rules)

    def known(self) -> dict[str, tuple[str, ...]]:
        """The characters that it is sure of in each legion: the same object for as long as they hold."""
        notes = self.ledger and self.ledger.families, self.view.contents
        if notes != self._noted:
            self._noted = notes[0], dict(self.view.contents)
            self._known = self.ledger.knowledge(self.view).certain if self.ledger else dict(notes[1])
        return self._known

    def copy(self) -> "_Onlooker":
        return replace(self, view=self.view.copy(), ledger=self.ledger and self.ledger.copy())


class Film:
    """A game's steps as each of some views saw them. The first view knows all that the others do."""

    def __init__(
        self, happenings: Sequence[Happening], views: Sequence[str], deduction: bool, since: int = 0
    ) -> None:
        """No position is worked out before the log number `since`."""
        self._since = since
        self.steps: list[Step] = []
        self.standings: tuple[Standing, ...] = ()
        self.armies: dict[tuple[str, ...], int] = {}
        """Numbers each set of characters that is ever known to be in a legion."""
        self.terrains: set[str] = set()
        self._onlookers = [
            _Onlooker(
                name,
                View(seat=None if name in (ALL, PUBLIC) else name),
                Ledger() if deduction and name != ALL else None,
            )
            for name in views
        ]
        self._facts: Facts = {}
        self._known: tuple[object, ...] = ()
        self._contents: Facts = {}
        self._unshot = False
        self._follow(happenings)

    @property
    def position(self) -> View:
        return self._onlookers[0].view

    def abandoned(self) -> set[int]:
        """The steps of rewound play, with the rulings that were a part of it."""
        rest, step = set(range(len(self.steps))), len(self.steps) - 1
        while step >= 0:
            rest.discard(step)
            if self.steps[step].kind == "rewind":
                rest.discard(step - 1)  # its ruling
            step = self.steps[step].follows
        return {step for step in rest if not self.steps[step].outlasts}

    def army_words(self) -> list[tuple[str, int]]:
        return [(self.position.rules.listing(names), len(names)) for names in self.armies]

    def _follow(self, happenings: Sequence[Happening]) -> None:
        wanted = {happening.resumes for happening in happenings}
        kept: dict[int, tuple[int, list[_Onlooker], tuple[Standing, ...]]] = {}
        for count, happening in enumerate(happenings, 1):
            follows = len(self.steps) - 1
            if not isinstance(happening.event, e.Secret):
                self._shoot()
            if happening.resumes is not None:
                follows, onlookers, self.standings = kept[happening.resumes]
                self._onlookers = [onlooker.copy() for onlooker in onlookers]
            if happening.ruling:
                self._rule(happening.ruling, follows, outlasts=not happening.in_play)
            elif happening.event:
                self._play(happening.log, happening.event, follows)
            if count in wanted:
                kept[count] = len(self.steps) - 1, [x.copy() for x in self._onlookers], self.standings
        self._unshot = True
        self._shoot(last=True)
        self._take_stock(self.position.turn)

    def _rule(self, ruling: Ruling, follows: int, outlasts: bool) -> None:
        step = Step(ruling.log, "ruling", follows, ruling=ruling.number, outlasts=outlasts)
        step.lines.append(
            (sentence(replace(ruling, detail="", seat=""), None, self.position.rules) or "", None)
        )
        if ruling.detail:
            step.lines.append((f"Told to {ruling.seat} alone: {ruling.detail}", (ruling.seat,)))
        self.steps.append(step)
        self._unshot = True

    def _play(self, log: int, event: e.Event, follows: int) -> None:
        """An event that has no sentence shows in the next step, so that the slain are seen before they go."""
        if isinstance(event, e.TurnBegan) and event.turn > self.position.turn:
            self._take_stock(event.turn - 1)
        if isinstance(event, e.BattleBegan):
            self.terrains.add(event.terrain)
        for onlooker in self._onlookers:
            onlooker.see(event)
        words, kind = sentence(Told(log, event), None, self.position.rules) or "", _kind(event)
        if isinstance(event, e.Public) and (words or kind):
            self.steps.append(Step(log, kind, follows, focus=_focus(event)))
            self._unshot = True
        if words:
            self.steps[-1].lines.append((words, event.to if isinstance(event, e.Secret) else None))
            self._unshot = True

    def _take_stock(self, turn: int) -> None:
        p, viewer = self.position, self._onlookers[0].name
        values = [_army_value(p, seat) if viewer in (ALL, seat) else None for seat in p.seats]
        scores = [seat.score for seat in p.seats.values()]
        self.standings += (Standing(turn, len(self.steps) - 1, scores, values),)

    def _shoot(self, last: bool = False) -> None:
        """Notes in the last step how the position has changed."""
        if not self._unshot or (self.steps[-1].log < self._since and not last):
            return
        before, now = self._facts, dict(facts_of(self.position)) | self._legion_contents()
        changes = self.steps[-1].changes
        changes |= {key: value for key, value in now.items() if before.get(key) != value}
        changes |= dict.fromkeys(key for key in before if key not in now)
        self._facts, self._unshot = now, False

    def _legion_contents(self) -> Facts:
        known = [onlooker.known() for onlooker in self._onlookers]
        markers = list(self.position.legions)
        if (markers, known) != self._known:
            self._known, armies = (markers, known), self.armies
            self._contents = {
                f"k{marker}": [armies.setdefault(each.get(marker, ()), len(armies)) for each in known]
                for marker in markers
            }
        return self._contents


def _army_value(p: Position, seat: str) -> int:
    return sum(
        p.rules.value_of(p.contents[legion.marker], p.seats[seat].score) for legion in p.legions_of(seat)
    )


def facts_of(p: Position) -> Iterable[tuple[str, Any]]:
    yield "t", p.turn
    yield "m", p.mover
    yield "f", "" if p.result else _PHASES[p.phase] + (f", roll {p.roll}" if p.phase == "move" else "")
    for seat in p.seats.values():
        yield f"s{seat.name}", (seat.score, seat.out)
    for legion in p.legions.values():
        yield f"l{legion.marker}", (legion.seat, legion.land, legion.height)
    if not (battle := p.battle):
        return
    seats, legions = p.engaged.seats, p.engaged.legions
    sides = {side: (seats[side], legions[side]) for side in seats}
    land = str(p.rules.lands[p.engaged.land])
    yield "b", {"land": land, "terrain": battle.terrain, "entry": battle.entry, **sides}
    yield "r", f"round {battle.round}, {seats[battle.acting]} {_STAGES[battle.stage]}"
    for index, x in enumerate(battle.pieces):
        strength = f"{x.power}-{p.rules.characters[x.name].skill}"
        yield f"p{index}", (x.side[0], x.name, strength, x.hex, x.hits, int(x.slain))


def _kind(event: e.Event) -> str:
    kinds = {e.TurnBegan: "turn", e.BattleBegan: "battle", e.Rewound: "rewind", e.GameEnded: "end"}
    return "start" if isinstance(event, e.GameBegan) else kinds.get(type(event), "")


def _focus(event: e.Event) -> tuple[int | str, ...]:
    match event:
        case e.Moved():
            return event.origin, event.land
        case (
            e.Engaged() | e.Resolved() | e.Mustered() | e.LegionPlaced() | e.LegionCreated() | e.BattleBegan()
        ):
            return (event.land,)
        case e.Stepped() | e.PiecePlaced():
            return (event.origin, event.hex) if event.origin else (event.hex,)
        case e.Struck():
            return event.hex, event.target
        case e.Carried():
            return (event.target,)
        case e.Drifted() | e.HitsSet() | e.PieceSlain():
            return (event.hex,)
    return ()
