"""Games at a chosen position, for tests that play on from there by mail."""

from dataclasses import replace
from itertools import count

from adjudicator.orders.spelling import parted
from adjudicator.reports.model import Letter
from adjudicator.rules import SeededDice
from tests.support.club import Club, ClubGame, shared_reporter
from tests.support.positions import Playable, Positions

_STARTED = {}


class StagedGame(ClubGame, Playable):
    def __init__(self, club, name, stage):
        super().__init__(club, name)
        self._stage = stage

    def send(self, who, *lines):
        """Replies to somebody's last report, and returns the receipt. Press or a memo is a paragraph."""
        self.write(who, "\n".join(parted(lines)))
        return self._stage.receipts[-1]

    def resign(self, seat):
        before = self.state
        assert self.play(seat, "resign") == ["held"]
        assert self.state == before
        self.play(seat, "confirm")

    def report(self, who):
        """What went into somebody's last report."""
        return self._stage.reports[self.latest(who).key]


class Collector:
    """A reporter that keeps what it is given."""

    def __init__(self):
        self.receipts, self.reports, self.text_only, self.blank = [], {}, set(), False
        self.alter = lambda report: report

    def report(self, report):
        if self.blank:
            return Letter("", "")
        report = self.alter(report)
        self.receipts += [report.receipt] if report.receipt else []
        # Maps are slow to draw, and the first mail is always in HTML.
        plain = report.welcome or (report.view.seat or report.role) in self.text_only
        self.reports[report.key] = replace(report, html=False) if plain else report
        return shared_reporter(None).report(self.reports[report.key])

    def __getattr__(self, name):
        return getattr(shared_reporter(None), name)


class Stage(Positions):
    """With None for `face`, the dice are the game's own."""

    def __init__(self, folder, settings=""):
        self.collector = Collector()
        self._settings = f"answers_per_hour = 100000\n{settings}"
        self.receipts, self.reports = self.collector.receipts, self.collector.reports
        self._folders = (folder / str(n) for n in count())

    def _dice(self, seed, epoch):
        return self if self.face else SeededDice(seed, epoch)

    def opening(self, players=2, **options):
        """A new game in a club of its own."""
        club = Club(next(self._folders), self._settings, self._dice, self.collector)
        self.game = StagedGame(club, club.start(players=players, **options).name, self)
        return self.game

    def _new_game(self, players, **options):
        """Most tests ask for the same few, so each is started once and its database is copied."""
        key = repr((players, options, self._settings))
        if key in _STARTED:
            club = Club(next(self._folders), self._settings, self._dice, self.collector, stored=_STARTED[key])
            self.game = StagedGame(club, options.get("name", "amber"), self)
            return self.game
        self.collector.blank = True  # the opening is about to be replaced, so nobody reads of it
        game = self.opening(players, **options)
        self.collector.blank = False
        game.club.sent.clear()
        _STARTED[key] = game.club.stored()
        return game
