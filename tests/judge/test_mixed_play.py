"""Whatever players, the clock and the GM do, at whichever kind of decision, the game goes on and verifies.

One game is played by real orders through every kind of decision. Each test goes on from a copy made at one of
them. A mail on which the judge fails, and which the daemon would set aside, raises here.
"""

import random
from contextlib import closing
from datetime import timedelta
from functools import cache
from typing import get_args

import pytest
from sqlmodel import select

from adjudicator.archive.record import read
from adjudicator.archive.verifying import verify
from adjudicator.orders.from_action import order_for
from adjudicator.reports.decision.sheets import sheet
from adjudicator.rules import CHARACTERS, LANDS, pending
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.position import QuestionKind
from adjudicator.store.games import Key, Member
from tests.judge.scrawler import Scrawler
from tests.rules.soundness import assert_sound
from tests.support.club import Club, ClubGame

SETTINGS = "answers_per_hour = 100000"
KINDS = get_args(QuestionKind)
TWINS_ONLY = ("take", "give")
STEPS = ("illegal", "plan", "gm", "aside", "stale", "undo", "terms", "legal", "resign", "late")
"""Roughly in order of how likely each is to close the decision."""


def copy_of(game, folder):
    club = game.club
    folder.mkdir(parents=True)
    club.database.backup(folder / club.config.judge.database.name)
    copy = Club(folder, SETTINGS)
    copy.now, copy.sent = club.now, list(club.sent)
    return ClubGame(copy, game.name)


def tour(game):
    """Plays on, and yields at each kind of decision. The second seat attacks both legions of the third."""
    first, attacker, victim, _ = seats = list(game.state.seats)
    own, raiders, prey = (MARKERS[seat] for seat in seats[:3])

    def say(seat, orders):
        before, answer = game.state, game.write(seat, orders)
        assert game.state != before, answer.text

    def rule(*commands):
        assert not game.operator("\n".join([*commands, "because of the test"])).refused

    for seat in seats:
        say(seat, f"split {MARKERS[seat][0]}: Titan Centaur Gargoyle Ogre\nroll")
        move = next(x for x in pending(game.state).actions if isinstance(x, a.Move) and not x.side)
        say(seat, f"{order_for(move)}\ndone\nmuster none")
    markers = [marker for seat in seats for marker in MARKERS[seat][:2]]
    rule(*(f"place {marker} at {land}" for land, marker in enumerate(markers, 120)))
    rule(f"place {own[0]} at 3", f"place {prey[0]} at 1", f"score {attacker} 95", "dice 1")
    yield "split"
    say(first, f"split {own[0]}: Centaur Ogre\nsplit {own[1]}: Centaur Ogre\nroll")
    rule(f"place {own[2]} at 1000", f"place {own[3]} at 3000")
    yield "move"
    say(first, f"move {own[0]} to 100\ndone")
    yield "muster"
    say(first, "muster none")
    say(attacker, "roll")
    rule(f"place {raiders[0]} at 1", f"place {raiders[1]} at {game.state.legions[prey[1]].land}")
    yield "engage"
    say(attacker, "engage 1")
    yield "fight"
    say(victim, "propose both die")
    yield "terms"
    say(attacker, "reject")
    say(victim, "enter Centaur D4\nenter Gargoyle E3\nenter Angel C3\nenter Ogre D6\ndone")
    yield "maneuver"
    say(attacker, "enter Angel D3\nenter Centaur B2\nenter Gargoyle A1\nenter Ogre B1")
    rule("dice 6 6 6 6 6 6")
    yield "strike"
    say(attacker, "strike D3 at D4")
    yield "carry"
    say(attacker, "carry E3")
    yield "strike_back"
    rule("dice 1 1 1 1 1 1")
    say(victim, "concede\nstrike C3 at B2")
    yield "spoils"
    say(attacker, "acquire Angel")
    say(victim, "concede")
    say(attacker, "acquire none\nsummon none")
    if game.state.variant == "twins":
        yield "take"
        say(victim, "take 1")
        yield "give"


@pytest.fixture(scope="module")
def games_at(tmp_path_factory):
    @cache
    def copies(variant):
        folder = tmp_path_factory.mktemp(variant)
        # The turn limit keeps a game short once only captains are left.
        game = Club(folder, SETTINGS).start(players=4, gm="gm", variant=variant, turn_limit=5)
        return {kind: copy_of(game, folder / kind) for kind in tour(game)}

    return copies


class Mixer:
    """Takes steps of each sort in a game, and checks it after every mail."""

    def __init__(self, game, seed):
        self.game, self.random, self.scrawler = game, random.Random(seed), Scrawler(seed)
        self.pick = self.random.choice
        self.checked, self.mails_checked = game.state, len(game.club.sent)

    def take(self, step):
        if self.game.state.question:
            getattr(self, step)(self.game.state)

    def check(self):
        game = self.game
        log = game.log
        assert_sound(log.game)
        people = self.people()
        for seat in people:
            told = game.latest(seat)
            asked = bool(log.game.question) and log.game.question.seat == seat
            if asked:
                with game.club.database.reading() as session:
                    key = session.exec(select(Key).where(Key.token == told.key)).one()
                assert "Your move" in told.subject and key.moment == log.view(seat).moment
            elif log.game.result:
                assert told.says(log.head_hash), f"{seat} has not been told of the end"
        assert not log.game.question or log.game.question.seat in people
        self.check_losses(log.game, people)

    def check_losses(self, state, people):
        """Whoever has lost a legion hears of it, whether or not anything is asked of them."""
        sent = self.game.club.sent
        for seat in people:
            lost = any(x.marker not in state.legions for x in self.checked.legions_of(seat))
            if lost and not self.checked.seats[seat].resigning and not state.is_fighting(seat):
                assert self.game.latest(seat) in sent[self.mails_checked :], f"{seat} has not been told"
        self.checked, self.mails_checked = state, len(sent)

    def people(self):
        with self.game.club.database.reading() as session:
            return list(
                session.exec(select(Member.seat).where(Member.role == "player", Member.address != ""))
            )

    def somebody(self, state):
        return self.pick([state.question.seat, self.pick(self.people())])

    def write(self, who, *lines):
        if who == "gm" or who in self.people():
            self.game.write(who, "\n".join(lines))
            self.check()

    def some_action(self, state):
        actions = pending(state).actions
        return str(order_for(self.pick([x for x in actions if getattr(x, "side", None)] or actions)))

    def legal(self, state):
        seat = state.question.seat
        self.write(seat, *self.pick([sheet(self.game.log.view(seat)), [self.some_action(state)]]))
        assert self.game.state != state or self.game.latest(seat).says("held"), self.game.latest(seat).text

    def illegal(self, state):
        seat = self.somebody(state)
        self.write(seat, *self.scrawler.wild(state, seat), *self.scrawler.wild(state, seat))

    def undo(self, state):
        self.write(state.question.seat, self.some_action(state))
        self.write(state.question.seat, self.pick(["undo", "undo all"]))

    def plan(self, state):
        seat = self.somebody(state)
        legion = self.pick([x.marker for x in state.legions_of(seat)] or [MARKERS[seat][0]])
        steps = self.pick([[], [f"if roll 1, 2, 3: move {legion} muster best"], [f"move {legion}", "done"]])
        habit = self.pick(
            ["roll", "muster", "acquire", "strike", "battle all", "flee all over 1x", "carry off"]
        )
        self.write(
            seat, *self.pick([["plan", "roll", *steps, "end"]] * 3 + [["cancel plan"], [f"auto {habit}"]])
        )

    def terms(self, state):
        engagement = state.engagement
        seat = self.pick(list(engagement.seats.values())) if engagement else self.somebody(state)
        winner = self.pick(
            [x for x in (engagement.legions.values() if engagement else ()) if x in state.legions]
            or [*state.legions]
        )
        losing = f"propose {winner} wins losing {self.pick(state.contents[winner] or ['Ogre'])}"
        self.write(seat, self.pick([losing, losing, f"propose {winner} wins", "propose both die", "concede"]))
        if engagement and self.random.random() < 0.7:
            self.write(engagement.opponent(seat), self.pick(["accept", "reject"]))

    def resign(self, state):
        seat = self.somebody(state)
        self.write(seat, "resign")
        self.write(seat, "confirm")

    def late(self, state):
        """Lets the deadline and the grace period pass."""
        self.game.club.wait(step=timedelta(hours=13), days=4)
        self.check()

    def stale(self, state):
        """Answers an earlier report."""
        seat = self.somebody(state)
        report = self.pick(self.game.club.mail_to(self.game.member(seat).address)[-4:])
        self.game.club.reply(report, self.pick([self.some_action(state), "done", "undo", "concede"]))
        self.check()

    def aside(self, state):
        today = self.game.club.now.date()
        away = f"away {today} to {today + timedelta(days=2)}"
        orders = [
            "draw yes",
            "draw no",
            away,
            "away off",
            "appeal: no",
            "press gm: hello",
            "history",
            "status",
        ]
        self.write(self.somebody(state), self.pick(orders))

    def gm(self, state):
        commands = [self.command(state) for _ in range(self.pick([1, 1, 2]))]
        self.write("gm", *["preview"] * (self.random.random() < 0.1), *commands, "because I say so")

    def command(self, state):
        pick, seat, legion = self.pick, self.somebody(state), self.pick(list(state.legions))
        lands = [x.land for x in state.legions.values()] + self.random.sample(list(LANDS), 4)
        hexes = [x.hex for x in state.battle.pieces if x.hex] if state.battle else []
        last = self.game.log.view().log
        commands = [
            f"rewind {last - pick([0, 1, 3, 10])}{pick(['', ' fresh dice'])}",
            f"rewind turn {state.turn} {state.mover}",
            f"place {legion} at {pick(lands)}",
            f"add {pick(list(CHARACTERS))} to {legion}",
            f"remove {pick(state.contents[legion] or ['Ogre'])} from {legion}",
            f"score {seat} {pick([0, 99, 400, 499])}",
            f"create {pick(state.seats[seat].markers or [legion])} at {pick(lands)}: 2 Trolls, Angel",
            f"disband {legion}",
            f"correct {legion}: {', '.join([*state.contents[legion][1:], pick(list(CHARACTERS))])}",
            f"dice {pick(['1', '6', '6 6 6 6 6 6'])}",
            f"as {state.question.seat}: {self.some_action(state)}",
            f"as {seat}: {pick(['undo', 'resign', 'concede', 'auto battle all', 'status'])}",
            f"allow {seat} {pick([1, 2, 3])}",
            f"replace {seat} with {pick(['captain', f'new{self.random.randrange(999)}@example.org'])}",
            f"eliminate {seat}",
            pick(["extend 1 day", f"pause until {self.game.club.now.date() + timedelta(days=2)}", "resume"]),
            pick([f"resend {seat}", "peek", "peek position", "log", "uphold 1", "announce Play on."]),
        ]
        if hexes:
            commands += [
                f"place {pick(hexes)} at {pick(list(HEXES))}",
                f"{pick(['slay', 'remove'])} {pick(hexes)}",
                f"hits {pick(hexes)} {pick([0, 2, 3, 6])}",
            ]
        return pick(commands)


def play(games_at, folder, variant, kind, seed, steps, more):
    game = copy_of(games_at(variant)[kind], folder / "copy")
    with closing(game.club.database):
        assert game.state.question.kind == kind
        mixer = Mixer(game, f"{variant} {kind} {steps} {seed}")
        for step in (*steps, *mixer.random.choices(STEPS, weights=[3, 2, 4, 1, 1, 2, 2, 9, 0.3, 1], k=more)):
            mixer.take(step)
        if game.state.question:
            game.operator("end game because the test is over")
        mixer.check()
        assert verify(read(game.club.config.judge.archive / game.name)).actions


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_mixture_at_each_kind_of_decision(games_at, tmp_path, kind):
    at = KINDS.index(kind)
    steps = STEPS[at % 5], STEPS[(at + 2) % 5], STEPS[5 + at % 5], STEPS[5 + (at + 2) % 5]
    play(games_at, tmp_path, "twins", kind, 0, steps, more=0)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    ("variant", "kind"),
    [("twins", kind) for kind in KINDS] + [("standard", kind) for kind in KINDS if kind not in TWINS_ONLY],
)
def test_every_step_at_every_kind_of_decision(games_at, tmp_path, variant, kind, step, seed):
    play(games_at, tmp_path, variant, kind, seed, (step,), more=15)
