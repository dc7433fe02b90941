"""Finds the decisions that people made, each with what its seat knew at the time."""

from dataclasses import dataclass, field

from adjudicator.fog import Witness
from adjudicator.log import Entry
from adjudicator.review.model import ChoiceKind
from adjudicator.rules import Game
from adjudicator.rules import actions as a
from adjudicator.rules.events import GameBegan

_BY_A_PERSON = "order", "held", "plan", "standing"
_KINDS: dict[ChoiceKind, tuple[type[a.SeatAction], ...]] = {
    "split": (a.Split, a.Roll),
    "move": (a.Move, a.Teleport, a.EndMoves),
    "engagement": (a.Fight, a.Flee, a.Concede, a.Accept, a.Reject),
    "newcomer": (a.Summon, a.Reinforce, a.Decline),
    "maneuver": (a.Enter, a.Step, a.Abandon, a.EndManeuver),
    "muster": (a.Muster,),
}
_GOES_ON = a.Split, a.Move, a.Teleport, a.Enter, a.Step, a.Abandon


@dataclass
class Decision:
    """A seat's splits, its moves or its maneuver as a whole, or else a single answer."""

    seat: str
    kind: ChoiceKind
    witness: Witness
    """All that the seat knew before the first step. Nothing else of the game is kept."""
    entries: list[Entry] = field(default_factory=list)


class Decisions:
    """A decision is left out if the captain or the GM took a step of it. A correction restarts it."""

    def __init__(self) -> None:
        self.made: list[Decision] = []
        self._witnesses: dict[str, Witness] = {}
        self._open: Decision | None = None

    def follow(self, entry: Entry, game: Game) -> None:
        """`game` is the position before the entry."""
        if entry.action:
            self._note(entry, entry.action, game)
        for event in entry.events:
            if isinstance(event, GameBegan):
                self._witnesses = {seat.name: Witness.of(seat.name) for seat in event.seats}
        for witness in self._witnesses.values():
            witness.follow(entry)

    def _note(self, entry: Entry, action: a.Action, game: Game) -> None:
        decision, self._open = self._open, None
        kind = next((kind for kind, actions in _KINDS.items() if isinstance(action, actions)), None)
        if not (kind and game.question and isinstance(action, a.SeatAction)):
            return
        if action.seat != game.question.seat:
            return
        if not (decision and decision.kind == kind):
            decision = Decision(action.seat, kind, self._witnesses[action.seat].copy())
        decision.entries.append(entry)
        chosen = [x for x in decision.entries if x.source != "forced"]
        if isinstance(action, _GOES_ON):
            self._open = decision
        elif chosen and all(x.source in _BY_A_PERSON and not x.overruled for x in chosen):
            self.made.append(decision)
