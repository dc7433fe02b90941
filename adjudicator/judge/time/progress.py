"""`GameRow.progress`: how far a game has got, kept so that it can be listed without being loaded.

It is made from the public view alone. The real clock would show whom the game has asked, and when.
"""

from dataclasses import replace
from datetime import datetime

from adjudicator.archive.scoring import final_places, outcome, scores
from adjudicator.fog import View
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.results.absence import absent_seats
from adjudicator.log import line_of_play
from adjudicator.rules.actions import Reinstate, Resign
from adjudicator.rules.events import Point
from adjudicator.store.game_values import Progress

_LOOK_BACK = 200
"""How many log entries are searched for the last public step."""


def of(game: OpenGame) -> Progress:
    view, old = game.state.view(), game.row.progress
    vacated = tuple(name for name, seat in view.seats.items() if seat.resigning and not seat.out)
    if view.result:
        return old if old and old.log == view.log and old.scores is not None else _at_the_end(game, vacated)
    present = (member.seat for member in game.people_in_sight if not member.attendance.offered_at)
    seats = tuple(seat for seat in present if _may_be_asked(view, seat))
    out = tuple(name for name, seat in view.seats.items() if seat.out)
    new = Progress(view.log, game.now, f"turn {view.turn}, {view.mover}", seats, vacated, out)
    if not old:
        return replace(new, since=_last_public_step(game))
    return replace(new, since=old.since, extension=old.extension) if old.log == view.log else new


def _at_the_end(game: OpenGame, vacated: tuple[str, ...]) -> Progress:
    view = game.state.view()
    assert view.result
    people = {x.seat for x in game.players if x.address or x.seat in game.row.people} - set(vacated)
    entries = game.entries()
    absent = absent_seats(game, entries)
    scored = scores(entries, view, people, absent)
    comings_and_goings = (x.action for x in line_of_play(entries) if isinstance(x.action, Resign | Reinstate))
    has_resigned = {action.seat: isinstance(action, Resign) for action in comings_and_goings}
    return Progress(
        view.log,
        game.row.ended_at or game.now,
        outcome(view.result, view.variant) if scored else "ended before anybody had moved",
        vacated=vacated,
        places=final_places(scored, view),
        scores=scored,
        resigned=tuple(seat for seat in has_resigned if has_resigned[seat]),
        pairs=tuple(tuple(team) for team in view.teams if len(team) > 1),
        absent=absent,
    )


def _may_be_asked(view: View, seat: str) -> bool:
    if view.engagement:
        return seat in view.engagement.seats.values()
    return seat == view.mover or not all(map(view.legions_of, (seat, *view.partners(seat))))


def _last_public_step(game: OpenGame) -> datetime:
    entries = game.entries(max(0, game.state.log.settled.entry - _LOOK_BACK))
    public = (entry.at for entry in entries if any(isinstance(event, Point) for event in entry.events))
    return max(public, default=entries[0].at)
