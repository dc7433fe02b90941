"""A judge with its database and a clock, and people who write to it, all in one process.

club = Club(tmp_path)
game = club.start(players=2)
ack = game.write("Red", "roll")
"""

import email
import email.policy
import re
import secrets
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email.parser import BytesHeaderParser
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from sqlmodel import select

from adjudicator.config import parse_config
from adjudicator.demo.players import ScriptedPlayer, game_log
from adjudicator.judge.judge import Judge
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.keys import new_key
from adjudicator.mail import compose_reply, find_keys
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.reporter import Reporter
from adjudicator.rules import SeededDice, ordinary_moves
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.ruleset import STANDARD
from adjudicator.store import Database
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import Key, game_named, members_of
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing, OutgoingStatus
from adjudicator.store.people import Person
from tests.support.dice import TOWERS, seed_for
from tests.support.positions import as_a_scene

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
JUDGE = "judge@example.org"
shared_reporter = cache(Reporter)  # compiling the templates would be most of a short test's time


@cache
def _empty_database():
    """Copying one is ten times as quick as migrating one."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.db")
        Database(path).close()
        return path.read_bytes()


def create_database(path, stored=b""):
    if not path.exists():
        path.touch(mode=0o600)
        path.write_bytes(stored or _empty_database())


class _PlainWelcome:
    """A first mail is in HTML, since nobody could choose yet. Its map is slow to draw."""

    def __init__(self, reporter):
        self._reporter = reporter

    def report(self, report):
        return self._reporter.report(replace(report, html=False) if report.welcome else report)

    def __getattr__(self, name):
        return getattr(self._reporter, name)


def address_of(who):
    return who if "@" in who else f"{who.lower()}@example.org"


@dataclass
class Mail:
    to: str
    raw: bytes

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @cached_property
    def headers(self):
        """Undecoded, which is much quicker."""
        return BytesHeaderParser().parsebytes(self.raw.partition(b"\r\n\r\n")[0])

    @property
    def key(self):
        return find_keys(self.headers["Message-ID"])[0]

    def says(self, words):
        """Whether the text holds these words, however its lines are wrapped and prefixed."""
        return _unwrapped(words) in _unwrapped(self.text)


def _unwrapped(text):
    return " ".join(word for word in text.split() if word not in ("|", "#|", "#"))


class Saved(NamedTuple):
    database: bytes = b""
    now: datetime = START
    sent: tuple[Mail, ...] = ()
    replies: tuple[str, ...] = ()


class Club:
    """`settings` are more lines for [judge]. Mail counts as sent at once, unless `sending` is off."""

    def __init__(
        self, folder, settings="", dice=SeededDice, reporter=None, keys=new_key, captain="quick", like=None
    ):
        folder.mkdir(parents=True, exist_ok=True)
        text = f'[judge]\naddress = "{JUDGE}"\ncaptain = "{captain}"\n{settings}\n'
        text += '[maildir]\ninbox = "inbox"\noutbox = "outbox"\n'
        self.config_path = folder / "config.toml"
        self.config_path.write_text(text)
        self.config = parse_config(text, self.config_path)
        like = like or Saved()
        create_database(self.config.judge.database, like.database)
        self.database = Database(self.config.judge.database)
        self.now, self.sending, self.sent = like.now, True, list(like.sent)
        self._replies = Counter(like.replies)
        self.dice, self.reporter = (
            dice,
            reporter or _PlainWelcome(shared_reporter(self.config.judge.templates)),
        )
        self.judge = Judge(self.config, lambda: self.now, dice=dice, keys=keys, reporter=self.reporter)

    def saved(self):
        """What another club needs, as `like`, to go on from here."""
        with closing(sqlite3.connect(self.config.judge.database)) as connection:
            return Saved(connection.serialize(), self.now, tuple(self.sent), tuple(self._replies.elements()))

    def context(self, session):
        return Context(session, self.now, self.config.judge, self.reporter, self.dice, new_key)

    def open(self, session, name):
        return OpenGame(self.context(session), game_named(session, name))

    def start(
        self,
        name="amber",
        players=2,
        *,
        gm=None,
        towers=TOWERS,
        seed=None,
        variant="standard",
        html=False,
        position=None,
        rules=STANDARD,
        **options,
    ):
        """`players` is a number, or a list of names, addresses and "captain". A `seed` overrides `towers`."""
        who = COLOURS[:players] if isinstance(players, int) else players
        addresses = [each if each == "captain" else address_of(each) for each in who]
        with self.database.transaction() as session:
            row = self.judge.new_game(
                session,
                name,
                addresses,
                variant=variant,
                gm=gm and address_of(gm),
                seed=seed_for(len(who), towers) if seed is None else seed,
                options=GameOptions(**options),
                position=position,
                rules=rules,
            )
            for member in members_of(session, row.id):
                member.settings = replace(member.settings, html=html)
        self.tick()
        return ClubGame(self, name)

    def game(self, name):
        return ClubGame(self, name)

    def deliver(self, raw, sender=""):
        """Puts a message before the judge, and returns all the mail that follows."""
        with self.database.transaction() as session:
            mail = Incoming(
                digest=secrets.token_hex(),
                sender=sender,
                size=len(raw),
                arrived_at=self.now,
                raw=raw,
                status=IncomingStatus.HANDLED,
            )
            self.judge.handle(session, mail)
        return self.tick()

    def reply(self, mail, orders, sender=None):
        sender = address_of(sender or mail.to)
        # The judge repeats a Message-ID, so a random one would make like games differ.
        self._replies[sender] += 1
        numbered = f"Message-ID: <{self._replies[sender]}.{sender}>".encode()
        raw = compose_reply(mail.raw, sender, orders, self.now)
        return self.deliver(re.sub(rb"Message-ID:\s*<.*>", lambda _: numbered, raw, count=1), sender)

    def write_afresh(self, sender, text):
        """A new message, not a reply."""
        head = (
            f"From: {address_of(sender)}\nTo: {JUDGE}\nSubject: Titan\nMessage-ID: <{secrets.token_hex()}@x>"
        )
        return self.deliver(f"{head}\n\n{text}\n".encode(), address_of(sender))

    def tick(self, mailbox_readable=True):
        """Does what the daemon would between mails, and returns the mail sent."""
        before = len(self.sent)
        self._send()
        while True:
            with self.database.transaction() as session:
                due = self.judge.games_due(session, self.now)
            for game in due:
                self.judge.attend(self.database, game, self.now if mailbox_readable else None)
            if not due:
                return self.sent[before:]
            self._send()

    def wait(self, step=timedelta(hours=1), mailbox_readable=True, **time):
        """Lets time pass, as `wait(days=3)`, and returns the mail sent meanwhile."""
        before, end = len(self.sent), self.now + timedelta(**time)
        while self.now < end:
            self.now = min(self.now + step, end)
            self.tick(mailbox_readable)
        return self.sent[before:]

    def mail_to(self, who):
        return [mail for mail in self.sent if mail.to == address_of(who)]

    def _send(self):
        with self.database.transaction() as session:
            queued = select(Outgoing).where(Outgoing.status == OutgoingStatus.QUEUED).order_by(Outgoing.id)
            for letter in session.exec(queued) if self.sending else ():
                letter.status, letter.sent_at = OutgoingStatus.SENT, self.now
                self.sent.append(Mail(letter.recipient, letter.raw))


class ClubGame:
    """`who` is a seat, or "gm"."""

    def __init__(self, club, name):
        self.club, self.name, self._scripted = club, name, {}

    @property
    def log(self):
        return game_log(self.club.database, self.name)

    @property
    def state(self):
        return self.log.game

    def member(self, who):
        with self.club.database.reading() as session:
            members = members_of(session, game_named(session, self.name).id)
            return next(x for x in members if who in (x.seat, x.role))

    def person(self, who):
        with self.club.database.reading() as session:
            return session.get_one(Person, self.member(who).person_id)

    def entries(self):
        with self.club.database.reading() as session:
            return self.club.open(session, self.name).entries()

    def latest(self, who):
        """The last report to somebody."""
        member = self.member(who)
        with self.club.database.reading() as session:
            own = set(session.exec(select(Key.token).where(Key.member_id == member.id)))
        mails = reversed(self.club.mail_to(member.address))
        return next(x for x in mails if own.intersection(find_keys(x.headers["Message-ID"])))

    def write(self, who, orders):
        """Replies to somebody's last report, and returns the one mail that answers it."""
        report = self.latest(who)
        (answer,) = [
            x for x in self.club.reply(report, orders) if x.headers["Auto-Submitted"] == "auto-replied"
        ]
        return answer

    def operator(self, commands):
        """Gives GM commands as the command line does, and returns the receipt."""
        parsed = parse(commands.splitlines(), role="gm")
        assert parsed.orders and not parsed.mistakes, parsed
        with self.club.database.transaction() as session:
            receipt = self.club.judge.command(session, self.name, [line.order for line in parsed.orders])
        self.club.tick()
        return receipt

    def scripted(self, seat, habits=()):
        if (seat, habits) not in self._scripted:
            self._scripted[seat, habits] = ScriptedPlayer(self.club.database, self.name, seat, "", habits)
        return self._scripted[seat, habits]

    def play_until(self, reached=lambda state: False, habits=()):
        """Scripted players answer until the state is as wanted or the game is over. Returns the state."""
        while (state := self.state).question and not reached(state):
            self.write(state.question.seat, "\n".join(self.scripted(state.question.seat, habits).orders()))
            assert self.state != state, self.latest(state.question.seat).text
        return state

    def first_moves(self, seats):
        """So many seats take their first turn. Each moves one legion, and musters nothing."""
        for _ in range(seats):
            (legion,) = self.state.legions_of(seat := self.state.mover)
            self.write(seat, f"split {legion.marker}: Angel, Centaur, 2 Ogres")
            taken = {x.land for x in self.state.legions.values()}
            land = min(ordinary_moves(legion.land, self.state.roll, [], []).keys() - taken)
            self.write(seat, f"move {legion.marker} to {land} muster none\ndone")

    def set_up(self, *events, ask=None):
        """Writes events straight into the log, to reach a position quickly, and sends fresh reports.

        `ask` is the (seat, kind) of the question that is then open, if that changes.
        """
        with self.club.database.transaction() as session:
            game = self.club.open(session, self.name)
            game.state = game.state.with_entry("judge", events=as_a_scene(game.position, events, ask))
            delivery.make_due(*(game.players if self.club.sent else game.members))
            game.row.due_at = self.club.now
            game.save()
        self.club.tick()
