"""Which round follows which, and who has earned a seat in it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from adjudicator.archive.standings import POINTS
from adjudicator.judge.events import ranking, seating
from adjudicator.store.events import EventPlan, Result, Round, Stage, Table

_KNOCKOUT_TITLES = {1: "final", 2: "semifinals", 4: "quarterfinals"}


@dataclass(frozen=True)
class Schedule:
    plan: EventPlan
    seed: str
    seeding: tuple[int, ...]
    rounds: tuple[Round, ...]

    def up_to(self, index: int) -> "Schedule":
        return replace(self, rounds=self.rounds[:index])

    @property
    def heats(self) -> list[Round]:
        return [x for x in self.rounds if x.stage == "heat"]

    @property
    def heats_are_over(self) -> bool:
        return len(self.heats) == self.plan.rounds and all(map(is_over, self.heats))

    def title(self, index: int) -> str:
        each = self.rounds[index]
        if each.stage == "knockout":
            return _KNOCKOUT_TITLES.get(len(each.tables), f"round {index + 1}")
        titles = {"heat": f"heat {index + 1}", "semifinal": "semifinals", "ladder": "challenges"}
        return titles.get(each.stage, each.stage)

    def order(self) -> list[int]:
        """All entries, the best first."""
        if self.plan.format == "ladder":
            return ranking.ladder(self.seeding, [table for x in self.rounds for table in x.tables])
        if self.plan.format == "knockout":
            survived = ranking.rounds_survived(self.seeding, self.rounds, self.seed)
            return sorted(self.seeding, key=lambda entry: -survived[entry])
        order = ranking.by_heats(self.seeding, self.heats, self.seed if self.heats_are_over else None)
        for playoff in self.rounds[len(self.heats) :]:
            order = ranking.after_playoff(order, playoff)
        return order

    def next_round(self, withdrawn: Collection[int]) -> Round | None:
        """The round after these, which have to be over. None if that was all."""
        plan, last = self.plan, self.rounds[-1] if self.rounds else None
        active = [entry for entry in self.order() if entry not in withdrawn]
        if plan.format == "ladder":
            return None if last else Round("ladder", ())
        if plan.format == "knockout":
            if not last:
                return _round("knockout", seating.bracket(active), withdrawn)
            winners = [ranking.knockout_winner(x, self.seed, len(self.rounds)) for x in last.tables]
            paired = seating.pairs([None if x in withdrawn else x for x in winners])
            return _round("knockout", paired, withdrawn) if len(winners) > 1 else None
        if len(self.rounds) < plan.rounds:
            earlier = [table.entries for x in self.rounds for table in x.tables if table.counts]
            return (
                _round("heat", seating.heat(active, plan.table, earlier), withdrawn) if active[1:] else None
            )
        assert last
        field = active[: {"heat": plan.advance, "semifinal": plan.table}.get(last.stage, 0)]
        tables = seating.snake(field, plan.table) if field[1:] else []
        return _round("semifinal" if tables[1:] else "final", tables, withdrawn) if tables else None

    def without(self, entry: int, withdrawn: Collection[int]) -> Round | None:
        """The last round, which has not begun, after a withdrawal. None if it has to be seated afresh.

        In a knockout the opponent gets a bye. In a semifinal or final, the next in line gets the seat.
        """
        old, before = self.rounds[-1], self.up_to(-1)
        seats = [tuple(x for x in table.entries if x != entry) for table in old.tables]
        seated = {x for table in seats for x in table}
        reserve = [x for x in before.order() if x not in seated and x not in withdrawn][:1]
        if old.stage == "knockout":
            new, reserve = _with_seats(old, seats), []
        elif old.stage != "heat" and reserve:
            new = swapped(old, {entry: reserve[0]})
        else:
            return None
        qualified = tuple(sorted({*old.qualified, *reserve} - {entry}))
        # What the organiser has accepted stays accepted, and what they have yet to settle stays open.
        if all(map(is_over, before.rounds)) and not any(self.disputed()):
            qualified = now.qualified if (now := before.next_round(withdrawn)) else qualified
        return replace(new, qualified=qualified, left_out=tuple(sorted(withdrawn)))

    def disputed(self) -> Iterator[tuple[int, Round]]:
        """The rounds for which others have qualified than when they were seated, each as it would be now."""
        for index, each in enumerate(self.rounds):
            if index and each.stage != "heat" and all(map(is_over, self.rounds[:index])):
                now = self.up_to(index).next_round(each.left_out)
                if now and now.qualified != each.qualified:
                    yield index, now


def the(title: str) -> str:
    """A round's title in a sentence: "heat 2", but "the final"."""
    return title if title[-1].isdigit() else f"the {title}"


def is_over(each: Round) -> bool:
    """A void game that was to send somebody on has to be settled by the organiser first."""
    settled = ("over", "void") if each.stage in ("heat", "ladder") else ("over",)
    return each.begun and all(table.state in settled for table in each.tables)


def new_table(entries: tuple[int, ...]) -> Table:
    """A bye is over at once, and counts as a win."""
    if entries[1:]:
        return Table(entries)
    return Table(entries, "over", results=tuple(Result(x, 1, True, POINTS[0]) for x in entries))


def swapped(each: Round, places: dict[int, int]) -> Round:
    """With each key's seat given to its value. A table that this leaves alone keeps its game."""
    seats = [tuple(places.get(x, x) for x in table.entries) for table in each.tables]
    return _with_seats(each, seats)


def reseated(old: Round, now: Round) -> Round:
    """The round for those who qualify now. As many tables as possible stay as they are."""
    seated = [x for table in old.tables for x in table.entries]
    leaving, coming = sorted({*seated} - {*now.qualified}), sorted({*now.qualified} - {*seated})
    old = replace(old, qualified=now.qualified)
    if old.stage != "knockout" and len(leaving) == len(coming):
        return swapped(old, dict(zip(leaving, coming, strict=True)))
    return _with_seats(replace(old, stage=now.stage), [table.entries for table in now.tables])


def _with_seats(each: Round, seats: Sequence[tuple[int, ...]]) -> Round:
    kept = {frozenset(table.entries): table for table in each.tables}
    return replace(each, tables=tuple(kept.get(frozenset(x)) or new_table(x) for x in seats))


def _round(stage: Stage, seats: seating.Seating, withdrawn: Collection[int]) -> Round:
    qualified = tuple(sorted(entry for table in seats for entry in table))
    return Round(stage, tuple(map(new_table, seats)), tuple(sorted(withdrawn)), qualified)
