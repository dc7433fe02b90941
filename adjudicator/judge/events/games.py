"""The game at each table: starting it, and reading its result."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import count

from adjudicator.judge import closing
from adjudicator.judge.across_games.overview import progress_of
from adjudicator.judge.events import ranking
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.lobby import new_game
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.results.absence import relayed_seats
from adjudicator.log import line_of_play
from adjudicator.orders.gm import CAPTAIN
from adjudicator.rules import events as e
from adjudicator.rules.markers import COLOURS
from adjudicator.store.events import Entrant, Result, Table
from adjudicator.store.games import game_named

_LONGEST_STEM = 16
"""Leaves room in a game's name for the round and the table."""


def seats_at(event: OpenEvent, table: Table) -> dict[str, Entrant]:
    return dict(zip(COLOURS, (x for entry in table.entries for x in event.of_entry(entry)), strict=False))


def last_day_from_today(event: OpenEvent) -> date | None:
    return event.today + timedelta(days=event.plan.round_days) if event.plan.round_days else None


def start(event: OpenEvent, index: int, at: int) -> None:
    """The game and the table that names it are saved in one transaction, so no game starts twice."""
    context, each = event.context, event.row.rounds[index]
    table, options = each.tables[at], event.row.options
    # A game that is played again may start after its round's last day.
    last_day = each.last_day if each.last_day and each.last_day > event.today else last_day_from_today(event)
    where = "a challenge" if each.stage == "ladder" else f"{event.schedule.title(index)}, table {at + 1}"
    note = f"This game is part of {event.name}: {where}."
    options = replace(options, event=event.name, last_day=last_day, note=f"{note}\n{options.note}".strip())
    players = [x.address or CAPTAIN for x in seats_at(event, table).values()]
    name = _free_name(event, index, at)
    row = new_game.form(context, name, event.plan.variant, len(players), event.row.organiser, options)
    new_game.seat(context, row, players)
    closing.play_on_and_close(new_game.start(context, row))
    event.set_table(index, at, Table(table.entries, "playing", row.id))


def _free_name(event: OpenEvent, index: int, at: int) -> str:
    """Such as spring-cup-1-4, spring-cup-final or club-ladder-17."""
    plain = unicodedata.normalize("NFKD", event.name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_STEM].strip("-") or "event"
    parts = {"final": "final", "semifinals": f"semi-{at + 1}", "challenges": str(at + 1)}
    name = f"{stem}-{parts.get(event.schedule.title(index), f'{index + 1}-{at + 1}')}"
    tries = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(x for x in tries if not game_named(event.session, x))


def as_it_stands(event: OpenEvent, table: Table) -> Table:
    """The table, brought up to date with its game."""
    if table.game is None:
        return table
    row = event.game_at(table)
    if row.status != "ended":
        return replace(table, state="void" if row.status == "void" else "playing", results=(), ended_at=None)
    if table.state == "over" and (table.ended_at, table.rulings) == (row.ended_at, row.rulings):
        return table
    results = _results(event, table, OpenGame(event.context, row))
    return replace(table, state="over", results=results, ended_at=row.ended_at, rulings=row.rulings)


def holds_seat(game: GameRows, seat: str, entrant: Entrant) -> bool:
    member = game.player(seat)
    return not member.handovers or bool(member.person_id and member.person_id == entrant.person_id)


def _results(event: OpenEvent, table: Table, game: OpenGame) -> tuple[Result, ...]:
    end, slain, seats = progress_of(game), titans_slain(game), seats_at(event, table)
    scores, relayed = end.scores or {}, relayed_seats(game.entries())

    def took_part(seat: str) -> bool:
        return seat not in end.absent and holds_seat(game, seat, seats[seat])

    def seats_of(entry: int) -> list[str]:
        return [seat for seat, entrant in seats.items() if entrant.entry == entry]

    def has_left(entry: int) -> bool:
        return all(game.position.seats[x].out or x in end.vacated for x in seats_of(entry))

    def default(entry: int) -> tuple[bool, bool]:
        """Places the players of a game in which nobody moved: whoever left or never wrote is behind."""
        wrote = any(game.player(x).attendance.heard or x in relayed for x in seats_of(entry))
        return has_left(entry), not wrote

    def result(entry: int) -> Result:
        own = seats_of(entry)
        found = Result(
            entry, 1 + sum(default(x) < default(entry) for x in table.entries), counts=bool(scores)
        )
        if scored := [scores[seat] for seat in own if seat in scores]:
            best = min(scored, key=lambda score: score.place)
            found = Result(entry, best.place, best.won, best.points, sum(slain[seat] for seat in own))
        return found if any(map(took_part, own)) else ranking.as_absent(found, len(table.entries))

    return tuple(sorted(map(result, table.entries), key=lambda x: (x.absent, x.place)))


def titans_slain(game: OpenGame) -> Counter[str]:
    """A Titan that dies in an engagement counts for the other side."""
    slain: Counter[str] = Counter()
    opponent: dict[str, str] = {}
    for happened in (x for entry in line_of_play(game.entries()) for x in entry.events):
        if isinstance(happened, e.Engaged):
            opponent = {happened.attacker: happened.defender, happened.defender: happened.attacker}
        elif isinstance(happened, e.Resolved):
            opponent = {}
        elif isinstance(happened, e.Died) and happened.cause != "removed" and happened.seat in opponent:
            slain[opponent[happened.seat]] += happened.characters.count("Titan")
    return slain
