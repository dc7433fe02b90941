"""How often a game stands still for a person, and how much mail its players write, against its par."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from adjudicator import log
from adjudicator.demo.players import HABITS
from adjudicator.demo.scribe import Scribe
from adjudicator.orders import play as o
from adjudicator.orders.ahead import IfRoll, Plan
from adjudicator.reports.model import Letter, Report
from adjudicator.reports.reporter import Reporter
from adjudicator.rules import actions as a
from adjudicator.rules.events import Engaged, Event, ManeuverBegan, TurnBegan
from adjudicator.rules.lookahead import after, at_next_turn, imagine
from adjudicator.store.games import game_named, log_texts
from tests.support.club import Club, address_of


def plan(scribe: Scribe, for_each_roll: bool) -> list[str]:
    """The splits and roll of the turn that waits to start, or else the next; perhaps the moves too."""
    assert scribe.view.seat
    game = imagine(scribe.view)
    opening = list(scribe.steps(game if game.question else at_next_turn(game, scribe.view.seat), 1))
    orders: list[o.TurnOrder | IfRoll] = [x for x, _ in opening if isinstance(x, o.TurnOrder)]
    for roll in range(1, 7) if for_each_roll else ():
        rolled = after(opening[-1][1], a.Roll(scribe.view.seat), roll)
        rolled.mulliganed = True
        orders += [IfRoll((roll,), x) for x, _ in scribe.steps(rolled, roll) if isinstance(x, o.TurnOrder)]
    return str(Plan(tuple(orders))).splitlines()


@dataclass(frozen=True)
class Style:
    """How the players of a game order."""

    habits: tuple[str, ...] = ()
    plans: Literal["none", "split and roll", "whole turn"] = "none"


STYLES = {
    "_plain": Style(),
    "_habits": Style(HABITS),
    "": Style(HABITS, "split and roll"),
    "_with_plans": Style((*HABITS, "auto flee all over 2x"), "whole turn"),
    "_with_auto_battle": Style((*HABITS, "auto flee all over 2x", "auto battle over 2x"), "whole turn"),
}
"""By the ending of their keys."""


def measure(folder: Path, games: int) -> dict[str, float]:
    totals = {ending: Counter[str]() for ending in STYLES}
    # Nothing is timed here, so the games can share the machine.
    with ProcessPoolExecutor() as pool:
        plays = [(x, pool.submit(_play, folder, x, seed)) for x in STYLES for seed in range(games)]
    for ending, play in plays:
        totals[ending] += play.result()
    counts = ("waits", "mails", "handovers")
    return {f"{x}_vs_par{ending}": sums[x] / sums["par"] for ending, sums in totals.items() for x in counts}


def _play(folder: Path, ending: str, seed: int) -> Counter[str]:
    return _Table(folder / f"waits{ending}-{seed}", seed, STYLES[ending]).play()


class Unread(Reporter):
    """Scripted players read their seat's view, so the time to word their reports can be saved."""

    def report(self, report: Report) -> Letter:
        return Letter("", "")


class _Table:
    """Four scripted players, and the counts of their game."""

    def __init__(self, folder: Path, seed: int, style: Style) -> None:
        self.club, self.style = Club(folder, "answers_per_hour = 100000", reporter=Unread()), style
        self.game = self.club.start(players=4, seed=seed)
        self.counts = Counter[str]()
        self._planned: set[str] = set()
        self._entries_read = self._mails_read = 0

    def play(self) -> Counter[str]:
        awaited = None
        while question := self.game.state.question:
            if self.style.plans != "none":
                self._plan_ahead()
            self.counts["waits"] += 1
            self.counts["handovers"] += awaited not in (None, question.seat)
            awaited = question.seat
            self._answer(question.seat, question.kind)
        return self.counts

    def _plan_ahead(self) -> None:
        """These mails are no waits, since another seat is being asked."""
        state = self.game.state
        busy = {
            state.question.seat,
            state.mover,
            *(state.engagement.seats.values() if state.engagement else ()),
        }
        # Only a seat that has just had mail thinks of planning.
        written_to = {mail.to for mail in self.club.sent[self._mails_read :]}
        for seat in state.seats.values():
            if not seat.out and seat.name not in busy | self._planned and address_of(seat.name) in written_to:
                scribe = self.game.scripted(seat.name, self.style.habits).scribe()
                self._write(seat.name, plan(scribe, self.style.plans == "whole turn"))
                self._planned.add(seat.name)
        self._mails_read = len(self.club.sent)

    def _answer(self, seat: str, kind: str) -> None:
        player, played = self.game.scripted(seat, self.style.habits), self.game.log
        # A plan for a turn that is waiting runs at once, and saves being asked again after the roll.
        starting = kind == "split" and played.game.turn > 1 and not played.steps
        planning = starting and self.style.plans == "whole turn"
        self._write(seat, plan(player.scribe(), True) if planning else player.orders())

    def _write(self, seat: str, orders: list[str]) -> None:
        self.game.write(seat, "\n".join(orders))
        self.counts["mails"] += 1
        for event in self._new_events():
            self.counts["par"] += isinstance(event, TurnBegan | Engaged | ManeuverBegan)
            # A plan is used up by its turn, and an attack stops it.
            if isinstance(event, TurnBegan | Engaged):
                self._planned.discard(event.defender if isinstance(event, Engaged) else event.seat)

    def _new_events(self) -> list[Event]:
        with self.club.database.reading() as session:
            texts = log_texts(session, game_named(session, self.game.name).id, self._entries_read)
        self._entries_read += len(texts)
        return [event for text in texts for event in log.load(text).events]
