"""Whether a mail costs more in a long game or among many games, and what the daemon uses meanwhile."""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from sqlmodel import select

from adjudicator.judge.lobby import new_game
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.mail import compose_reply
from adjudicator.mail.maildir import deliver
from adjudicator.rules import actions as a
from adjudicator.rules import pending
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GameRow
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing
from benchmarks.mid_game import seconds_to_judge
from tests.support.club import Club, ClubGame, Mail
from tests.support.post_offices import eventually

GAMES = 1000
USUAL_LENGTH = 1400
"""Log entries in a usual game of four."""
SETTINGS = "answers_per_hour = 100000"
_MAILS = 30


def _step_peacefully(game: OpenGame) -> None:
    """Starts no engagement, so that the game never ends. A seat that could only attack is let off moving."""
    decision = pending(game.position)
    calm = [x for x in decision.actions if not isinstance(x, a.Teleport) and not getattr(x, "side", None)]
    moves = [x for x in calm if isinstance(x, a.Move)]
    if decision.kind == "move" and not moves:
        action = a.EndMoves(decision.seat)
    else:
        action = moves[game.state.log.head.number % len(moves)] if moves else calm[0]
    game.state = game.state.record(action, game.state.decide(action, overruled=True), "order")


def age(club: Club, name: str, entries: int) -> None:
    """Plays on to the start of a turn, with reports to everybody now and then."""
    done = False
    while not done:
        with club.database.transaction() as session:
            game = club.open(session, name)
            for _ in range(200):
                if done := game.state.log.head.number >= entries and game.position.question.kind == "split":
                    break
                _step_peacefully(game)
            for member in game.players:
                member.settings = replace(member.settings, html=done)
                delivery.make_due(member)
            game.row.due_at = club.now
            game.save()
        club.tick()


def club_of(folder: Path, games: int, entries: int) -> Path:
    club = Club(folder, SETTINGS)
    with club.database.transaction() as session:
        for number in range(1, games):
            # Not by `new_game`, which would draw thousands of maps that nobody times.
            row = new_game.form(club.context(session), f"other-{number}", "standard", 4, None, GameOptions())
            new_game.seat(club.context(session), row, [f"p{number}-{seat}@example.org" for seat in range(4)])
            game = new_game.start(club.context(session), row, number)
            for member in game.members:
                member.settings = replace(member.settings, html=False)
            row.due_at = club.now
            game.save()
    club.start(players=4)
    age(club, "amber", entries)
    club.database.close()
    return folder


def reopen(folder: Path, settings: str = "") -> Club:
    club = Club(folder, f"{SETTINGS}\n{settings}")
    with club.database.reading() as session:
        letters = session.exec(
            select(Outgoing).where(Outgoing.game == "amber").order_by(Outgoing.id.desc()).limit(8)
        )
        club.sent = [Mail(letter.recipient, letter.raw) for letter in letters][::-1]
    return club


def _orders(game: ClubGame, seat: str) -> str:
    """A quiet turn's next mail."""
    actions = pending(game.state).actions
    moves = [x for x in actions if isinstance(x, a.Move) and not x.side]
    if moves:
        return f"move {moves[0].legion} to {moves[0].land}\ndone\nmuster none"
    return "roll" if a.Roll(seat) in actions else "\n".join(game.scripted(seat).orders())


def _time_mails(folder: Path) -> list[float]:
    """The seconds that each of some mails took, from its transaction's start to its commit."""
    game, seconds = ClubGame(reopen(folder), "amber"), []
    for _ in range(_MAILS):
        seat = game.state.question.seat
        seconds.append(seconds_to_judge(game, seat, _orders(game, seat)))
    return seconds


def _medians(folders: list[Path]) -> list[float]:
    """Three rounds, in turn and each in a new process, so that a busy moment hits all alike."""
    seconds: dict[Path, list[float]] = {folder: [] for folder in folders}
    for folder in folders * 3:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            seconds[folder] += pool.submit(_time_mails, folder).result()
    return [median(each) for each in seconds.values()]


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _serve(folder: Path, mails: int) -> dict[str, float]:
    """The daemon answers one mail each in many of the games, with maps, and then idles."""
    club = Club(folder, SETTINGS)
    with club.database.transaction() as session:
        session.connection().exec_driver_sql("UPDATE member SET settings = '{}'")
        latest = {letter.game: letter for letter in session.exec(select(Outgoing).order_by(Outgoing.id))}
    letters = list(latest.values())[:mails]
    for letter in letters:
        deliver(club.config.maildir.inbox, compose_reply(letter.raw, letter.recipient, "status", club.now))

    def answered() -> bool:
        time.sleep(0.2)
        with club.database.reading() as session:
            handled = session.exec(select(Incoming.id).where(Incoming.status == IncomingStatus.HANDLED)).all()
            unsent = session.exec(select(Outgoing.id).where(Outgoing.sent_at.is_(None))).first()
        return len(handled) == len(letters) and not unsent

    def settled() -> bool:
        time.sleep(0.2)
        return not club.database.rows(select(GameRow.id).where(GameRow.due_at <= datetime.now(UTC)))

    command = [sys.executable, "-m", "adjudicator", "--config", club.config_path, "serve"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as daemon:
        try:
            start = time.perf_counter()
            eventually(answered, seconds=900)
            rate = len(letters) / (time.perf_counter() - start)
            eventually(settled, seconds=900)  # or games that were due at the start would count as idling
            before = _cpu_seconds(daemon.pid)
            time.sleep(10)
            idle = (_cpu_seconds(daemon.pid) - before) / 10
            memory = peak_mb(daemon.pid)
        finally:
            daemon.terminate()
    return {"daemon_rss_mb": memory, "mails_per_second": rate, "idle_cpu_percent": 100 * idle}


def measure(folder: Path, mails: int) -> dict[str, float]:
    crowded = club_of(folder / "crowded", GAMES, USUAL_LENGTH)
    folders = [
        club_of(folder / "usual", 1, USUAL_LENGTH),
        club_of(folder / "long", 1, 10 * USUAL_LENGTH),
        crowded,
    ]
    usual, long, many = _medians(folders)
    return {
        "long_game_ratio": long / usual,
        "many_games_ratio": many / usual,
        "quiet_mail_ms": 1000 * usual,
        **_serve(crowded, mails),
    }
