"""A whole game through Maildirs, with the real daemon and judge."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from adjudicator.config import Config, load_config
from adjudicator.daemon import Daemon
from adjudicator.demo.players import ScriptedPlayer, game_log
from adjudicator.durations import utc_now
from adjudicator.errors import OperatorError
from adjudicator.fog import View
from adjudicator.judge.judge import Judge
from adjudicator.mail.maildir import deliver
from adjudicator.rules.markers import COLOURS
from adjudicator.store import Database
from adjudicator.store.game_values import GameOptions

GAME = "demo"

_CONFIG = """\
# Written by `adjudicator demo`. Mail goes through the folders below, and never leaves this machine.
[judge]
captain = "{captain}"
address = "judge@titan.example"
database = "judge.db"
archive = "archive"
answers_per_hour = 100000

[maildir]
inbox = "inbox"
outbox = "mail"
"""

Answer = Callable[[bytes, datetime], bytes | None]
"""A player: from a report to the reply, if any."""


def address_of(seat: str) -> str:
    return f"{seat.lower()}@titan.example"


def write_config(folder: Path, more: str = "", captain: str = "full") -> Config:
    path = folder / "config.toml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(_CONFIG.format(captain=captain) + more)
    except OSError as error:
        raise OperatorError(f"Cannot write {path}: {error.strerror}. Choose another --dir.") from None
    return load_config(path)


class DemoTable:
    def __init__(self, folder: Path, variant: str, players: int, seed: int | None) -> None:
        self.folder, self.mails = folder, 0
        config = write_config(folder)
        self.database = Database(config.judge.database)
        judge, seats = Judge(config, utc_now), COLOURS[:players]
        with self.database.transaction() as session:
            addresses = [address_of(seat) for seat in seats]
            judge.new_game(session, GAME, addresses, variant=variant, seed=seed, options=GameOptions())
        self._daemon = Daemon(config, self.database, judge, utc_now)
        self.players: dict[str, Answer] = {
            seat: ScriptedPlayer(self.database, GAME, seat, address_of(seat), secret=number).answer
            for number, seat in enumerate(seats)
        }

    def play(self) -> Iterator[View]:
        """The judge and the players answer each other until nobody writes. Yields the public view."""
        replied = True
        while replied:
            self._daemon.run_once()
            yield game_log(self.database, GAME).view()
            replied = False
            for seat, answer in self.players.items():
                for report in self._unread(seat):
                    if reply := answer(report, utc_now()):
                        deliver(self.folder / "inbox", reply)
                        self.mails, replied = self.mails + 1, True

    def _unread(self, seat: str) -> Iterator[bytes]:
        mailbox = self.folder / "mail" / address_of(seat)
        for path in sorted((mailbox / "new").glob("*")):
            self.mails += 1
            yield path.rename(mailbox / "cur" / f"{path.name}:2,S").read_bytes()
