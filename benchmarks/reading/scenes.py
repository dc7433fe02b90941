"""The moments of play in scenes.toml, each built once and put back for every mail that is tried on it."""

import re
import sqlite3
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from email.utils import formataddr
from itertools import cycle, islice
from pathlib import Path

from adjudicator.judge import position_file
from adjudicator.mail import compose_reply
from adjudicator.reports.model import Letter, Receipt, Report
from adjudicator.rules.dice import Throw
from adjudicator.store.member_values import Footer
from adjudicator.store.people import Person
from tests.support.club import Club, shared_reporter
from tests.support.stage import StagedGame

HERE = Path(__file__).parent
SCENES = tomllib.loads((HERE / "scenes.toml").read_text())
STRIKE_DICE = (6, 5, 2, 6, 4, 1, 5, 3)
"""Every strike shows these faces, from the first, so that the order of strikes changes no result."""


class TextReporter:
    """Writes one seat's reports as plain text, and nobody else's, which would take most of the time."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.receipts: list[Receipt] = []

    def report(self, report: Report) -> Letter:
        self.receipts += [report.receipt] if report.receipt else []
        if report.view.seat != self.seat:
            return Letter("", "")
        return shared_reporter(None).report(replace(report, html=False))

    def __getattr__(self, name: str) -> object:
        return getattr(shared_reporter(None), name)


class Scene:
    """A game in which `seat` is about to write."""

    def __init__(self, folder: Path, name: str) -> None:
        self.seat = SCENES[name]["seat"]
        reporter = TextReporter(self.seat)
        self._club = Club(folder / name, "answers_per_hour = 100000", lambda *_: self, reporter)
        self.game = StagedGame(self._club, "amber", reporter)
        self._play_up_to(name)

    def _play_up_to(self, name: str) -> None:
        scene = SCENES[name]
        if "after" in scene:
            self._play_up_to(scene["after"])
        if "roll" in scene:
            self._roll = scene["roll"]
        if "position" in scene:
            setup = position_file.read((HERE / "positions" / scene["position"]).read_text())
            self._club.start(players=list(setup.colours), gm="gm", position=setup)
        for seat, text in scene.get("mails", ()):
            self.game.play(seat, text)

    def roll(self, throw: Throw, dice: int) -> tuple[int, ...]:
        if throw.purpose == "move":
            return ((self._roll - 1 + throw.attempt) % 6 + 1,)  # a mulligan gives another number
        return tuple(islice(cycle(STRIKE_DICE), dice))

    @property
    def report(self) -> str:
        """The last mail that the seat has received."""
        mail = self.game.latest(self.seat)
        return f"Subject: {mail.subject}\n\n{mail.text}"

    @property
    def answer(self) -> str:
        """The same, down to the tables that every report has."""
        return re.split(r"\n=== (?:Your choices|Your legions) ===", self.report)[0]

    @property
    def footer(self) -> Footer:
        """What the judge knows of how the seat's player signs. A writer takes it from scene to scene."""
        return self.game.person(self.seat).footer

    @footer.setter
    def footer(self, footer: Footer) -> None:
        person = self.game.member(self.seat).person_id
        with self._club.database.transaction() as session:
            session.get_one(Person, person).footer = footer

    def reply(self, writer: str, text: str) -> None:
        report = self.game.latest(self.seat)
        raw = compose_reply(report.raw, report.to, text, self._club.now)
        named = f"From: {formataddr((writer, report.to))}"
        self._club.deliver(raw.replace(f"From: {report.to}".encode(), named.encode(), 1), report.to)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Afterwards the database and the sent mail are as they were."""
        sent = list(self._club.sent)
        with (
            closing(sqlite3.connect(self._club.config.judge.database)) as live,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            live.backup(copy)
            try:
                yield
            finally:
                copy.backup(live)
                self._club.sent = sent
