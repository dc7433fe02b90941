"""One event, open for the length of one transaction: its row and its entrants."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from adjudicator.addresses import same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.events.schedule import Schedule
from adjudicator.judge.members import names
from adjudicator.judge.open_game import Context
from adjudicator.reports.wording import series
from adjudicator.store.events import Entrant, EventRow, Request, Round, Table, name_key
from adjudicator.store.games import GameRow
from adjudicator.store.people import Person


class OpenEvent:
    def __init__(self, context: Context, row: EventRow) -> None:
        self.context, self.session, self.now, self.row = context, context.session, context.now, row
        self.name, self.plan = row.name, row.plan
        own = Entrant.event_id == row.id
        self.entrants = list(self.session.exec(select(Entrant).where(own).order_by(col(Entrant.id))))
        self.people = {x.id: x for x in self.session.exec(select(Person).join(Entrant).where(own))}

    @property
    def organiser(self) -> str | None:
        return self.row.organiser or self.context.config.operator

    def is_run_by(self, address: str | None) -> bool:
        """None stands for the command line. The operator may do all that an organiser may."""
        in_charge = (self.row.organiser, self.context.config.operator)
        return address is None or any(same_mailbox(address, x or "") for x in in_charge)

    @property
    def is_over(self) -> bool:
        return self.row.status in ("finished", "ended")

    @property
    def today(self) -> date:
        return self.now.astimezone(ZoneInfo(self.row.options.timezone)).date()

    @property
    def entries(self) -> list[int]:
        return list(dict.fromkeys(x.entry for x in self.entrants if not x.awaits))

    @property
    def withdrawn(self) -> set[int]:
        return {x.entry for x in self.entrants if x.withdrawn}

    @property
    def active(self) -> list[int]:
        withdrawn = self.withdrawn
        return [entry for entry in self.entries if entry not in withdrawn]

    @property
    def entry_counts(self) -> tuple[int, int]:
        """How many the standings list, and how many of those are withdrawn. A ladder lists none who are."""
        return (
            (len(self.active), 0)
            if self.plan.format == "ladder"
            else (len(self.entries), len(self.withdrawn))
        )

    def of_entry(self, entry: int) -> list[Entrant]:
        return [x for x in self.entrants if x.entry == entry]

    def entrant_at(self, address: str | None) -> Entrant | None:
        """The latest, since somebody who returns to a ladder has a new entry."""
        theirs = (x for x in reversed(self.entrants) if address and same_mailbox(x.address or "", address))
        return next(theirs, None)

    def person_name(self, entrant: Entrant) -> str:
        return person.name if (person := self.people.get(entrant.person_id or 0)) else ""

    def words_of_others(self, address: str) -> set[str]:
        """The words in the other entrants' names, each as its `name_key`."""
        own = self.entrant_at(address)
        theirs = (self.person_name(x) for x in self.entrants if x is not own)
        return {name_key(word) for name in theirs for word in name.split() if word[1:]}

    def codes_of(self, entry: int) -> list[str]:
        return [self.people[x.person_id].code for x in self.of_entry(entry) if x.person_id]

    def called(self, entry: int, with_addresses: bool = False) -> str:
        """Only the organiser may be shown the address of somebody who has no name."""
        own = [self.person_name(x) or (with_addresses and x.address) for x in self.of_entry(entry)]
        if not any(own):
            return f"{'Pair' if own[1:] else 'Entrant'} {entry}"
        return " & ".join(name or "partner" for name in own)

    def list_of(self, entries: Iterable[int]) -> str:
        return series([self.called(entry) for entry in entries])

    def find(self, text: str, by_address: bool = True) -> int:
        """The entry that a number, a name, an address or one word of a name stands for."""
        text, latest_first = text.strip(' "#'), sorted(self.entrants, key=lambda x: x.withdrawn)
        number = text.lower().removeprefix("entrant").removeprefix("pair").removeprefix("no").strip(". ")
        if number in map(str, self.entries):
            return int(number)
        if by_address and (entrant := self.entrant_at(text.rpartition("<")[2].rstrip(">"))):
            return entrant.entry
        wanted, entered = names.outline(text), [x for x in latest_first if not x.awaits]
        for x in entered:
            if wanted and wanted in map(names.outline, (self.person_name(x), self.called(x.entry))):
                return x.entry
        alike = {x.person_id: x.entry for x in entered[::-1] if wanted in _words(self.person_name(x))}
        if len(fits := sorted({*alike.values()})) == 1:
            return fits[0]
        if fits:
            choices = " or ".join(f"{self.called(x)} (No. {x})" for x in fits)
            raise OperatorError(f"That could be {choices}. Give the number in place of the name.")
        raise OperatorError(f"{self.name} has no such entrant. `event show {self.name}` lists them.")

    @property
    def schedule(self) -> Schedule:
        return Schedule(self.plan, self.row.seed, self.row.seeding, self.row.rounds)

    @property
    def leader(self) -> int | None:
        """Whoever leaves a ladder gives up their rung. Other results stand, unless all were absences."""
        came = {x.entry for _, _, table in self.tables() for x in table.results if not x.absent}
        never_came = {x.entry for x in self.entrants if x.absent_from} - came
        gone = self.withdrawn if self.plan.format == "ladder" else never_came
        return next((entry for entry in self.schedule.order() if entry not in gone), None)

    @property
    def coming(self) -> Round | None:
        """The round that is seated and has not begun."""
        return next((x for x in self.row.rounds[-1:] if not x.begun), None)

    @property
    def open_requests(self) -> dict[int, Request]:
        """By number."""
        return {n: x for n, x in enumerate(self.row.requests, 1) if x.orders and self.now < x.until}

    def drop_requests(self, about_game: int | None = None) -> None:
        """Their places stay taken, so that an old letter's number never means a new request."""
        self.row.requests = tuple(
            replace(x, orders=(), text="") if about_game in (None, *x.games) else x for x in self.row.requests
        )

    def tables(self) -> Iterator[tuple[int, int, Table]]:
        """Each with the index of its round, and its index in that."""
        for index, each in enumerate(self.row.rounds):
            yield from ((index, at, table) for at, table in enumerate(each.tables))

    def game_at(self, table: Table) -> GameRow:
        return self.session.get_one(GameRow, table.game)

    def set_round(self, index: int, each: Round) -> None:
        rounds = list(self.row.rounds)
        rounds[index] = each
        self.row.rounds = tuple(rounds)

    def change_round(self, index: int, **changes: Any) -> None:
        self.set_round(index, replace(self.row.rounds[index], **changes))

    def set_table(self, index: int, at: int, table: Table) -> None:
        tables = self.row.rounds[index].tables
        self.change_round(index, tables=(*tables[:at], table, *tables[at + 1 :]))


def _words(name: str) -> set[str]:
    return set(filter(None, map(names.outline, name.split())))
