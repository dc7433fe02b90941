"""Who was absent from a game that has just ended. Its last mail and all results go by this."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.judge.open_game import OpenGame
from adjudicator.log import Entry, line_of_play
from adjudicator.rules.actions import Resign, SeatAction
from adjudicator.rules.markers import COLOURS
from adjudicator.store.events import Table, event_named
from adjudicator.store.games import Member


def absent_seats(game: OpenGame, entries: Sequence[Entry]) -> tuple[str, ...]:
    """The seats whose last holder never came, lost the seat by silence, or forfeited."""
    result, relayed, forfeited = game.position.result, relayed_seats(entries), _forfeited(game)
    assert result

    def never_came(member: Member) -> bool:
        own = member.attendance
        # The roll is called once a first mail has gone unanswered for a deadline's time.
        was_late = (game.row.roll_called and not member.handovers) or own.warning or own.misses
        # A win stands if the GM awarded it, or if the captain never had to play for it.
        is_only_winner = set(result.winners) == {member.seat, *game.position.partners(member.seat)}
        has_won = is_only_winner and (result.reason == "awarded" or not own.misses)
        return bool(was_late) and not (own.heard or member.seat in relayed or has_won)

    return tuple(
        x.seat
        for x in game.players
        if x.attendance.offered_at
        or ((x.address or x.seat in game.row.people) and (x.seat in forfeited or never_came(x)))
    )


def why_absent(game: OpenGame, member: Member) -> str:
    """For the last mail to one of `absent_seats`."""
    if member.seat in _forfeited(game):
        return "You are counted as absent from this game, since the organiser ruled it a forfeit."
    why = "the captain had taken over your seat" if member.attendance.heard else "you never answered its mail"
    return f"You are counted as absent from this game, since {why}."


def relayed_seats(entries: Sequence[Entry]) -> set[str]:
    """The seats for which the GM has given play orders."""
    by_gm = (x.action for x in line_of_play(entries) if x.source == "gm")
    return {x.seat for x in by_gm if isinstance(x, SeatAction) and not isinstance(x, Resign)}


def take_back_forfeits(game: OpenGame, back: Sequence[str]) -> list[str]:
    """Drops the forfeits of the seats that a rewind brings `back` into the game. Returns those seats."""
    if not (event := event_named(game.session, game.row.options.event)):
        return []
    undone = {entry: own for entry, own in _forfeits(game) if any(x in back for x in own)}

    def corrected(table: Table) -> Table:
        standing = tuple(x for x in table.forfeits if x not in undone)
        return replace(table, forfeits=standing) if table.game == game.row.id else table

    event.rounds = tuple(replace(x, tables=tuple(map(corrected, x.tables))) for x in event.rounds)
    return [seat for own in undone.values() for seat in own]


def _forfeited(game: OpenGame) -> set[str]:
    return {seat for _, own in _forfeits(game) for seat in own}


def _forfeits(game: OpenGame) -> Iterator[tuple[int, Sequence[str]]]:
    """Each entry that has forfeited the game, with its seats."""
    event = event_named(game.session, game.row.options.event)
    tables = (x for each in event.rounds for x in each.tables) if event else ()
    for table in (x for x in tables if x.game == game.row.id):
        size = game.row.seats // len(table.entries)
        for entry in table.forfeits:
            at = table.entries.index(entry)
            yield entry, COLOURS[at * size : (at + 1) * size]
