"""`game void`: a game counts for nothing, and its name is free again."""

from itertools import count

from sqlmodel import col, select

from adjudicator.errors import OperatorError
from adjudicator.judge import archiving
from adjudicator.judge.announcing import announce, gm_title
from adjudicator.judge.by_mail import sending
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.keys import mask_keys
from adjudicator.store.games import GameRow, game_named
from adjudicator.store.mail import Outgoing, OutgoingStatus

_LONGEST_STEM = 22
"""Leaves room for "-void-" and a number in a game's name."""


def void(context: Context, row: GameRow, reason: str, by_gm: bool = False) -> None:
    """The game is kept under another name. If it was still running, its secrets are not published."""
    name, session = row.name, context.session
    if row.status == "forming":
        raise OperatorError(f"{name} has not begun. `adjudicator game cancel {name}` drops it.")
    if row.status == "void":
        raise OperatorError(f"{name} is void already.")
    if row.status != "imported":
        _tell_everybody(OpenGame(context, row), reason, by_gm)
    names = (f"{name[:_LONGEST_STEM]}-void-{number}" for number in count(1))
    archives = context.config.archive
    row.name = next(x for x in names if not game_named(session, x) and not (archives / x).exists())
    row.status, row.due_at, row.archive_at, row.last_mail_due = "void", None, None, False
    row.captain_since = None
    archiving.write_again(session, row, archives, former_name=name)


def _tell_everybody(game: OpenGame, reason: str, by_gm: bool) -> None:
    name = game.row.name
    author = gm_title(game, by_mail=by_gm)
    announce(game, author, "The game is void, and counts for nothing.", reason)
    game.save()
    unsent = select(Outgoing).where(Outgoing.game == name, col(Outgoing.status) == OutgoingStatus.QUEUED)
    for letter in game.session.exec(unsent) if not game.position.result else ():
        letter.status, letter.discard_at = OutgoingStatus.DROPPED, game.now  # it would ask for a move
    text = [
        f"{author}{',' * (',' in author)} has declared the game {name} void. "
        "It counts for nothing, and takes no more orders.",
        f"The reason given: {mask_keys(reason)}",
    ]
    for address in dict.fromkeys(filter(None, (member.address for member in game.members))):
        sending.send_notice(game.context, address, f"[Titan {name}] The game is void", text)
