"""The end of a seat's story, and how much of it the reader knows from having played it."""

from contextlib import closing

from sqlmodel import col, select

from adjudicator import log
from adjudicator.fog import News, NumberedEvent, View, story
from adjudicator.judge.open_game import OpenGame
from adjudicator.reports.news.stretches import not_rewound
from adjudicator.rules import events as e
from adjudicator.store.games import LogEntry

MOST_NEWS = 500
"""Log numbers. `history` has the rest."""


def earliest(view: View, since: int = 0) -> int:
    return max(min(since, view.log), view.log - MOST_NEWS, 0)


def recent(game: OpenGame, seat: str, oldest: int, since: int) -> News:
    """Whole turns, back to the seat's last move and to `since`, but not far past the log number `oldest`.

    The log is read from its end, so that a long game costs no more than a short one.
    """
    witness = game.state.log.witness(seat)
    texts = select(LogEntry.text).where(LogEntry.game_id == game.row.id).order_by(col(LogEntry.number).desc())
    entries: list[log.Entry] = []
    with closing(game.session.exec(texts.execution_options(yield_per=50))) as rows:
        for entry in map(log.load, rows):
            if entry.log_after <= since and any(isinstance(x, e.TurnBegan) for x in entry.events):
                is_enough = entry.log_after <= oldest or after_last_move(not_rewound(story(entries, witness)))
                if is_enough and all(x.resumes is None or x.resumes >= entry.number for x in entries):
                    entries.insert(0, entry)
                    break
            entries.insert(0, entry)
    return not_rewound(story(entries, witness))


def after_last_move(news: News, with_rolls: bool = False) -> int:
    """The index of the first item that the reader could not foresee when it last gave orders, or else 0.

    Splitting and rolling count only `with_rolls`, so that the others' turns stay new for one who has to move.
    """
    for index, item in reversed(list(enumerate(news))):
        if not (isinstance(item, NumberedEvent) and item.source == "order") or _only_ends_strikes(item.event):
            continue
        if isinstance(item.event, e.Struck | e.Carried):
            return _first_of_volley(news, index, item.event.seat)
        if with_rolls or not isinstance(item.event, e.LegionSplit | e.Rolled | e.Resigning):
            return index + (not isinstance(item.event, e.Rolled))
    return 0


def _only_ends_strikes(event: e.Event) -> bool:
    """Such an order comes with the strikes, whose dice the reader has yet to see."""
    if isinstance(event, e.Declined):
        return event.what == "carry"
    return isinstance(event, e.StrikesEnded) or (isinstance(event, e.StrikesBegan) and event.back)


def _first_of_volley(news: News, index: int, seat: str) -> int:
    while index and isinstance(before := news[index - 1], NumberedEvent):
        is_blow = isinstance(before.event, e.Struck | e.Carried) and before.event.seat == seat
        if not (is_blow or isinstance(before.event, e.Declined)):
            break
        index -= 1
    return index
