"""Reviews a game that has ended, a slice at a time, so that other games' mail is handled meanwhile."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from adjudicator import log
from adjudicator.judge.captains import SLICE_SECONDS
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.review import wording
from adjudicator.review.model import Review
from adjudicator.review.reviewing import Reviewer
from adjudicator.store.games import GameRow

logger = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(seconds=30)
"""After this long the last mail goes without the review, which follows in a mail of its own."""


class ReviewInHand:
    """A review that is being made. It is kept in memory alone."""

    def __init__(self, name: str, texts: Sequence[str]) -> None:
        self.last_entry, self._name, self._texts = len(texts) - 1, name, texts
        self._reviewer: Reviewer | None = None
        self.review: Review | None = None
        self.is_over = False
        """It is whole, or it has failed."""
        self.missed_last_mail = False

    def comes_first(self, row: GameRow, now: datetime) -> bool:
        """Whether the archive and the last mail are to wait for another slice."""
        assert row.archive_at
        return not (self.is_over or (row.last_mail_due and now - row.archive_at >= LONGEST_WAIT))

    def work(self) -> None:
        """No database is touched."""
        try:
            self._reviewer = self._reviewer or Reviewer([log.load(text) for text in self._texts])
            self.review = self._reviewer.work(SLICE_SECONDS)
            self.is_over = bool(self.review)
        except Exception:  # whatever is wrong with a review, the players must get their archive
            logger.exception("The review of %s failed, so its archive has none.", self._name)
            self.is_over = True


def tell(game: OpenGame, review: Review) -> None:
    """Adds a few lines to each member's next report."""
    for member in game.members:
        for paragraph in wording.in_brief(review, member.seat) if member.address else ():
            delivery.tell(member, paragraph)
