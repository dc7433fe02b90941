"""Who was absent from a game that has just ended. Standings, ratings and archives all go by this."""

from collections.abc import Sequence

from adjudicator.judge.open_game import OpenGame
from adjudicator.log import Entry, line_of_play
from adjudicator.rules.actions import Resign, SeatAction
from adjudicator.rules.markers import COLOURS
from adjudicator.store.events import event_named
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
        if (x.address or x.seat in game.row.people)
        and (x.attendance.offered_at or x.seat in forfeited or never_came(x))
    )


def relayed_seats(entries: Sequence[Entry]) -> set[str]:
    """The seats for which the GM has given play orders."""
    by_gm = (x.action for x in line_of_play(entries) if x.source == "gm")
    return {x.seat for x in by_gm if isinstance(x, SeatAction) and not isinstance(x, Resign)}


def _forfeited(game: OpenGame) -> set[str]:
    event, seats = event_named(game.session, game.row.options.event), game.position.seats
    tables = (x for each in event.rounds for x in each.tables) if event else ()
    found: set[str] = set()
    for table in (x for x in tables if x.game == game.row.id):
        size = game.row.seats // len(table.entries)
        for at in map(table.entries.index, table.forfeits):
            own = COLOURS[at * size : (at + 1) * size]
            if all(seats[x].out or seats[x].resigning for x in own):  # a rewind can undo a forfeit
                found.update(own)
    return found
