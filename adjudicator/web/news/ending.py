"""How the game ended, or why the reader's seat is out of it."""

from collections.abc import Iterator

from sqlmodel import col, or_, select

from adjudicator import log
from adjudicator.fog import View, story
from adjudicator.judge.by_page.my_games import has_replay
from adjudicator.judge.members import names
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import progress
from adjudicator.log import Ruling
from adjudicator.reports.news.head import defeats
from adjudicator.reports.news.stretches import Stretch
from adjudicator.reports.telling import sentence
from adjudicator.reports.wording import ranking, result_in_words, series
from adjudicator.rules import events as e
from adjudicator.rules.places import places
from adjudicator.rules.position import Result
from adjudicator.store.games import LogEntry
from adjudicator.web.news.model import Ending

_UNSLAIN = {
    "outside": ("was left outside the battle", "It did not enter the battleland in {}, and so it died."),
    "concession": ("fell with its legion", "The legion conceded in {}."),
    "terms": ("died under agreed terms", "They settled the engagement in {}."),
    "time": ("ran out of time", "Its attack in {} was not won by the last round."),
}
"""By the cause of a Titan's death: the headline's end, and the sentence that follows."""


def ending(game: OpenGame, seat: str) -> Ending | None:
    view = game.state.view(seat)
    is_out = bool(seat) and view.seats[seat].out
    if not (view.result or is_out):
        return None
    actions = _last_actions(game, seat)
    falls = {x.seat: action for action in actions for x in action.of(e.Eliminated)}
    title, why = _fall(seat, falls[seat], view) if is_out else ("", "")
    if not (result := view.result):
        lines = [x for x in (why, "The game goes on, and you can watch it.") if x]
        return Ending(log=falls[seat].items[-1].log, title=title, mood="slain", seats=(seat,), lines=lines)
    last = actions[-1]
    end = progress.of(game)
    placed = ranking(end.places, names.shown(game), end.absent)
    lines = [*_how_it_ended(result, last, view), *defeats(view), placed]
    is_slain = is_out and places(view)[seat] > 1  # the last two Titans may die together
    if is_slain:
        lines = [why, _outcome(result, view) + ".", *lines]
    else:
        title = _outcome(result, view)
        lines = [*(". ".join(filter(None, _fall(x.seat, last, view))) for x in last.of(e.Eliminated)), *lines]
    has_won = seat in result.winners and _is_one_side(result, view)
    return Ending(
        log=view.log,
        title=title,
        mood="won" if has_won else "slain" if is_slain else "neither",
        seats=(seat,) if is_slain else result.winners,
        lines=list(dict.fromkeys(filter(None, lines))),
        has_replay=has_replay(game.row),
    )


def _last_actions(game: OpenGame, seat: str) -> list[Stretch]:
    """Each that put a seat out or ended the game, however long ago."""
    kinds = (col(LogEntry.text).contains(f'"type":"{x.__name__}"') for x in (e.Eliminated, e.GameEnded))
    texts = select(LogEntry.text).where(LogEntry.game_id == game.row.id, or_(*kinds))
    entries = map(log.load, game.session.exec(texts.order_by(col(LogEntry.number))))
    return [Stretch(False, story([entry], game.state.log.witness(seat))) for entry in entries]


def _ruling(action: Stretch, view: View) -> str:
    return next((sentence(x, view.seat, view.rules) or "" for x in action.items if isinstance(x, Ruling)), "")


def _fall(seat: str, action: Stretch, view: View) -> tuple[str, str]:
    """A headline, and a sentence that says more."""
    is_own = seat == view.seat
    if ruling := _ruling(action, view):
        return "You were put out" if is_own else f"{seat} was put out", ruling
    resolved = next(iter(action.of(e.Resolved)), None)
    # A Titan that dies in no other event of this action was left outside, before the strikes.
    deaths = (x.cause for x in action.of(e.Died) if x.seat == seat and "Titan" in x.characters)
    cause = next(deaths, "outside")
    if cause in ("resignation", "removed") or not resolved:
        return f"{'You' if is_own else seat} resigned", "All its legions left the board." * (not is_own)
    slayer = next(x.slayer for x in action.of(e.Eliminated) if x.seat == seat)
    titan = "Your Titan" if is_own else f"{seat}'s Titan"
    place = view.rules.lands[resolved.land]
    if cause in _UNSLAIN:
        fate, how = _UNSLAIN[cause]
        return f"{titan} {fate}", how.format(place)
    headline = f"{titan} was slain by {slayer}" if slayer else f"{titan} was slain"
    return (
        f"You slew {titan}" if slayer and slayer == view.seat else headline,
        f"It fell in battle in {place}.",
    )


def _is_one_side(result: Result, view: View) -> bool:
    return sum(team[0] in result.winners for team in view.teams) == 1


def _outcome(result: Result, view: View) -> str:
    if not result.winners:
        return "The game is drawn"
    winners = series(
        sorted(("You" if x == view.seat else x for x in result.winners), key=lambda x: x != "You")
    )
    return f"{winners} {'won' if _is_one_side(result, view) else 'share first place'}"


def _how_it_ended(result: Result, action: Stretch, view: View) -> Iterator[str]:
    for item in action.items:
        if not isinstance(item, Ruling) and isinstance(item.event, e.TieBroken):
            yield sentence(item, view.seat, view.rules) or ""
    if not action.has(e.Eliminated) and (ruling := _ruling(action, view)):
        yield ruling
    elif result.reason == "stopped" and view.turn == view.turn_limit:
        yield f"Turn {view.turn} was the last."
    if result.reason == "stopped" or result.drawn:
        yield result_in_words(result)
