"""Works out all that the replay page shows, as steps that each hold what changed since the one before."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from adjudicator.archive.facts import Facts, facts_of, merge_patch
from adjudicator.archive.record import Happening
from adjudicator.drawing.motions import Motion, motion_of
from adjudicator.fog import NumberedEvent, View, Witness
from adjudicator.fog.deduction import Ledger
from adjudicator.fog.witness import may_know
from adjudicator.log import Ruling
from adjudicator.reports.telling import sentence
from adjudicator.reports.wording import join
from adjudicator.rules import Position
from adjudicator.rules import events as e
from adjudicator.rules.ruleset import RuleSet

ALL, PUBLIC = "all", "public"
"""The views that are not a seat's."""


@dataclass(frozen=True)
class StoryLine:
    text: str
    seats: tuple[str, ...] | None = None
    """The seats that may read it, or None for everybody."""


@dataclass
class Step:
    """A public event with the secret ones that follow it, or a ruling."""

    log: int
    lines: list[StoryLine]
    changes: dict[str, Any]
    """A merge patch to the `Facts` of the step before."""
    follows: Annotated[int, Field(exclude=True)]
    """The index of the step before this one in its line of play."""
    kind: str = ""
    focus: tuple[int | str, ...] = ()
    """The lands or hexes that it is about, from and to."""
    motion: Motion | None = None
    dice: tuple[int, ...] = ()
    needs: int = 0
    """What each of a strike's dice had to show."""
    ruling: int = 0
    abandoned: bool = False
    """Whether a later rewind took the step back."""
    permanent: Annotated[bool, Field(exclude=True)] = False
    """Whether the step is a ruling that no rewind takes back, such as a new player or more time."""


@dataclass(frozen=True)
class Totals:
    """The seats' scores and the values of their armies after a turn."""

    turn: int
    step: int
    scores: list[int]
    values: list[int | None]


@dataclass
class _Viewer:
    name: str
    view: View
    ledger: Ledger | None
    _basis: tuple[object, ...] = ()
    _holds: dict[str, str] = field(default_factory=dict)

    def see(self, event: e.Event) -> None:
        if self.name == ALL or may_know(self.view.seat, event):
            event.apply(self.view)
            if self.ledger:
                self.ledger.observe(event, self.view.rules)

    def holds(self) -> dict[str, str]:
        """What each legion is known to hold. Deduction is slow, so it is redone only after a change."""
        view, heights = self.view, {x.marker: x.height for x in self.view.legions.values()}
        if (basis := (self.ledger and self.ledger.families, dict(view.contents), heights)) != self._basis:
            known = self.ledger.knowledge(view).certain if self.ledger else view.contents
            self._holds = {x: _in_words(view.rules, known.get(x, ()), n) for x, n in heights.items()}
            self._basis = basis
        return self._holds

    def copy(self) -> "_Viewer":
        return replace(self, view=self.view.copy(), ledger=self.ledger and self.ledger.copy())


class Film:
    """A game's steps as each of `views` saw them. The first view must know all that the others know."""

    def __init__(
        self,
        happenings: Sequence[Happening],
        views: Sequence[str],
        deduction: bool,
        since: int = 0,
        start: Witness | None = None,
    ) -> None:
        """The first position that is worked out is the one at the log number `since`.

        `start` is what the only viewer knew before the happenings, if they are not the whole game.
        """
        self._since = since
        self.steps: list[Step] = []
        self.totals: tuple[Totals, ...] = ()
        self.terrains: set[str] = set()
        self._viewers: list[_Viewer] = []
        for name in views:
            view = View(seat=None if name in (ALL, PUBLIC) else name)
            self._viewers.append(_Viewer(name, view, Ledger() if deduction and name != ALL else None))
        if start:
            self._viewers = [_Viewer(views[0], start.view, start.ledger if deduction else None).copy()]
            self.steps.append(Step(start.view.log, [], {}, -1))
            for event in start.unseen:
                self._viewers[0].see(event)
        self._facts: Facts | None = None
        self._before: Facts | None = None
        self._changed = False
        self._follow(happenings)
        self._mark_abandoned()

    @property
    def position(self) -> View:
        return self._viewers[0].view

    def _mark_abandoned(self) -> None:
        """Marks the steps of rewound play, and the rulings that were a part of that play."""
        rest, step = set(range(len(self.steps))), len(self.steps) - 1
        while step >= 0:
            rest.discard(step)
            if self.steps[step].kind == "rewind":
                rest.discard(step - 1)  # its ruling
            step = self.steps[step].follows
        for step in rest:
            self.steps[step].abandoned = not self.steps[step].permanent

    def _follow(self, happenings: Sequence[Happening]) -> None:
        wanted = {happening.resumes for happening in happenings}
        kept: dict[int, tuple[int, list[_Viewer], tuple[Totals, ...]]] = {}
        for count, happening in enumerate(happenings, 1):
            follows = len(self.steps) - 1
            if not isinstance(happening.event, e.Secret) and happening.log > self._since:
                self._note_changes()
            if happening.resumes is not None:
                follows, viewers, self.totals = kept[happening.resumes]
                self._viewers = [viewer.copy() for viewer in viewers]
            if happening.ruling:
                self._rule(happening.ruling, follows, permanent=not happening.in_play)
            elif happening.event:
                self._play(happening.log, happening.event, follows)
            if count in wanted:
                kept[count] = len(self.steps) - 1, [x.copy() for x in self._viewers], self.totals
        self._note_changes(last=True)
        self._add_totals(self.position.turn)

    def _rule(self, ruling: Ruling, follows: int, permanent: bool) -> None:
        step = Step(ruling.log, [], {}, follows, "ruling", ruling=ruling.number, permanent=permanent)
        public_part = replace(ruling, detail="", seat="")
        step.lines.append(StoryLine(sentence(public_part, None, self.position.rules) or ""))
        if ruling.detail:
            step.lines.append(StoryLine(f"Told to {ruling.seat} alone: {ruling.detail}", (ruling.seat,)))
        self.steps.append(step)
        self._changed = True

    def _play(self, log: int, event: e.Event, follows: int) -> None:
        """An event with no sentence shows only in the next step, so a slain piece is seen before it goes."""
        if isinstance(event, e.TurnBegan) and event.turn > self.position.turn:
            self._add_totals(event.turn - 1)
        if isinstance(event, e.BattleBegan):
            self.terrains.add(event.terrain)
        for viewer in self._viewers:
            viewer.see(event)
        words, kind = sentence(NumberedEvent(log, event), None, self.position.rules) or "", _kind(event)
        if isinstance(event, e.Public) and (words or kind):
            motion = motion_of(event, self.position.rules, self.position.roll)
            self.steps.append(Step(log, [], {}, follows, kind, _focus(event), motion))
            if isinstance(event, e.Struck):
                self.steps[-1].dice, self.steps[-1].needs = event.rolls, event.number
            self._changed = True
        if words:
            self.steps[-1].lines.append(StoryLine(words, event.to if isinstance(event, e.Secret) else None))
            self._changed = True

    def _add_totals(self, turn: int) -> None:
        p, viewer = self.position, self._viewers[0].name
        values = [_army_value(p, seat) if viewer in (ALL, seat) else None for seat in p.seats]
        scores = [seat.score for seat in p.seats.values()]
        self.totals += (Totals(turn, len(self.steps) - 1, scores, values),)

    def _note_changes(self, last: bool = False) -> None:
        """Notes in the last step how the position has changed."""
        if not (last or self._changed):
            return
        holds = {viewer.name: viewer.holds() for viewer in self._viewers}
        now = facts_of(self.position, holds, self.position.battle)
        if not self.steps[-1].changes:  # a step is noted again if a later secret event adds to it
            self._before = self._facts
        self.steps[-1].changes = merge_patch(self._before, now)
        self._facts, self._changed = now, False


@lru_cache(maxsize=4096)
def _in_words(rules: RuleSet, known: tuple[str, ...], height: int) -> str:
    unknown = f"{height - len(known)} unknown" * (height > len(known))
    return join(", ", rules.listing(known), unknown) or "nobody"


def _army_value(p: Position, seat: str) -> int:
    names = (name for legion in p.legions_of(seat) for name in p.contents[legion.marker])
    return p.rules.value_of(names, p.seats[seat].score)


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
