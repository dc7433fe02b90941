"""What can be seen of an event, for the mail, the command line and the pages. Nothing here changes a row."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from adjudicator.judge.events import ranking, seeds
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.events.schedule import Schedule, the
from adjudicator.judge.time.wording import in_short
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.events import Request, Result, Stage, Table

Row = tuple[float | str, ...]


@dataclass(frozen=True)
class Need:
    """Something that waits for the organiser."""

    event: str
    text: str
    commands: dict[str, str]
    """The orders that settle it, each with what it does."""


@dataclass(frozen=True)
class SeatView:
    entry: int
    name: str
    result: Result | None
    place: int | None
    """None unless it played a game that is over and counts."""
    remark: str
    """absent, forfeit or nothing."""


@dataclass(frozen=True)
class TableView:
    number: int
    game: str
    state: str
    """waiting, playing, over, void or bye."""
    seats: tuple[SeatView, ...]
    """By their places, once the game is over."""
    tie_break: str
    remark: str
    """Such as "in play"."""


@dataclass(frozen=True)
class RoundView:
    title: str
    begun: bool
    starts_at: datetime | None
    last_day: date | None
    tables: tuple[TableView, ...]
    zone: str


@dataclass(frozen=True)
class EventView:
    name: str
    format: str
    status: str
    """open, running, finished or ended."""
    about: str
    """Its format, clock and house rules, in words."""
    entries: int
    withdrawn: int
    """How many of those entries."""
    rounds: tuple[RoundView, ...]
    columns: tuple[str, ...]
    standings: tuple[Row, ...]
    winner: str
    commitment: str
    seed: str
    """Empty until the event is over."""
    ids: dict[int, str]
    """By entry, its people's ids for exports."""
    needs: tuple[Need, ...]
    """Empty unless the view is the organiser's."""
    requests: dict[int, Request]
    """By number, those that wait for consent."""


def view(event: OpenEvent, for_organiser: bool = False) -> EventView:
    """The organiser also sees what waits, the first round's seating, and nameless entrants' addresses."""
    row = event.row
    schedule = event.schedule
    if row.status == "open":
        unseated = Schedule(event.plan, row.seed, tuple(event.entries), ())
        schedule = seeds.first_round(event) if for_organiser else unseated
    called = {entry: event.called(entry, for_organiser) for entry in schedule.seeding}
    columns, standings = _standings(event, schedule, called)
    return EventView(
        row.name,
        event.plan.format,
        row.status,
        _about(event),
        *event.entry_counts,
        tuple(_round(event, schedule, index, called) for index in range(len(schedule.rounds))),
        columns,
        standings,
        called[row.winner] if event.is_over and row.winner else "",
        ranking.commitment(row.seed),
        row.seed if event.is_over else "",
        {x: " & ".join(event.codes_of(x)) for x in called},
        tuple(needs(event)) if for_organiser else (),
        event.open_requests,
    )


def _about(event: OpenEvent) -> str:
    plan, options = event.plan, event.row.options
    playoff = "semifinals" if plan.advance > plan.table else "a final"
    then = f", then {playoff} for the best {plan.advance}" if plan.advance else ""
    formats = {
        "heats": f"{plan.rounds} heat{'s' * (plan.rounds > 1)} at tables of {plan.table}{then}",
        "knockout": "a knockout",
        "ladder": f"a ladder, with challenges up to {plan.reach} rungs",
    }
    clock = [in_short(options)]
    clock += [f"{plan.round_days} days for each game"] * bool(plan.round_days)
    clock += [f"at most {options.turn_limit} turns"] * bool(options.turn_limit)
    return f"{VARIANTS[plan.variant].title}: {'; '.join([formats[plan.format], *clock, *options.house])}."


def _round(event: OpenEvent, schedule: Schedule, index: int, called: dict[int, str]) -> RoundView:
    each, tables = schedule.rounds[index], []
    for number, table in enumerate(each.tables, 1):
        results = {x.entry: x for x in table.results}
        seats = tuple(_seat(table, x, called[x], results.get(x)) for x in results or table.entries)
        game = event.game_at(table).name if table.game else ""
        tie_break = _tie_break(schedule, index, table, called) if each.stage == "knockout" else ""
        state = table.state if seats[1:] else "bye"
        tables += [TableView(number, game, state, seats, tie_break, _remark(each.stage, table))] * bool(seats)
    zone = event.row.options.timezone
    return RoundView(schedule.title(index), each.begun, each.starts_at, each.last_day, tuple(tables), zone)


def _seat(table: Table, entry: int, name: str, result: Result | None) -> SeatView:
    if result and result.absent:
        return SeatView(entry, name, result, None, "forfeit" if entry in table.forfeits else "absent")
    return SeatView(entry, name, result, result.place if result and table.counts and table.game else None, "")


def _remark(stage: Stage, table: Table) -> str:
    if table.state == "over" and not table.counts:
        if stage not in ("heat", "ladder") and any(x.place > 1 for x in table.results):
            return "nobody had moved, so whoever resigned or never came is behind the rest"
        return (
            f"counts {'for nothing' if stage in ('heat', 'ladder') else 'as a tie'}, since nobody had moved"
        )
    return {"playing": "in play", "void": "void"}.get(table.state, "")


def _tie_break(schedule: Schedule, index: int, table: Table, called: dict[int, str]) -> str:
    if (
        table.state != "over"
        or not table.entries[1:]
        or len({(x.place, x.absent) for x in table.results}) > 1
    ):
        return ""
    if not (winner := ranking.knockout_winner(table, schedule.seed, index + 1)):
        return ""
    if len({x.titans for x in table.results}) > 1:
        return f"{called[winner]} goes on, by Titans slain."
    dice = ", ".join(f"entry {x} throws {ranking.die(schedule.seed, index + 1, x)}" for x in table.entries)
    return f"{called[winner]} goes on, by the die of round {index + 1}: {dice}."


def _standings(
    event: OpenEvent, schedule: Schedule, called: dict[int, str]
) -> tuple[tuple[str, ...], tuple[Row, ...]]:
    order, withdrawn = schedule.order(), event.withdrawn
    if event.row.status == "open":
        return ("No.", "Player"), tuple((x, called[x]) for x in order)
    found = ranking.records(order, schedule.heats or schedule.rounds)
    if event.plan.format == "ladder":
        busy = {x for _, _, table in event.tables() if table.state == "playing" for x in table.entries}
        rungs = enumerate((x for x in order if x not in withdrawn), 1)
        rows = ((n, called[x], x, found[x].wins, found[x].games, "playing" * (x in busy)) for n, x in rungs)
        return ("Rung", "Player", "No.", "Wins", "Games", "Note"), tuple(rows)
    reached = {
        entry: schedule.title(index)
        for index, each in enumerate(schedule.rounds)
        for table in each.tables * (each.stage != "heat")
        for entry in table.entries
    }
    notes = {x: reached.get(x, "") for x in order} | dict.fromkeys(withdrawn, "withdrawn")
    notes |= {event.row.winner: "winner"} if event.is_over and event.row.winner else {}
    if event.plan.format == "knockout":
        survived = ranking.rounds_survived(order, schedule.rounds, schedule.seed)
        ranks = _ranks([survived[x] for x in order])
        lines = ((rank, called[x], x, notes[x]) for rank, x in zip(ranks, order, strict=True))
        return ("Rank", "Player", "No.", "Reached"), tuple(lines)
    level = Counter(record.merit for record in found.values())
    thrown = [x for x in order if schedule.heats_are_over and level[found[x].merit] > 1]
    dice = {x: ranking.die(schedule.seed, event.plan.rounds, x) for x in thrown}
    ranks = _ranks([x if schedule.heats_are_over else found[x].merit for x in order])
    return ("Rank", "Player", "No.", "Wins", "Points", "Titans", "Opp.", "Die", "Note"), tuple(
        (rank, called[x], x, *map(_plain, found[x].merit), dice.get(x, ""), notes[x])
        for rank, x in zip(ranks, order, strict=True)
    )


def _ranks(merits: list[object]) -> list[int]:
    return [merits.index(merit) + 1 for merit in merits]


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def needs(event: OpenEvent) -> list[Need]:
    """The questions, and a round that waits to be started."""
    start = {f"event start {event.name}": "starts it"}
    if event.row.status == "open":
        return [Need(event.name, f"Entries so far: {len(event.entries)}.", start)] * bool(event.entries[1:])
    if (asked := questions(event)) or not event.coming or event.coming.starts_at:
        return asked
    return [Need(event.name, "The next round is held.", start)]


def questions(event: OpenEvent) -> list[Need]:
    """While there is one, no round closes or starts."""
    if event.row.status != "running":
        return []
    name, found = event.name, []
    for _, _, table in void_playoffs(event):
        game = event.game_at(table).name
        commands = {
            f"event replay {name}: {game}": "plays it again",
            f"event keep {name}": "counts it as a tie",
        }
        text = f"The game of {event.list_of(table.entries)} is void, and was to decide who goes on."
        found.append(Need(name, text, commands))
    for index, _, table in event.tables():
        if table.state == "playing" and index < len(event.row.rounds) - 1:
            text = f"{event.game_at(table).name} is in play again, and may change who advances."
            found.append(Need(name, f"{text} No round starts or closes until it has ended.", {}))
    return found + disputes(event)


def void_playoffs(event: OpenEvent) -> list[tuple[int, int, Table]]:
    rounds = event.row.rounds
    return [
        x for x in event.tables() if x[2].state == "void" and rounds[x[0]].stage not in ("heat", "ladder")
    ]


def disputes(event: OpenEvent) -> list[Need]:
    found, schedule = [], event.schedule
    for index, now in schedule.disputed():
        old, new = set(event.row.rounds[index].qualified), set(now.qualified)
        coming, leaving = (event.list_of(sorted(x)) if x else "nobody" for x in (new - old, old - new))
        title = the(schedule.title(index))
        text = f"By the corrected results, {coming} would play {title} in place of {leaving}."
        commands = {
            f"event reseat {event.name}": "seats them so, and voids each game that changes",
            f"event keep {event.name}": "goes on as seated",
        }
        found.append(Need(event.name, text, commands))
    return found
