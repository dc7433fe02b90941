"""Events: tournaments and leagues, whose games count towards common standings."""

import re
import secrets
from dataclasses import replace
from difflib import SequenceMatcher

from sqlmodel import Session, col, select

from adjudicator.errors import OperatorError
from adjudicator.judge.members import delivery, people
from adjudicator.judge.open_game import GameRows, OpenGame
from adjudicator.judge.results.standings import event_names
from adjudicator.judge.time import progress
from adjudicator.reports.wording import series
from adjudicator.store.events import event_named, name_key
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GameRow, event_of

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
    """Tells the members where the standings will differ from the places in their last mail."""
    scores, event = progress.of(game).scores, game.row.options.event
    if not scores:
        text = "Nobody had moved, so this game counts for nothing."
    elif event and (absent := [seat for seat, score in scores.items() if score.absent]):
        text = f"In {event}, whoever was absent or forfeited is last and has no points: {series(absent)}."
    elif event and (idle := [seat for seat, score in scores.items() if not score.played]):
        text = f"{series(idle)} never played, and in {event} that ranks below those who did and are still in."
        text += f" Its places are {', '.join(f'{score.place}. {seat}' for seat, score in scores.items())}."
    elif event and not any(score.won for score in scores.values()):
        text = f"A shared first place is no win in {event}. Those who share places divide their points."
    else:
        return
    for member in game.members:
        delivery.tell(member, text)


def _games(session: Session, event: str) -> list[GameRow]:
    spellings = [name for name in event_names(session) if name_key(name) == name_key(event)]
    games = select(GameRow).where(event_of.in_(spellings), GameRow.status != "void")
    return list(session.exec(games.order_by(col(GameRow.ended_at), col(GameRow.id))))
