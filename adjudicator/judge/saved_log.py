"""A game's log in the database, with the snapshot that saves replaying it."""

import hashlib
import logging
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import LargeBinary, cast, func, insert
from sqlmodel import Session, col, delete, select

from adjudicator.play.game_log import GameLog, Settled
from adjudicator.rules import ruleset
from adjudicator.store.games import EarlierSnapshot, LogEntry, Snapshot, log_texts

logger = logging.getLogger(__name__)

SNAPSHOT_FORMAT = 5
"""Raise it whenever the fields in a `Settled` change, so that old snapshots are rebuilt from the log."""

KEEP_SNAPSHOT_EVERY, _SNAPSHOTS_KEPT = 200, 4
"""The first counts log entries."""

_RULES: dict[str, Any] = {"rules": True, "battle": {"rules"}}
_LEFT_OUT: dict[int, Any] = {1: {"game": _RULES, "witnesses": {"__all__": {"view": _RULES}}}}
_WRITE, _APPEND = insert(Snapshot).prefix_with("OR REPLACE"), insert(LogEntry)


@cache
def _snapshot_json() -> TypeAdapter[tuple[str, Settled]]:
    """The rule set's text is written once, in front, and left out of each position and its battle."""
    return TypeAdapter(tuple[str, Settled])


def load_log(session: Session, game_id: int) -> GameLog:
    start = _snapshot(session, game_id, Snapshot)
    return GameLog.resumed(start, log_texts(session, game_id, start.entry))


def save_log(session: Session, game_id: int, log: GameLog) -> GameLog:
    if entries := [{"game_id": game_id, "number": x.number, "text": text} for x, text in log.unsaved]:
        session.connection().execute(_APPEND, entries)
    if log.settled.entry != log.snapshot:
        text = _snapshot_json().dump_json((log.game.rules.text, log.settled), exclude=_LEFT_OUT)
        checked = (_checksum(game_id, text) + b" " + text).decode()
        session.connection().execute(_WRITE, {"game_id": game_id, "format": SNAPSHOT_FORMAT, "text": checked})
        if log.settled.entry // KEEP_SNAPSHOT_EVERY > max(log.snapshot, 0) // KEEP_SNAPSHOT_EVERY:
            _keep_snapshot(session, game_id, log, checked)
    return replace(log, unsaved=(), snapshot=log.settled.entry)


def _keep_snapshot(session: Session, game_id: int, log: GameLog, text: str) -> None:
    entry = log.settled.entry
    too_old = col(EarlierSnapshot.entry) <= entry - KEEP_SNAPSHOT_EVERY * _SNAPSHOTS_KEPT
    session.exec(delete(EarlierSnapshot).where(col(EarlierSnapshot.game_id) == game_id, too_old))
    session.merge(
        EarlierSnapshot(game_id=game_id, entry=entry, log=log.head_log, format=SNAPSHOT_FORMAT, text=text)
    )


def settled_before(session: Session, game_id: int, log_number: int) -> Settled:
    """The game at some time before that public event: at worst, before its start."""
    early = EarlierSnapshot.game_id == game_id, EarlierSnapshot.log < log_number
    entry = session.scalar(select(func.max(EarlierSnapshot.entry)).where(*early))
    return _snapshot(session, game_id, EarlierSnapshot, EarlierSnapshot.entry == entry)


def _snapshot(
    session: Session, game_id: int, table: type[Snapshot | EarlierSnapshot], *which: Any
) -> Settled:
    """Read as bytes, with a checksum: a damaged snapshot may be invalid text, or still be valid JSON."""
    usable = table.game_id == game_id, table.format == SNAPSHOT_FORMAT, *which
    stored = session.scalar(select(cast(col(table.text), LargeBinary)).where(*usable))
    if stored is not None:
        checksum, _, text = stored.partition(b" ")
        if checksum == _checksum(game_id, text):
            return _with_rules(*_snapshot_json().validate_json(text))
        logger.warning("The snapshot of game number %d is damaged, and is made again from its log.", game_id)
    return Settled()


def _with_rules(rule_set: str, settled: Settled) -> Settled:
    rules = ruleset.read(rule_set)
    for position in (settled.game, *(witness.view for witness in settled.witnesses.values())):
        position.rules = rules
        if position.battle:
            position.change_battle(rules=rules)
    return settled


def _checksum(game_id: int, text: bytes) -> bytes:
    return hashlib.sha256(b"%d %b" % (game_id, text)).hexdigest().encode()
