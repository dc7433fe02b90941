"""What follows every change to a game: the automatic steps, the clock, saving, and the reports."""

from collections.abc import Iterator
from contextlib import contextmanager

from adjudicator.judge import captains, restoring
from adjudicator.judge.across_games import answers
from adjudicator.judge.by_mail import sending
from adjudicator.judge.by_mail.postponing import Acknowledgement
from adjudicator.judge.commands import draws
from adjudicator.judge.lobby import applications
from adjudicator.judge.members import attendance, delivery, people
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.results import events
from adjudicator.judge.time import clock, deadlines, last_day, stopping
from adjudicator.mail import Attachment
from adjudicator.play import running
from adjudicator.rules.events import GameEnded


@contextmanager
def changing(game: OpenGame, just_looked: bool = False, archive: Attachment | None = None) -> Iterator[None]:
    """Surrounds a change that may roll dice. `door.take` takes these steps itself, to write its receipt."""
    restoring.reseed_if_restored(game)
    yield
    play_on(game)
    close(game, None, just_looked, archive)


def play_on_and_close(game: OpenGame) -> None:
    """Follows a change that has rolled no dice."""
    with changing(game):
        pass


def play_on(game: OpenGame) -> None:
    stopping.after_ruling(game)
    if not game.row.frozen_at:
        draws.count(game)
        game.state = running.play_on(game.state)


def close(
    game: OpenGame,
    answering: Acknowledgement | None = None,
    just_looked: bool = False,
    archive: Attachment | None = None,
) -> None:
    """`just_looked` says that the deadlines have just been checked, so what is still overdue has to wait."""
    people.link(game)
    _note_status(game)
    delivery.note_play(game)
    last_day.note_absences(game)
    attendance.announce_absences(game)
    ran = game.row.clock
    clock.update(game)
    attendance.note_kept(game, ran)
    applications.close_those_for_no_seat(game)
    game.save()
    captains.note_wait(game)
    if captains.reports_wait(game):
        sending.postpone_reports(game, answering)
    else:
        delivery.hold_back_after_sends(game)
        sending.send_reports(game, answering, archive)
    sending.send_plain_mail(game)
    game.row.due_at = game.now if game.row.captain_since else deadlines.next_look(game, just_looked)


def _note_status(game: OpenGame) -> None:
    row, new = game.row, game.state.log.new_entries
    if not game.position.result:
        row.review_at = row.review_at or game.now + answers.REVIEW_EVERY
        if row.status == "ended":
            row.status, row.ended_at, row.archive_at, row.last_mail_due = "running", None, game.now, False
        return
    row.frozen_at = row.review_at = None
    if new:
        row.archive_at, row.last_mail_due = game.now, True
    if any(isinstance(event, GameEnded) for entry in new for event in entry.events):
        row.status, row.ended_at, row.digest_at = "ended", game.now, None
        events.tell_how_it_counts(game)
