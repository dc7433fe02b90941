"""What has happened since the reader's last move, made from its view and its story alone."""

from adjudicator.fog import NumberedEvent, View
from adjudicator.judge.open_game import OpenGame
from adjudicator.reports.telling import sentence
from adjudicator.rules import events as e
from adjudicator.web.news.ending import ending
from adjudicator.web.news.film import steps_since
from adjudicator.web.news.lines import chapters_of
from adjudicator.web.news.marks import last_marks
from adjudicator.web.news.model import Episode, News
from adjudicator.web.news.parts import Part, parts_of
from adjudicator.web.news.recent import after_last_move, earliest, recent
from adjudicator.web.news.summaries import summary_of

_A_STRETCH = 100
"""Log numbers: what is new to somebody with no seat, and what "Earlier news" adds."""
_OWN_ROUTINE = e.TurnBegan | e.Rolled | e.MovesEnded | e.MustersBegan | e.Divided | e.Rejoined


def news_for(game: OpenGame, seat: str, since: int | None, watched: int | None) -> News:
    """`since` asks for older episodes too. `watched` is the last log number that the board has played."""
    view = game.state.view(seat)
    oldest = earliest(view, 0 if seat else view.log - _A_STRETCH)
    since = view.log if since is None else earliest(view, since)
    story = recent(game, seat, min(oldest, since), since)
    in_range = next((n for n, x in enumerate(story) if x.log > oldest), len(story))
    parts = parts_of(story, max(after_last_move(story), in_range))
    parts = [x for x in parts if x.new.items or x.last_log > since]
    episodes = [x for x in (_episode(part, view) for part in parts) if x.chapters]
    unforeseen = story[max(after_last_move(story, with_rolls=True), in_range) :]
    public = (x.log for x in unforeseen if isinstance(x, NumberedEvent) and isinstance(x.event, e.Public))
    seen = max(next(public, view.log + 1) - 1, view.log if watched is None else watched)
    first = min([since, *(x.all.items[0].log for x in parts)])
    return News(
        episodes=episodes,
        earlier=earliest(view, first - _A_STRETCH) if first > earliest(view) + 1 else None,
        last=last_marks(parts, view),
        unseen=steps_since(game, seat, seen) if seen < view.log else [],
        ending=ending(game, seat),
    )


def _episode(part: Part, view: View) -> Episode:
    chapters, summary = chapters_of(part, view), summary_of(part, view)
    is_on = bool(view.battle) and part.kind == "engagement" and not part.all.has(e.Resolved)
    is_new = any(sentence(x, view.seat, view.rules) for x in part.new.items)
    if part.kind == "turn" and summary.seat == view.seat:
        is_new = any(_is_unordered(x) for x in part.new.items if isinstance(x, NumberedEvent))
    first = (part.new if is_on and is_new else part.all).items[0]
    return Episode(
        kind="battle" if is_on else part.kind,
        is_new=is_new,
        log=first.log,
        summary=summary,
        chapters=chapters,
    )


def _is_unordered(item: NumberedEvent) -> bool:
    """Whether an event of the reader's own turn is news to it."""
    if isinstance(item.event, e.MovesEnded) and item.source == "forced":
        return True
    return item.source not in ("order", "held") and not isinstance(item.event, _OWN_ROUTINE)
