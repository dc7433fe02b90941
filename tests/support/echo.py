"""A judge that answers each mail with its own text, and a daemon around it."""

import itertools
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlmodel import select

from adjudicator.config import load_config
from adjudicator.daemon import Daemon
from adjudicator.mail import compose, maildir, read_mail
from adjudicator.store.database import Database
from adjudicator.store.mail import Outgoing, Priority
from tests.support.club import create_database

ANN, BOB, CAT, JUDGE = (f"{name}@example.org" for name in ("ann", "bob", "cat", "judge"))
MAILDIR_CONFIG = f"""
[judge]
address = "{JUDGE}"
database = "judge.db"
[maildir]
inbox = "inbox"
outbox = "outbox"
"""
_numbers = itertools.count()


def message(text, sender=ANN, message_id=None, to=JUDGE):
    message_id = f"<{next(_numbers)}@example.org>" if message_id is None else message_id
    header = f"Message-ID: {message_id}\r\n" if message_id else ""
    return f"From: {sender}\r\nTo: {to}\r\nSubject: orders\r\n{header}\r\n{text}\r\n".encode()


def texts(mail):
    return [raw.partition(b"\r\n\r\n")[2].decode().strip() for raw in mail]


def letter(recipient, text, now, priority=Priority.ANSWER):
    composed = compose(
        sender=JUDGE, sender_name="J", recipient=recipient, subject="Echo", text=text, date=now
    )
    return Outgoing(
        message_id=composed.message_id,
        recipient=recipient,
        raw=composed.raw,
        created_at=now,
        priority=priority,
    )


class Clock:
    ahead = timedelta()
    _frozen_at = None

    def freeze(self):
        self._frozen_at = datetime.now(UTC)

    def __call__(self):
        return (self._frozen_at or datetime.now(UTC)) + self.ahead


class EchoJudge:
    def __init__(self, config, clock):
        self.clock = clock
        self.faults = {}  # a mail's text: what handling it raises
        self.slices = {}  # a game: how many slices it still needs
        self.calls = []

    def handle(self, session, mail):
        reply = read_mail(mail.raw, mail.size)
        text = reply.problem or " ".join(reply.lines)
        self.calls.append(text if reply.kind == "orders" else reply.kind)
        if reply.kind == "orders":
            session.add(letter(mail.sender, text, self.clock()))
            session.flush()
        if text in self.faults:
            raise self.faults[text]

    def recover(self, session):
        pass

    def set_aside(self, session, mail):
        session.add(letter(mail.sender, "set aside", self.clock()))

    def undeliverable(self, session, outgoing):
        session.add(letter("gm@example.org", f"undeliverable to {outgoing.recipient}", self.clock()))

    def games_due(self, session, now):
        return [game for game, left in self.slices.items() if left]

    def attend(self, database, game_id, read_until):
        self.calls.append((game_id, read_until))
        if game_id in self.faults:
            raise self.faults[game_id]
        self.slices[game_id] -= 1
        with database.transaction() as session:
            session.add(letter(BOB, f"game {game_id}", self.clock()))
        return True


class Rig:
    def __init__(self, config_file):
        self.config_file = config_file
        self.config = load_config(config_file)
        self.clock = Clock()
        self.judge = EchoJudge(self.config, self.clock)
        create_database(self.config.judge.database)
        self.restart()

    def restart(self):
        self.database = Database(self.config.judge.database, patience=0.2)
        self.daemon = Daemon(self.config, self.database, self.judge, self.clock)

    def run(self):
        self.daemon.run_once()

    @contextmanager
    def serving(self):
        thread = threading.Thread(target=self.daemon.serve)
        thread.start()
        try:
            yield
        finally:
            self.daemon.stop()
            thread.join()

    def queue(self, recipient, text, priority=Priority.ANSWER):
        with self.database.transaction() as session:
            session.add(letter(recipient, text, self.clock(), priority))

    def rows(self, table):
        with self.database.reading() as session:
            return session.exec(select(table)).all()

    def post(self, raw):
        return maildir.deliver(self.config.maildir.inbox, raw)

    def received(self, address):
        return texts(
            file.read_bytes() for file in sorted(self.config.maildir.outbox.glob(f"{address}/new/*"))
        )
