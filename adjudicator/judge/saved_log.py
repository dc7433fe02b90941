"""A game's log in the database, with the snapshot that saves replaying it."""

import hashlib
import logging
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import LargeBinary, bindparam, cast, insert
from sqlmodel import Session, col, select

from adjudicator.play.game_log import GameLog, Settled
from adjudicator.store.games import LogEntry, Snapshot, log_texts

logger = logging.getLogger(__name__)

SNAPSHOT_FORMAT = 4
"""Raise it whenever the fields in a `Settled` change, so that old snapshots are rebuilt from the log."""

_SETTLED = TypeAdapter(Settled)
_READ = select(cast(col(Snapshot.text), LargeBinary)).where(
    Snapshot.game_id == bindparam("game"), Snapshot.format == bindparam("format")
)
_WRITE, _APPEND = insert(Snapshot).prefix_with("OR REPLACE"), insert(LogEntry)


def load_log(session: Session, game_id: int) -> GameLog:
    start = _snapshot(session, game_id)
    return GameLog.resumed(start, log_texts(session, game_id, start.entry))


def save_log(session: Session, game_id: int, log: GameLog) -> GameLog:
    if entries := [{"game_id": game_id, "number": x.number, "text": text} for x, text in log.unsaved]:
        session.connection().execute(_APPEND, entries)
    if log.settled.entry != log.snapshot:
        text = _SETTLED.dump_json(log.settled)
        checked = (_checksum(game_id, text) + b" " + text).decode()
        session.connection().execute(_WRITE, {"game_id": game_id, "format": SNAPSHOT_FORMAT, "text": checked})
    return replace(log, unsaved=(), snapshot=log.settled.entry)


def _snapshot(session: Session, game_id: int) -> Settled:
    """Read as bytes and under a checksum, since damage need not leave text, nor spoil the JSON."""
    stored = session.connection().scalar(_READ, {"game": game_id, "format": SNAPSHOT_FORMAT})
    if stored is not None:
        checksum, _, text = stored.partition(b" ")
        if checksum == _checksum(game_id, text):
            return _SETTLED.validate_json(text)
        logger.warning("The snapshot of game number %d is damaged, and is made again from its log.", game_id)
    return Settled()


def _checksum(game_id: int, text: bytes) -> bytes:
    return hashlib.sha256(b"%d %b" % (game_id, text)).hexdigest().encode()
