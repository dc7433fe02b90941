"""Reports: at chosen positions, and on the seeded games that the captain plays for tests of any report."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from itertools import count

from adjudicator import captain
from adjudicator.fog import story
from adjudicator.fog.witness import START
from adjudicator.reports.layout import SHEET
from adjudicator.reports.model import Report
from adjudicator.rules.events import Engaged
from tests.play.rig import Rig, guide_at
from tests.support.club import shared_reporter
from tests.support.games import NOON, Table
from tests.support.guide import GUIDE

KEY = "tk" + "abcdefghijklmnopqrstuv"
REPORTER = shared_reporter(None)
SECRET = 5


def report_for(table, seat, after=START, **changes):
    witness = table.witnesses[seat]
    return _report(witness, story(table.entries[max(0, after[0]) :], witness, after), changes)


def report_on(game, seat, **changes):
    """For a game of `play/rig.py`."""
    return _report(game.now.log.witness(seat), game.news(seat), changes)


def _report(witness, news, changes):
    witness = witness.copy()
    fields = {
        "game": "amber",
        "role": "player" if witness.view.seat else "observer",
        "view": witness.view,
        "news": news,
        "now": NOON,
        "key": KEY,
        "reply_to": f"judge+{KEY}@example.org",
        "deadline": NOON + timedelta(days=3),
        "knowledge": witness.ledger.knowledge(witness.view),
        "html": False,
    }
    return Report(**fields | changes)


@dataclass
class Played:
    table: Table
    reports: list
    """One for each time that the question changed, to the seat that was asked."""


@cache
def played(seed, players=2, variant="standard", steps=1500, at_random=False):
    table, told, reports, asked = Table(seed, players, variant), {}, [], None
    while (question := table.game.question) and len(table.entries) < steps:
        seat = question.seat
        if question != asked:
            reports.append(report_for(table, seat, told.get(seat, START)))
            told[seat], asked = table.witnesses[seat].shown, question
        table.do(table.random_action() if at_random else captain.choose(table.view(seat), SECRET, quick=True))
    return Played(table, reports)


def long_game():
    """The first game of three captains that has enough in it for the tests of any report."""
    for game in (played(seed, 3) for seed in count(3)):
        battles = sum(isinstance(x, Engaged) for entry in game.table.entries for x in entry.events)
        if battles > 3 and game.table.game.turn > 9:
            return game


def asked(scene, **changes):
    """The report to the seat that is asked in a scene of the guide, or at a kind of question."""
    game = _game_at(scene)
    assert scene in GUIDE or game.asked[1] == scene
    return report_on(game, game.asked[0], **changes)


_IN_THE_GUIDE = {"split": "second_turn", "move": "first_move", "fight": "attacked"}


@cache
def _game_at(scene):
    if scene in GUIDE or scene in _IN_THE_GUIDE:
        return guide_at(_IN_THE_GUIDE.get(scene, scene))
    return _STAGED[scene](Rig())


def _engage(rig):
    red = {"Rd01": "4 Titan Lion", "Rd02": "11 Ogre Ogre"}
    game = rig.turn(roll=1, **red, Bu01="103 Titan Ogre", Bu02="110 Lion Lion")
    game.play("Red", "move Rd01", "move Rd02")
    return game


def _muster(rig):
    game = rig.turn(roll=1, Rd01="4 Titan Ogre Ogre", Rd02="11 Centaur Centaur", Bu01="500 Titan Lion")
    game.play("Red", "move Rd01", "move Rd02")
    return game


def _terms(rig):
    game = rig.engagement("Ogre Ogre Troll", "Lion Lion")
    game.play("Blue", "propose both die")
    return game


def _strike(rig):
    game = rig.battle("Ogre:C1", "Lion:C4 Lion:D4")
    game.play("Red", "move C1 to C3")
    return game


def _carry(rig):
    game = rig.battle("Colossus:D4", "Centaur:C3 Centaur:C4 Centaur:E3 Troll:F4")
    rig.face = 6
    game.play("Red", "strike D4 at C3")
    return game


def _spoils(rig):
    game = rig.engagement("Ogre Ogre", "Angel Colossus", scores={"Red": 90}, Rd01="300 Titan Angel")
    game.play("Blue", "concede")
    return game


def _take(rig):
    others = {"Bu01": "300 Titan Ogre", "Gr01": "103 Titan Ogre", "Gd01": "400 Titan Ogre"}
    spare = {"Gd02": "20 Lion Lion", "Gd03": "21 Troll Troll", "Gd04": "22 Ogre Ogre"}
    game = rig.turn(roll=1, options={"variant": "twins"}, Rd01="4 Titan Angel", **others, **spare)
    game.play("Green", "concede")
    return game


def _give(rig):
    game = _take(rig)
    game.play("Green", "take 2")
    return game


_STAGED = {x.__name__[1:]: x for x in (_engage, _muster, _terms, _strike, _carry, _spoils, _take, _give)}


def seeing(report, **changes):
    return replace(report, view=replace(report.view, **changes))


def flat(text):
    return " ".join(text.split())


def said(report):
    return flat(REPORTER.report(report).text)


def sheet_in(text, title=SHEET):
    """The lines of a mail's sheet, as a person would copy them."""
    _, _, rest = text.partition(f"{title}\n")
    return [line.strip() for line in rest.lstrip("-\n").partition("-" * 60)[0].splitlines()]
