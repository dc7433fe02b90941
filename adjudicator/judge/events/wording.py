"""An event's view as plain text. Each function gives one paragraph, or a list of them."""

from adjudicator.archive.tables import as_csv, as_text
from adjudicator.judge.events.schedule import the
from adjudicator.judge.events.views import EventView, Need, RoundView, SeatView, TableView
from adjudicator.judge.time import clock

_STATUS = {"open": "takes entries", "running": "is in play", "finished": "is over", "ended": "was ended"}
_WORDS = ("Player", "Note", "Reached")
"""The columns that are set flush left."""
_RECENT_CHALLENGES = 10


def headline(event: EventView) -> str:
    winner = f" The winner is {event.winner}." if event.winner else ""
    count = entries(event.entries, event.withdrawn)
    return f"{event.name} {_STATUS[event.status]}.{winner} Entries: {count}. {event.about}"


def entries(listed: int, withdrawn: int) -> str:
    return f"{listed}, with {withdrawn} withdrawn" if withdrawn else str(listed)


def whole(event: EventView) -> list[str]:
    rounds = map(round_text, event.rounds)
    requests = (
        f"{x.text} That is request {number}, and it waits for an entrant's consent."
        for number, x in event.requests.items()
    )
    parts = [headline(event), *rounds, standings(event), _die(event), *requests, *map(need, event.needs)]
    return list(filter(None, parts))


def at_the_start(event: EventView) -> list[str]:
    if event.format == "ladder":
        how = f"To play for a higher rung, reply `event challenge {event.name}: ` and a name."
        return [headline(event), standings(event), how]
    games = "Each game sends its own first mail."
    return [headline(event), round_text(event.rounds[0]), games, _die(event), _how_to_ask(event)]


def between_rounds(event: EventView) -> list[str]:
    *_, closed, coming = event.rounds
    return [round_text(coming), round_text(closed), standings(event), _how_to_ask(event)]


def at_the_end(event: EventView) -> list[str]:
    return [headline(event), *map(round_text, event.rounds[-1:]), standings(event), _die(event)]


def _how_to_ask(event: EventView) -> str:
    name = event.name
    return f"Reply `event show {name}` for the latest, or `event withdraw {name}` to play no more rounds."


def need(waiting: Need) -> str:
    commands = (f"The order `{command}` {effect}." for command, effect in waiting.commands.items())
    return "\n".join([waiting.text, *commands])


def _die(event: EventView) -> str:
    if event.format == "ladder":
        return ""
    if not event.seed:
        return f"The seed of the die for ties is published at the end. Its SHA-256 is\n{event.commitment}"
    return (
        "To check a die, run `printf %s SEED/ROUND/No. | sha256sum`. After heats, ROUND is their number. "
        f"The seed is\n{event.seed}"
    )


def round_text(each: RoundView) -> str:
    if not each.tables:
        return ""
    head = each.title.capitalize()
    if not each.begun:
        starts, has = ("start", "have") if each.title.endswith("s") else ("starts", "has")
        when = (
            f"{starts} {clock.spell(each.starts_at, each.zone)}" if each.starts_at else f"{has} not started"
        )
        head = f"The seating of {the(each.title)}, which {when}"
    tables = each.tables
    if each.title == "challenges":
        tables = tuple(x for x in tables if x.state == "playing" or x in tables[-_RECENT_CHALLENGES:])
    last_day = f" (last day {each.last_day})" if each.last_day else ""
    return "\n".join([f"{head}{last_day}:", *map(_table, tables)])


def _table(table: TableView) -> str:
    if table.state == "bye":
        return f"  A bye: {table.seats[0].name}"
    state = f", {table.remark}" if table.remark else ""
    seats = ", ".join(map(_seat, table.seats))
    line = f"  {table.game or f'Table {table.number}'}{state}: {seats}"
    return f"{line}. {table.tie_break}" if table.tie_break else line


def _seat(seat: SeatView) -> str:
    if seat.remark:
        return f"{seat.name} ({seat.remark})"
    return f"{seat.place}. {seat.name}" if seat.place else seat.name


def standings(event: EventView) -> str:
    """A column in which nobody has anything is left out."""
    if not event.standings:
        return ""
    shown = [at for at in range(len(event.columns)) if any(row[at] != "" for row in event.standings)]
    titles = [event.columns[at] for at in shown]
    left = [at for at, title in enumerate(titles) if title in _WORDS]
    return as_text(titles, [tuple(row[at] for at in shown) for row in event.standings], left)


def standings_csv(event: EventView) -> str:
    number = event.columns.index("No.")
    return as_csv((*event.columns, "Id"), [(*row, event.ids[int(row[number])]) for row in event.standings])
