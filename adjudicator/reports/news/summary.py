"""News in short: another seat's turn is a line or two, and its battle one paragraph."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import adjudicator.rules.events as e
from adjudicator.fog import News, NumberedEvent, View
from adjudicator.reports.model import Report
from adjudicator.reports.news.stretches import FIGHTING, Stretch, stretches
from adjudicator.reports.telling import Chapter, EventLine, armies, chapters, sentence, unmoved
from adjudicator.reports.wording import series
from adjudicator.rules.ruleset import RuleSet

_QUIET = e.LegionSplit | e.Rolled | e.Moved | e.Rejoined | e.Mustered
_SUMMED_UP = (
    FIGHTING | e.Seen | e.Rejected | e.Declined | e.Disbanded | e.Returned | e.StrikesBegan | e.StrikesEnded
)


def in_short(report: Report, own_battles: bool = True) -> list[Chapter]:
    """The reader's own turn is told in full, and so are its battles if `own_battles`, or while they last."""
    view, turn = report.view, 0
    story: list[Chapter] = []
    for stretch in stretches(report.news):
        began = next(iter(stretch.of(e.TurnBegan)), None)
        turn = began.turn if began else turn
        own = stretch.is_own(view) and (own_battles or not stretch.of(e.Resolved))
        if own or (began and began.seat == view.seat):
            told = [replace(chapter, turn=turn) for chapter in _in_full(stretch, view)]
        else:
            lines = _fight(stretch, view) if stretch.fight else _turn(stretch, view, not report.knowledge)
            title = f"Turn {turn}" if began else "Rewound" if stretch.of(e.Rewound) else ""
            told = [Chapter(title, stretch.items[0].log, turn, lines)] if lines else []
        for chapter in told:
            if story and chapter.title in ("", story[-1].title):
                story[-1].lines += chapter.lines
            else:
                story.append(chapter)
    return story


def _in_full(stretch: Stretch, view: View) -> list[Chapter]:
    """Every event, but with each maneuver's steps on one line."""
    steps = {
        x.log: x.event
        for x in stretch.items
        if isinstance(x, NumberedEvent) and isinstance(x.event, e.Stepped)
    }
    story = chapters(stretch.items, view.seat, view.rules, view.has_pairs)
    for chapter in story:
        lines: list[EventLine] = []
        joining = False
        for line in chapter.lines:
            step = steps.pop(line.log, None)
            if step and joining:
                entry = "at" if " entered at " in lines[-1].text else "entered at"
                way = f"from {step.origin} to" if step.origin else entry
                said, bracket, source = lines[-1].text.removesuffix(".").partition(" (")
                text = f"{said}, {step.character} {way} {step.hex}{bracket}{source}."
                lines[-1] = replace(lines[-1], text=text)
            else:
                lines.append(line)
            joining = bool(step)
        chapter.lines = lines
    return story


def _with_the_rest(summary: str, summed: News, stretch: Stretch, view: View, major: bool) -> list[EventLine]:
    """One line that sums up the `summed` items, in log order among a sentence for each other item."""
    rest = [x for x in stretch.items if not any(x is y for y in summed)]
    lines = [line for chapter in chapters(rest, view.seat, view.rules) for line in chapter.lines]
    if summary:
        lines.insert(0, EventLine(summed[0].log, summary, major=major))
    return sorted(lines, key=lambda x: x.log)


def _turn(stretch: Stretch, view: View, showing: bool) -> list[EventLine]:
    """`showing` names what each muster showed, for a reader who has to keep track of that."""
    quiet: News = [
        x
        for x in stretch.items
        if isinstance(x, NumberedEvent) and isinstance(x.event, _QUIET) and x.event.seat != view.seat
    ]
    turn = Stretch(False, quiet)
    seat = next((x.seat for x in turn.of(e.Event) if isinstance(x, _QUIET)), "")
    if stretch.of(e.MovesEnded) and not seat:  # the reader's own turn, told from its middle
        return [line for chapter in _in_full(stretch, view) for line in chapter.lines]
    musters = {
        x.legion: x.character + f", showing {view.rules.listing(x.shown)}" * bool(showing and x.shown)
        for x in turn.of(e.Mustered)
    }
    moves = [_move(x, musters.pop(x.legion, "")) for x in turn.of(e.Moved)]
    deeds = [
        *(f"split {x.child} ({x.height} high) off {x.parent}" for x in turn.of(e.LegionSplit)),
        *(f"{'re' * x.mulligan}rolled {x.value}{' (fixed by the GM)' * x.fixed}" for x in turn.of(e.Rolled)),
        *[f"moved {', '.join(moves)}"] * bool(moves),
        *(f"let {x.legion} rejoin {x.into}" for x in turn.of(e.Rejoined)),
        *[f"mustered with {', '.join(f'{x} (+{y})' for x, y in musters.items())}"] * bool(musters),
    ]
    summary = f"{seat} {series(deeds)}." if deeds else ""
    if turn.has(e.Rolled) and stretch.has(e.MovesEnded) and not moves:
        summary += f" {unmoved(seat, view.seat, view.has_pairs)}"
    return _with_the_rest(summary, quiet, stretch, view, major=False)


def _move(move: e.Moved, muster: str) -> str:
    teleport = "teleport" + f", showing {move.shown}" * bool(move.shown)
    notes = [teleport] * bool(move.teleport) + ["attacking"] * bool(move.side) + [f"+{muster}"] * bool(muster)
    return f"{move.legion} to {move.land}" + f" ({'; '.join(notes)})" * bool(notes)


def _fight(stretch: Stretch, view: View) -> list[EventLine]:
    summed: News = [
        x for x in stretch.items if isinstance(x, NumberedEvent) and isinstance(x.event, _SUMMED_UP)
    ]
    sentences = [*_opening(stretch, view), *_losses(view.rules, stretch), *_outcome(stretch, view)]
    return _with_the_rest(" ".join(sentences), summed, stretch, view, major=True)


def _said(events: Iterable[e.Event], view: View) -> list[str]:
    return [text for event in events if (text := sentence(NumberedEvent(0, event), view.seat, view.rules))]


def _opening(stretch: Stretch, view: View) -> Iterator[str]:
    yield from _said(stretch.of(e.Engaged), view)
    for began in stretch.of(e.BattleBegan):
        attack, defence = armies(view.rules, began)
        yield f"{attack} fought {defence}."
    newcomers = (x for x in stretch.of(e.Event) if isinstance(x, e.Summoned | e.Reinforced | e.SentBack))
    yield from _said(newcomers, view)


def _losses(rules: RuleSet, stretch: Stretch) -> Iterator[str]:
    lost: dict[str, list[str]] = {}
    for died in stretch.of(e.Died):
        lost.setdefault(died.legion, []).extend(died.characters)
    gone = {x.legion for x in stretch.of(e.Disbanded)}
    for marker, names in lost.items():
        yield f"{marker} {'was wiped out:' if marker in gone else 'lost'} {rules.listing(names)}."


def _outcome(stretch: Stretch, view: View) -> Iterator[str]:
    if not stretch.of(e.Resolved):
        yield from _said(stretch.of(e.Conceding), view)
        if view.battle and stretch.has(e.Stepped, e.Struck, e.ManeuverBegan):
            place = view.rules.lands[view.engaged.land]
            yield f"The battle in {place} goes on, in round {view.battle.round}."
    for kind in (e.Resolved, e.Scored, e.Acquired):
        yield from _said(stretch.of(kind), view)
