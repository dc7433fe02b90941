"""A judge that is run by its commands alone, and whose disk can be rolled back while its mailbox stays."""

import shutil
from datetime import UTC, datetime
from unittest import mock

from adjudicator.config import load_config
from adjudicator.demo.players import game_log
from adjudicator.mail import compose_reply
from adjudicator.mail.maildir import deliver
from adjudicator.store import Database
from adjudicator.store.games import game_named
from tests.support.club import JUDGE, Club, Mail, shared_reporter
from tests.support.commands import run
from tests.support.dice import seed_for

PEOPLE = ("ann", "bob", "cat", "dan", "gm", "operator")


class Operated:
    """Ann is Red and Bob is Blue in the game amber. Mail goes through `office`, or else through Maildirs."""

    def __init__(self, folder, office=None, operator=False):
        self.folder, self.disk, self._office = folder, folder / "disk", office
        Club(self.disk).database.close()
        self.config_path = self.disk / "config.toml"
        judge = {"database": "adjudicator.db"} | ({"operator": "operator@example.org"} if operator else {})
        if office:
            office.write_config(self.disk, judge=judge)
        else:
            keys = "".join(f'{key} = "{value}"\n' for key, value in judge.items())
            maildirs = '[maildir]\ninbox = "../inbox"\noutbox = "../outbox"\n'
            self.config_path.write_text(f'[judge]\naddress = "{JUDGE}"\n{keys}{maildirs}')
        self.config = load_config(self.config_path)
        self.file = self.config.judge.database
        self.start("amber")

    def start(self, name):
        players = ["--player", "ann@example.org", "--player", "bob@example.org"]
        self.run("game", "new", name, *players, "--gm", "gm@example.org", "--seed", seed_for(2))

    def run(self, *arguments, status=0):
        with mock.patch("adjudicator.judge.judge.Reporter", shared_reporter):
            return run(self.config_path, *arguments, status=status)

    def gm(self, command):
        return self.run("gm", "amber", command, "--reason", "so", "--yes")

    def serve(self, status=0):
        """The new mail, by recipient."""
        self.run("serve", "--once", status=status)
        return self.collect()

    def collect(self):
        return {who: [Mail(f"{who}@example.org", raw) for raw in self._collect(who)] for who in PEOPLE}

    def post(self, raw):
        self._office.submit(raw) if self._office else deliver(self.folder / "inbox", raw)

    def reply(self, mail, orders, sender=None):
        self.post(compose_reply(mail.raw, sender or mail.to, orders, datetime.now(UTC)))
        return self.serve()

    def snapshot(self):
        shutil.copytree(self.disk, self.folder / "snapshot")

    def roll_back(self):
        shutil.rmtree(self.disk)
        shutil.copytree(self.folder / "snapshot", self.disk)

    def wipe(self):
        """Leaves a new server, with only the config."""
        config = self.config_path.read_text()
        shutil.rmtree(self.disk)
        self.disk.mkdir()
        self.config_path.write_text(config)

    @property
    def seeds(self):
        with Database(self.file) as database, database.reading() as session:
            return game_named(session, "amber").seeds

    @property
    def position(self):
        with Database(self.file) as database:
            return game_log(database, "amber").game

    def _collect(self, who):
        if self._office:
            return self._office.collect(f"{who}@example.org")
        files = sorted(self.folder.glob(f"outbox/{who}@example.org/new/*"))
        return [file.rename(file.parents[1] / "cur" / file.name).read_bytes() for file in files]
