"""Puts a finished game from another judge into the database."""

from dataclasses import replace

from sqlmodel import Session

from adjudicator.archive.record import ArchiveError
from adjudicator.archive.verifying import VerifiedGame
from adjudicator.log import canonical
from adjudicator.plain_text import printable
from adjudicator.store.games import GAME_NAME, GAME_NAME_RULE, GameRow, LogEntry, Member, game_named
from adjudicator.store.member_values import Attendance, Settings


def usable_name(name: str) -> str:
    name = name.strip().lower()
    if not GAME_NAME.fullmatch(name):
        raise ArchiveError(
            f"{name!r} cannot name a game: a name is {GAME_NAME_RULE}. Give another with --name."
        )
    return name


def import_game(session: Session, verified: VerifiedGame, name: str) -> GameRow:
    """Stores a game that has passed `verify`. It has no addresses, and is never played or mailed."""
    game = verified.game
    if game_named(session, name):
        raise ArchiveError(f"There is already a game named {name}. Give this one another with --name.")
    row = GameRow(
        name=name,
        variant=game.variant,
        seats=len(game.seats),
        status="void" if game.void else "imported",
        options=replace(game.options, public=False),
        seeds=tuple(seed.seed for seed in game.seeds),
        trial=game.trial,
        redacted=game.redacted,
        created_at=game.started,
        ended_at=game.ended,
        rulings=verified.rulings,
        people=tuple(player.colour for player in game.seats if player.held_by == "person"),
    )
    session.add(row)
    session.flush()
    session.add(Member(game_id=row.id, role="gm"))
    for x in game.seats:
        named = Settings(name=printable(x.name))
        came = Attendance(offered_at=game.ended if x.absent else None)
        session.add(
            Member(
                game_id=row.id,
                role="player",
                seat=x.colour,
                entrant=x.entrant,
                settings=named,
                attendance=came,
            )
        )
    session.add_all(LogEntry(game_id=row.id, number=n, text=canonical(x)) for n, x in enumerate(game.log))
    return row
