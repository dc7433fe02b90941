"""Games at a chosen position, for tests that play on from there by mail."""

from dataclasses import replace
from functools import wraps
from itertools import count

from adjudicator.orders.spelling import parted
from adjudicator.reports.model import Letter
from adjudicator.rules import SeededDice
from tests.support.club import Club, ClubGame, shared_reporter
from tests.support.positions import Playable, Positions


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
        self.alter = None

    def report(self, report):
        if self.blank:
            return Letter("", "")
        report = self.alter(report) if self.alter else report
        self.receipts += [report.receipt] if report.receipt else []
        # Maps are slow to draw, and the first mail is always in HTML.
        plain = report.welcome or (report.view.seat or report.role) in self.text_only
        self.reports[report.key] = replace(report, html=False) if plain else report
        return shared_reporter(None).report(self.reports[report.key])

    def __getattr__(self, name):
        return getattr(shared_reporter(None), name)


def _built_once(build):
    """Many tests begin at the same scene. The first builds it, and the others get a copy."""
    built = []

    @wraps(build)
    def scene(stage, *arguments, **options):
        collector = stage.collector
        given = stage._settings, stage.face, collector.blank, collector.alter, set(collector.text_only)
        wanted = arguments, options, given
        for request, saved, name, reports, face in built:
            if request == wanted:
                stage.reports.update(reports)
                stage.face, stage.game = face, StagedGame(stage._club(saved), name, stage)
                return stage.game
        game = build(stage, *arguments, **options)
        built.append((wanted, game.club.saved(), game.name, dict(stage.reports), stage.face))
        return game

    return scene


class Stage(Positions):
    """With None for `face`, the dice are the game's own."""

    def __init__(self, folder, settings=""):
        self.collector = Collector()
        self._settings = f"answers_per_hour = 100000\n{settings}"
        self.receipts, self.reports = self.collector.receipts, self.collector.reports
        self._folders = (folder / str(n) for n in count())

    def _dice(self, seed, epoch):
        return self if self.face else SeededDice(seed, epoch)

    @_built_once
    def opening(self, players=2, **options):
        """A new game in a club of its own."""
        club = self._club()
        self.game = StagedGame(club, club.start(players=players, **options).name, self)
        return self.game

    turn, engagement, battle = map(_built_once, (Positions.turn, Positions.engagement, Positions.battle))

    def _club(self, like=None):
        return Club(next(self._folders), self._settings, self._dice, self.collector, like=like)

    def _new_game(self, players, **options):
        self.collector.blank = True  # the opening is about to be replaced, so nobody reads of it
        game = self.opening(players, **options)
        self.collector.blank = False
        game.club.sent.clear()
        return game
