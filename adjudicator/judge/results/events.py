"""Events: tournaments and leagues, whose games count towards common standings."""

import re
import secrets
from dataclasses import replace
from difflib import SequenceMatcher

from sqlmodel import Session, col, select

from adjudicator.errors import OperatorError
from adjudicator.judge.members import delivery, people
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.results.absence import why_absent
from adjudicator.judge.results.standings import event_names
from adjudicator.judge.time import progress
from adjudicator.reports.wording import series
from adjudicator.rules.places import places
from adjudicator.store.events import event_named, name_key
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GameRow, Member, event_of

LONGEST_NAME = 60
_NEARLY_THE_SAME = 0.8
_NUMBERING = re.compile(r"\b(?:\w*\d\w*|\w|[ivx]+)\b")
"""Words that tell the events of a series apart, as in "Cup 2027", "Heat B" and "Division II"."""


def spelling(session: Session, options: GameOptions) -> str:
    """The name under which a game joins its event."""
    name = " ".join(options.event.split())
    if name and not (len(name) <= LONGEST_NAME and name.isprintable() and name_key(name) and "@" not in name):
        raise OperatorError(f"An event's name has up to {LONGEST_NAME} characters, with a letter or digit.")
    if not (name and (earlier := _games(session, name))):
        return name
    first = earlier[0].options
    # Standings tie a person's games together, so one game with names would give away the others'.
    if first.anonymous != options.anonymous:
        raise OperatorError(f"Either all games of {first.event} are anonymous, or none.")
    return first.event


def check_new(session: Session, event: str, meant_as_new: bool, but: GameRow | None = None) -> str:
    """Refuses a name that looks like a mistyped event's. Returns a remark if the name starts a new event.

    `but` is a game whose own event is being corrected.
    """
    for name in (event, but.options.event if but else ""):
        if self_running := event_named(session, name):
            raise OperatorError(
                f"{self_running.name} starts and counts its own games. See `adjudicator event`."
            )
    if not event or _games(session, event):
        return ""
    known = [name for name in event_names(session) if _games(session, name) != [but]]
    if not meant_as_new and (near := next((x for x in known if _is_slip_for(event, x)), None)):
        raise OperatorError(f'There is no such event. Did you mean "{near}"? To start one, add --new-event.')
    others = f" The other events here: {', '.join(known)}." if known else ""
    return f"This starts the event {' '.join(event.split())}.{others}"


def has_games(session: Session, event: str) -> bool:
    return bool(_games(session, event))


def _is_slip_for(typed: str, event: str) -> bool:
    one, other = (name_key(_NUMBERING.sub("", name.casefold())) for name in (typed, event))
    return one != other and SequenceMatcher(None, one, other).ratio() >= _NEARLY_THE_SAME


def move(game: GameRows, event: str) -> None:
    """Makes a game count for another event, or for none."""
    row = game.row
    row.options = replace(row.options, event="")  # so that its own spelling is not taken for the event's
    event = spelling(game.session, replace(row.options, event=event))
    for member in game.players:
        member.entrant = ""
    row.options = replace(row.options, event=event)
    for member in game.players:
        if member.person:
            people.enter(game, member)
            delivery.tell(member, f"This game now counts for {event or 'no event'}.", at_once=False)
        elif event and member.seat in row.people:
            member.entrant = secrets.token_hex(8)


def tell_how_it_counts(game: OpenGame) -> None:
    """Explains whatever is unusual about the places in the last mail."""
    end, event = progress.of(game), game.row.options.event
    scores = end.scores or {}
    came = {seat: score for seat, score in scores.items() if not score.absent}
    said = [] if scores else ["Nobody had moved, so this game counts for nothing."]
    if event and scores and end.absent:
        said.append(
            f"In {event}, whoever was absent or forfeited is last and has no points: {series(end.absent)}."
        )
    is_in = {seat for seat, x in game.position.seats.items() if not (x.out or x.resigning)}
    idle = [seat for seat, score in came.items() if seat in is_in and not score.played]
    if idle and end.places != places(game.position):
        said.append(f"{series(idle)} never played, and that ranks below those who did and are still in.")
    elif event and any(score.place == 1 and not score.won for score in came.values()):
        said.append(f"A shared first place is no win in {event}. Those who share places divide their points.")
    if event_named(game.session, event) and (taken := [x.seat for x in game.players if _is_standby(game, x)]):
        said.append(
            f"In {event}, a standby's result counts for nobody: whoever began as {series(taken)} is absent."
        )
    for member in game.members:
        if said:
            delivery.tell(member, " ".join(said))
        if member.seat in end.absent:
            delivery.tell(member, why_absent(game, member))


def _is_standby(game: OpenGame, member: Member) -> bool:
    first = next((x for x in game.row.former_holders if x.seat == member.seat), None)
    return bool(first and member.person and member.person.code != first.code)


def _games(session: Session, event: str) -> list[GameRow]:
    spellings = [name for name in event_names(session) if name_key(name) == name_key(event)]
    games = select(GameRow).where(event_of.in_(spellings), GameRow.status != "void")
    return list(session.exec(games.order_by(col(GameRow.ended_at), col(GameRow.id))))
