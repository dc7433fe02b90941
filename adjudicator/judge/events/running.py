"""What an event does by itself: it starts its games, closes each round and seats the next."""

import hashlib
from dataclasses import replace

from adjudicator.judge.events import absence, games, letters, views, wording
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.events.schedule import is_over, the
from adjudicator.judge.open_game import Context
from adjudicator.store.events import all_events

_RESTORED = (
    "The judge has been put back to an earlier state. Entries, withdrawals and your commands since then are "
    "lost, and have to be given again."
)


def attend(event: OpenEvent) -> None:
    """Takes the next step. It starts one game at most, so that a large round holds up no mail."""
    row = event.row
    row.due_at = None
    if row.status in ("open", "ended"):
        return
    read_results(event)
    waiting = (place for *place, x in event.tables() if x.state == "waiting" and row.rounds[place[0]].begun)
    if place := next(waiting, None):
        games.start(event, *place)
        row.due_at = event.now
    elif not _ask_organiser(event) and event.plan.format != "ladder":
        _go_on(event)


def read_results(event: OpenEvent) -> None:
    if event.row.status == "ended":  # its standings stay as they were announced
        return
    for index, at, table in [x for x in event.tables() if x[2].game]:
        if (now := games.as_it_stands(event, table)) == table:
            continue
        event.set_table(index, at, now)
        event.drop_requests(about_game=table.game)
        newly_absent = {x.entry for x in now.results if x.absent} - {
            x.entry for x in table.results if x.absent
        }
        for entry in newly_absent - event.withdrawn - {*now.forfeits}:
            absence.leave_out(event, entry, now)
        if event.plan.format == "ladder" and now.results != table.results:
            letters.tell(event, now.entries, "The ladder", wording.standings(views.view(event)))
    absence.follow_results(event)
    if event.row.status == "finished" and not (is_decided(event) and event.leader == event.row.winner):
        event.row.status = "running"


def is_decided(event: OpenEvent) -> bool:
    """Whether nothing is left to play or to settle. A ladder goes on until it is ended."""
    schedule = event.schedule
    is_settled = all(map(is_over, schedule.rounds)) and not any(schedule.disputed())
    return is_settled and event.plan.format != "ladder" and not schedule.next_round(event.withdrawn)


def _ask_organiser(event: OpenEvent) -> bool:
    """Mails each new question once. Returns whether any is open."""
    questions = list(map(wording.need, views.questions(event)))
    digest = hashlib.sha256("".join(questions).encode()).hexdigest() if questions else ""
    if questions and digest != event.row.asked:
        letters.tell_organiser(event, "For the organiser to settle", *questions)
    event.row.asked = digest
    return bool(questions)


def _go_on(event: OpenEvent) -> None:
    row, coming = event.row, event.coming
    if row.status == "finished" or not all(is_over(x) for x in row.rounds if x.begun):
        return
    if not coming:
        _close_round(event)
    elif coming.starts_at and coming.starts_at <= event.now:
        begin_round(event)
    else:
        row.due_at = coming.starts_at


def _close_round(event: OpenEvent) -> None:
    if not (following := event.schedule.next_round(event.withdrawn)):
        return finish(event, "finished")
    closed = event.schedule.title(len(event.row.rounds) - 1)
    has_games = any(table.state == "waiting" for table in following.tables)
    event.row.due_at = event.now + event.plan.pause * has_games
    event.row.rounds += (replace(following, starts_at=event.row.due_at),)
    if has_games:
        letters.tell_everybody(event, f"Results of {the(closed)}", *wording.between_rounds(views.view(event)))


def begin_round(event: OpenEvent) -> None:
    index, each = len(event.row.rounds) - 1, event.row.rounds[-1]
    is_to_come = each.last_day and each.last_day > event.today
    last_day = each.last_day if is_to_come else games.last_day_from_today(event)
    event.drop_requests()
    event.change_round(index, begun=True, last_day=None if each.stage == "ladder" else last_day)
    event.row.due_at = event.now


def finish(event: OpenEvent, status: str) -> None:
    event.drop_requests()
    corrected = event.row.winner is not None
    event.row.status, event.row.winner = status, event.leader
    subject = "The corrected result" if corrected else "The final standings"
    letters.tell_everybody(event, subject, *wording.at_the_end(views.view(event)))


def hold_after_restore(context: Context) -> None:
    """The round that is to start may have started already, in games that the restore has lost."""
    for event in (OpenEvent(context, row) for row in all_events(context.session)):
        if event.row.status == "running" and event.coming:
            event.change_round(-1, starts_at=None)
        if not event.is_over:
            waiting = map(wording.need, views.needs(event))
            letters.tell_organiser(event, "The judge was restored", _RESTORED, *waiting)
