"""A game's log so far: the position that it leads to, each seat's view of that, and the new entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from adjudicator import log
from adjudicator.fog import View, Witness
from adjudicator.log import Entry, Source
from adjudicator.rules import Game, replay
from adjudicator.rules.events import GameBegan

PUBLIC = ""


@dataclass(frozen=True)
class Settled:
    """The game and everybody's view of it after an entry that cannot be undone."""

    entry: int = -1
    game: Game = field(default_factory=Game)
    witnesses: dict[str, Witness] = field(default_factory=dict)

    def after(self, entries: Iterable[Entry]) -> "Settled":
        number, game = self.entry, self.game.copy()
        witnesses = {seat: witness.copy() for seat, witness in self.witnesses.items()}
        for entry in entries:
            number = entry.number
            for event in entry.events:
                event.apply(game)
                if isinstance(event, GameBegan):
                    witnesses = {seat: Witness.of(seat or None) for seat in (PUBLIC, *game.seats)}
            for witness in witnesses.values():
                witness.follow(entry)
        return Settled(number, game, witnesses)


@dataclass(frozen=True)
class GameLog:
    settled: Settled = field(default_factory=Settled)
    steps: tuple[Entry, ...] = ()
    """The entries after `settled`. The seat that is being asked can still undo them."""
    game: Game = field(default_factory=Game)
    recent: tuple[Entry, ...] = ()
    """Every entry from the snapshot's on, including those that were undone or rewound."""
    head_hash: str = ""
    unsaved: tuple[tuple[Entry, str], ...] = ()
    snapshot: int = -1
    """The number of the entry after which the stored snapshot was taken."""
    _witnesses: dict[str, Witness] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def resumed(cls, start: Settled, texts: Sequence[str]) -> Self:
        """`texts` are the stored entries, beginning with the last entry that `start` includes."""
        entries = tuple(map(log.load, texts))
        line = [x for x in log.line_of_play(entries) if x.number > start.entry and x.events]
        final = max((index + 1 for index, entry in enumerate(line) if entry.is_final), default=0)
        settled, steps = start.after(line[:final]) if final else start, tuple(line[final:])
        return cls(
            settled, steps, _game_after(settled, steps), entries, log.digest(texts[-1]), (), start.entry
        )

    @property
    def head(self) -> Entry | None:
        return self.recent[-1] if self.recent else None

    @property
    def new_entries(self) -> list[Entry]:
        return [entry for entry, _ in self.unsaved]

    @property
    def head_log(self) -> int:
        """The last log number, counting the steps that others have not seen."""
        return self.head.log_after if self.head else 0

    def witness(self, seat: str = PUBLIC) -> Witness:
        if not self.steps:
            return self.settled.witnesses[seat]
        if seat not in self._witnesses:
            witness = self._witnesses[seat] = self.settled.witnesses[seat].copy()
            for step in self.steps:
                witness.follow(step)
        return self._witnesses[seat]

    def view(self, seat: str = PUBLIC) -> View:
        return self.witness(seat).view

    def add(self, at: datetime, source: Source, **fields: Any) -> "GameLog":
        """The log with one more entry, which goes on from the present position."""
        entry = self._next(at, source, **fields)
        if not entry.events:
            return self._with(entry)
        game = replay(entry.events, self.game)
        if entry.is_final:
            return self._with(entry, settled=self.settled.after([*self.steps, entry]), steps=(), game=game)
        return self._with(entry, steps=(*self.steps, entry), game=game)

    def undo(self, at: datetime, source: Source, keep: int = 0) -> "GameLog":
        """The log with its steps taken back, apart from the first `keep`."""
        if keep >= len(self.steps):
            return self
        first, kept = self.steps[keep], self.steps[:keep]
        entry = replace(self._next(at, source, resumes=first.number - 1), log=first.log)
        return self._with(entry, steps=kept, game=_game_after(self.settled, kept))

    def rewind(self, at: datetime, earlier: Sequence[Entry], **fields: Any) -> "GameLog":
        """The log rewound to the last entry of `earlier`, which holds the entries from the game's start."""
        entry = self._next(at, "gm", resumes=earlier[-1].number, **fields)
        settled = Settled().after([*log.line_of_play(earlier), entry])
        return self._with(entry, settled=settled, steps=(), game=settled.game)

    def _next(self, at: datetime, source: Source, **fields: Any) -> Entry:
        number = self.head.number + 1 if self.head else 0
        return Entry(number, at, self.head_hash, self.head_log, source, **fields)

    def _with(self, entry: Entry, **changes: Any) -> "GameLog":
        text = log.dump(entry)
        recent, unsaved = (*self.recent, entry), (*self.unsaved, (entry, text))
        return replace(self, recent=recent, head_hash=log.digest(text), unsaved=unsaved, **changes)


def _game_after(settled: Settled, steps: Iterable[Entry]) -> Game:
    return replay((event for step in steps for event in step.events), settled.game)
