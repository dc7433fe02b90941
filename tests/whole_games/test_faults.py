"""Games played while everything goes wrong must come out as they would have without a fault."""

import random
import re
import signal
import time
from collections import Counter
from itertools import chain

import pytest
from click.testing import CliRunner
from sqlalchemy import text
from sqlmodel import select

from adjudicator import log
from adjudicator.cli import main
from adjudicator.keys import new_key
from adjudicator.mail import read_mail
from adjudicator.store.games import log_texts
from adjudicator.store.mail import Incoming, IncomingStatus, Outgoing, OutgoingStatus
from tests.support.club import Club, Mail
from tests.support.live import LiveGame
from tests.support.post_offices import ACCEPT_AND_DROP, DROP, eventually, light_post_office

FAULTS = ("451 4.3.0 Try later", "550 5.1.1 No such user", DROP, ACCEPT_AND_DROP)


class Storm:
    """Passes the players' replies on, and breaks something with most of them."""

    def __init__(self, game, seed, kill_every):
        self.game, self.office, self.random, self.kill_every = (
            game,
            game.office,
            random.Random(seed),
            kill_every,
        )
        self.submitted, self.delayed, self.done = [], [], Counter()

    def play(self):
        quiet_since = time.monotonic()
        while self.game.state.question:
            replies = self.game.replies()
            for reply in replies:
                self.carry(reply)
                quiet_since = time.monotonic()
            assert time.monotonic() - quiet_since < 120, self.game.log_file.read_text()
            if not replies:
                self.unstick()
                time.sleep(0.05)
        for reply in self.delayed:
            self.submit(reply)

    def carry(self, reply):
        turn = self.done["replies"] = self.done["replies"] + 1
        if turn % 3 == 0:
            fault = FAULTS[turn // 3 % len(FAULTS)]
            at_rcpt = fault != ACCEPT_AND_DROP and self.random.random() < 0.5
            (self.office.recipient_faults if at_rcpt else self.office.data_faults).append(fault)
            self.done[fault] += 1
        if turn % 4 == 0:
            # The player sent the same orders twice, and one of the two is overtaken by later mail.
            self.delayed.append(re.sub(rb"(?im)^(Message-ID: <)", rb"\1again.", reply, count=1))
        self.submit(reply)
        if self.delayed and self.random.random() < 0.3:
            self.submit(self.delayed.pop(0))
        if self.random.random() < 0.3:
            self.submit(self.random.choice(self.submitted))
        if self.random.random() < 0.15:
            self.office.relay.drop()
        if turn % self.kill_every == 0:
            time.sleep(self.random.uniform(0, 0.15))
            self.game.stop(signal.SIGKILL)
            self.game.serve()
            self.done["kills"] += 1

    def submit(self, raw):
        self.submitted.append(raw)
        self.office.submit(raw)

    def unstick(self):
        """As the operator would. It also skips the minutes that deferred mail would wait."""
        with self.game.database.transaction() as session:
            session.execute(text("UPDATE outgoing SET next_attempt_at = NULL WHERE status = 'queued'"))
            stuck = session.exec(select(Outgoing.id).where(Outgoing.status == OutgoingStatus.STUCK)).all()
        for letter in stuck:
            command = ["--config", str(self.game.config_file), "mail"]
            assert f"out-{letter}" in CliRunner().invoke(main, [*command, "list"]).output
            assert CliRunner().invoke(main, [*command, "retry", f"out-{letter}"]).exit_code == 0

    def has_settled(self):
        self.unstick()
        self.game.replies()
        with self.game.database.reading() as session:
            handled = session.exec(select(Incoming.id).where(Incoming.status == IncomingStatus.HANDLED)).all()
            unsent = session.exec(select(Outgoing.id).where(Outgoing.status != OutgoingStatus.SENT)).all()
        return len(handled) >= len(set(self.submitted)) and not unsent


def history(database):
    with database.reading() as session:
        return [(entry.action, entry.events) for entry in map(log.load, log_texts(session, 1))]


def weather(folder, seed, kill_every, turn_limit=None):
    """Plays one game through a storm, checks it, and returns what was done to it."""
    folder.mkdir()
    options = ["--seed", seed, *(["--turn-limit", turn_limit] if turn_limit else [])]
    with light_post_office() as office, LiveGame(office, folder, *options, imap={"poll_seconds": 1}) as game:
        storm = Storm(game, seed, kill_every)
        storm.play()
        eventually(storm.has_settled, seconds=120)
        game.replies()
        with game.database.reading() as session:
            mails = session.exec(select(Incoming).order_by(Incoming.position)).all()
            letters = session.exec(
                select(Outgoing.message_id).where(Outgoing.recipient != office.judge)
            ).all()
            keys = session.execute(text("SELECT token FROM key ORDER BY rowid")).scalars().all()
        played = history(game.database)

    # No order is lost or applied twice.
    assert sorted(x.message_id for x in mails) == sorted(
        read_mail(x).message_id for x in set(storm.submitted)
    )
    # Every report is delivered, and a second copy is the same message.
    delivered = [Mail(address, raw) for address, raws in game.received.items() for raw in raws]
    assert {mail.message["Message-ID"] for mail in delivered} == set(letters)
    assert len({mail.raw for mail in delivered}) == len(letters)

    # A reply that came while the archive was being made shared the last mail, but here needs its own key.
    calm = Club(folder / "calm", "answers_per_hour = 100000", keys=chain(keys, iter(new_key, None)).__next__)
    calm.start(players=list(game.addresses), seed=seed, turn_limit=turn_limit)
    for mail in mails:
        calm.deliver(mail.raw, mail.sender)
    assert played == history(calm.database)
    return storm.done


@pytest.mark.slow
def test_a_short_game_through_a_storm(tmp_path):
    done = weather(tmp_path / "game", seed=1, kill_every=3, turn_limit=5)
    assert done["kills"] >= 4
    assert all(done[fault] for fault in FAULTS)


@pytest.mark.long
def test_whole_games_through_two_hundred_kills(tmp_path):
    done, seed = Counter(), 0
    while done["kills"] < 200:
        seed += 1
        done += weather(tmp_path / f"game-{seed}", seed, kill_every=1)
    print(f"{seed} games: {dict(done)}")
