"""The order of an event's entries, from the results of its rounds."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from adjudicator.store.events import Result, Round, Table


@dataclass(frozen=True)
class Record:
    """An entry's results, added up."""

    entry: int
    wins: int = 0
    points: float = 0
    titans: int = 0
    opponents: float = 0
    """The mean, over its opponents, of their points for a game."""
    games: int = 0

    @property
    def merit(self) -> tuple[float, ...]:
        return self.wins, self.points, self.titans, self.opponents


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def die(seed: str, round_number: int, entry: int) -> str:
    """The higher wins. Anybody can check it with `printf %s SEED/ROUND/ENTRY | sha256sum`."""
    return hashlib.sha256(f"{seed}/{round_number}/{entry}".encode()).hexdigest()[:8]


def records(entries: Sequence[int], rounds: Sequence[Round]) -> dict[int, Record]:
    own: dict[int, list[Result]] = defaultdict(list)
    opponents: dict[int, list[int]] = defaultdict(list)
    for table in (table for each in rounds for table in each.tables if table.counts):
        for result in table.results:
            own[result.entry].append(result)
            opponents[result.entry] += [x.entry for x in table.results if x is not result]

    def record(entry: int) -> Record:
        theirs = [fmean(x.points for x in own[other]) for other in opponents[entry]]
        wins, points, titans = (sum(getattr(x, n) for x in own[entry]) for n in ("won", "points", "titans"))
        return Record(entry, wins, round(points, 2), titans, round(fmean(theirs or [0]), 2), len(own[entry]))

    return {entry: record(entry) for entry in entries}


def by_heats(entries: Sequence[int], heats: Sequence[Round], seed: str | None) -> list[int]:
    """The best first. Without a seed no die is thrown, and entries that are level keep their order."""
    found = records(entries, heats)
    return sorted(
        entries, key=lambda x: (found[x].merit, die(seed, len(heats), x) if seed else ""), reverse=True
    )


def after_playoff(order: Sequence[int], playoff: Round) -> list[int]:
    """Those in a semifinal or final come first, by their places in it and then by the order before it."""
    places = {x: (False, 1) for table in playoff.tables for x in table.entries}
    places |= {x.entry: (x.absent, x.place) for table in playoff.tables for x in table.results}
    return sorted(order, key=lambda x: (x not in places, places.get(x, (False, 0))))


def knockout_winner(table: Table, seed: str, round_number: int) -> int | None:
    """A shared result goes to the Titans slain, and then to the die. None if nobody came."""
    came = [x for x in table.results or [Result(x, 1) for x in table.entries] if not x.absent]
    best = max(came, key=lambda x: (-x.place, x.titans, die(seed, round_number, x.entry)), default=None)
    return best.entry if best else None


def rounds_survived(entries: Sequence[int], rounds: Sequence[Round], seed: str) -> dict[int, int]:
    """For a knockout. Whoever has a seat in a round has survived those before it."""
    survived = dict.fromkeys(entries, 0)
    for number, each in enumerate(rounds, 1):
        for table in each.tables:
            survived |= dict.fromkeys(table.entries, number - 1)
            if table.state == "over" and (winner := knockout_winner(table, seed, number)):
                survived[winner] = number
    return survived


def ladder(entries: Sequence[int], challenges: Sequence[Table]) -> list[int]:
    """A challenger who wins, or whose opponent does not come, takes that rung. Those between step down."""
    rungs = list(entries)
    for table in sorted((x for x in challenges if x.results), key=lambda x: (x.ended_at, x.game)):
        challenger, holder = (next(x for x in table.results if x.entry == n) for n in table.entries)
        is_won = challenger.won or (holder.absent and not challenger.absent)
        if is_won and (rung := rungs.index(holder.entry)) < rungs.index(challenger.entry):
            rungs.remove(challenger.entry)
            rungs.insert(rung, challenger.entry)
    return rungs


def as_absent(result: Result, entries_at_table: int) -> Result:
    return replace(result, place=entries_at_table, won=False, points=0, titans=0, absent=True)
