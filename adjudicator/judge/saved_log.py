"""A game's log in the database, with the snapshot that saves replaying it."""

import hashlib
import logging
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import LargeBinary, cast, insert
from sqlmodel import Session, col, select

from adjudicator.play.game_log import GameLog, Settled
from adjudicator.rules import ruleset
from adjudicator.store.games import LogEntry, Snapshot, log_texts

logger = logging.getLogger(__name__)

SNAPSHOT_FORMAT = 5
"""Raise it whenever the fields in a `Settled` change, so that old snapshots are rebuilt from the log."""

_SNAPSHOT = TypeAdapter(tuple[str, Settled])
"""The rule set's text is written once, in front, and left out of each position and its battle."""
_RULES: dict[str, Any] = {"rules": True, "battle": {"rules"}}
_LEFT_OUT: dict[int, Any] = {1: {"game": _RULES, "witnesses": {"__all__": {"view": _RULES}}}}
_WRITE, _APPEND = insert(Snapshot).prefix_with("OR REPLACE"), insert(LogEntry)


def load_log(session: Session, game_id: int) -> GameLog:
    start = _snapshot(session, game_id)
    return GameLog.resumed(start, log_texts(session, game_id, start.entry))


def save_log(session: Session, game_id: int, log: GameLog) -> GameLog:
    if entries := [{"game_id": game_id, "number": x.number, "text": text} for x, text in log.unsaved]:
        session.connection().execute(_APPEND, entries)
    if log.settled.entry != log.snapshot:
        text = _SNAPSHOT.dump_json((log.game.rules.text, log.settled), exclude=_LEFT_OUT)
        checked = (_checksum(game_id, text) + b" " + text).decode()
        session.connection().execute(_WRITE, {"game_id": game_id, "format": SNAPSHOT_FORMAT, "text": checked})
    return replace(log, unsaved=(), snapshot=log.settled.entry)


def _snapshot(session: Session, game_id: int) -> Settled:
    """Read as bytes, with a checksum: a damaged snapshot may be invalid text, or still be valid JSON."""
    usable = Snapshot.game_id == game_id, Snapshot.format == SNAPSHOT_FORMAT
    stored = session.scalar(select(cast(col(Snapshot.text), LargeBinary)).where(*usable))
    if stored is not None:
        checksum, _, text = stored.partition(b" ")
        if checksum == _checksum(game_id, text):
            return _with_rules(*_SNAPSHOT.validate_json(text))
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
