"""Moments of a game that is played once, by mail, and copied for each test that writes into one of them."""

from functools import cache
from itertools import count

from adjudicator.reports.model import Letter
from adjudicator.rules import SeededDice
from tests.support.club import Club, shared_reporter
from tests.support.guide import GUIDE, GuideDice
from tests.support.stage import StagedGame


class Receipts:
    """A reporter that writes nothing, and keeps the receipts."""

    def __init__(self):
        self.receipts = []

    def report(self, report):
        self.receipts += [report.receipt] if report.receipt else []
        return Letter("", "")

    def __getattr__(self, name):
        return getattr(shared_reporter(None), name)


class Scenes:
    """`mails` has, for each scene, the (seat, text) that lead to it from the scene before."""

    def __init__(self, folder, mails, dice=SeededDice):
        self._dice = dice
        self._folders, self._clubs = (folder / str(n) for n in count()), {}
        club = self._club()
        club.start(players=2)
        for name, leading in mails.items():
            game = self._copy(club)
            for seat, text in leading:
                game.play(seat, text)
            club = self._clubs[name] = game.club

    def at(self, name):
        return self._copy(self._clubs[name])

    def _club(self, like=None):
        return Club(next(self._folders), "answers_per_hour = 100000", self._dice, Receipts(), like=like)

    def _copy(self, old):
        club = self._club(old.saved())
        return StagedGame(club, "amber", club.reporter)


def asks(game, seat, text):
    """Sends a mail at which the judge has to ask, and returns the receipt."""
    before = game.log.settled.game
    receipt = game.send(seat, text)
    assert receipt.refused or receipt.problem or "changes nothing" in str(receipt.answers), receipt
    assert game.log.settled.game == before
    return receipt


def guide(tmp_path_factory):
    return _guide(tmp_path_factory.getbasetemp() / "guide")


@cache
def _guide(folder):
    return Scenes(folder, GUIDE, lambda seed, epoch: GuideDice())
