"""Which sections a report has, and in what order."""

from collections.abc import Iterator
from types import UnionType

from adjudicator.fog import Knowledge, NumberedEvent, View
from adjudicator.orders.ahead import Auto
from adjudicator.orders.anytime import Preview, Status
from adjudicator.orders.help import legend
from adjudicator.orders.spelling import parted
from adjudicator.reports import maps
from adjudicator.reports.blocks import (
    Block,
    Image,
    Legend,
    Link,
    Links,
    Paragraph,
    Quote,
    Row,
    Section,
    Sheet,
    section,
)
from adjudicator.reports.decision import danger, links
from adjudicator.reports.decision.choices import choices
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.rolls import table_of_rolls
from adjudicator.reports.decision.sheets import plan, sheet
from adjudicator.reports.model import Report
from adjudicator.reports.news import correspondence, headlines, offer
from adjudicator.reports.news.head import is_opening, open_engagement
from adjudicator.reports.news.story import LONGEST_NEWS, length, news_of, told
from adjudicator.reports.news.stretches import Stretch
from adjudicator.reports.position import legions
from adjudicator.reports.position.battleland import armies, battleland, ground
from adjudicator.reports.telling import chapters
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.decisions import Decision, pending
from adjudicator.rules.lookahead import at_next_turn
from adjudicator.rules.options import coming_battle

SHEET = "Order sheet (copy it above the top line, then change what you like):"
PLAN = "A plan saves a wait (copy it above the top line, then change what you like):"
PREVIEWED = "To carry out what you previewed, send these lines:"
_MANY_TURNS = 3
"""With this many turns to tell of, even a mail that asks nothing shows the position."""
_LATEST_HALF_ROUNDS = 3
"""One enemy mail can cover this many half-rounds: its strike-backs, its own half-round, and the next."""
_CORRECTIONS = (
    *(e.LegionPlaced, e.LegionCreated, e.LegionRemoved, e.ArmyCorrected, e.Rewound),
    *(e.CharacterAdded, e.CharacterRemoved, e.PiecePlaced, e.PieceSlain, e.HitsSet),
)
_NOT_ALWAYS: dict[str, type | UnionType] = {"enter": a.Enter | a.Fight}
_NOT_ALWAYS |= {x.__name__.lower(): x for x in (a.Roll, a.Teleport, a.Flee, a.Acquire, a.Summon, a.Reinforce)}
"""Verbs that are shown only while such an action is legal."""


class Layout:
    """Works out each section once, so that the stories can be shortened repeatedly until the mail fits."""

    def __init__(self, report: Report) -> None:
        view, answers = report.view, report.receipt.answers if report.receipt else []
        self._report, self._asked = report, bool(view.question)
        self._answers = [(x, chapters(x.story or (), view.seat, view.rules, view.has_pairs)) for x in answers]
        self._news = news_of(report)
        understood = report.receipt.understood if report.receipt else ()
        self._status = any(x.order == str(Status()) for x in understood)
        self._preview = next((x.view for x in answers if x.view and x.view.seat == view.seat), None)
        found = headlines.headlines(view, report.news)
        self.gravest = next((x.subject for x in found if x.subject), "")
        board = [Links([Link("Open the board", report.board_link)], to_page=True)] * bool(report.board_link)
        self._opening = [
            *self._offer(),
            section("headlines", "", headlines.blocks(found)),
            section("board", "", board),
            section("notices", "From the judge", correspondence.notices(report)),
            section("receipt", "Your mail", correspondence.receipt(report.receipt)),
            section("welcome", "Welcome", correspondence.welcome(report)),
            section("ending", "The record", correspondence.ending(report)),
        ]
        self._press = section("press", "Messages", correspondence.press(report))
        self._decision = list(self._map_sheet_and_choices())
        self._closing = list(self._reference())

    def _offer(self) -> Iterator[Section]:
        if not (offered := self._report.offer):
            return
        yield section("offer", offer.title(offered), offer.blocks(self._report, offered))
        if view := offered.view:
            yield _board(view, self._picture(view, bool(open_engagement(view))), " after these orders")

    def sections(self, room: int) -> list[Section]:
        """`room` is how many lines the stories may take. Stories that the reader asked for get room first."""
        answers, turn = [], self._report.view.turn
        for answer, story in self._answers:
            blocks = list(answer.blocks)
            if answer.text and not blocks:
                blocks.append(Quote("", answer.text, fixed_width=True))
            blocks += told(story, room, turn)
            title = f'In answer to "{" ".join(answer.title.split())}"'
            answers.append(section("answer", title, blocks or [Paragraph("There is nothing to tell.")]))
            room = max(0, room - length(story))
        title = "What happened" + ' (in short; "history" has every die)' * (not self._report.full_detail)
        room = room if self._report.full_detail else min(room, LONGEST_NEWS)
        cut = self._start_of_latest_news()
        earlier, latest = self._news[:cut], self._news[cut:]
        above = section("news", title if not self._asked else "What just happened", told(latest, room, turn))
        room_left = max(0, room - length(latest))
        below = section("news", "Before that" if latest else title, told(earlier, room_left, turn))
        middle = [above, *self._decision, below]
        return _filled([*self._opening, *answers, self._press, *middle, *self._closing])

    def _start_of_latest_news(self) -> int:
        """The chapters from this one on stand above the map and the sheet. Earlier ones come below."""
        report = self._report
        if not self._asked:
            return 0
        if not report.view.battle:
            return len(self._news)
        began = [
            x.log for x in report.news if isinstance(x, NumberedEvent) and isinstance(x.event, e.BattleBegan)
        ]
        before_battle = sum(chapter.lines[-1].log <= max(began, default=0) for chapter in self._news)
        return max(before_battle, len(self._news) - _LATEST_HALF_ROUNDS)

    @property
    def _is_short(self) -> bool:
        """Whether the report asks nothing and has little news, and so shows no position."""
        report = self._report
        if self._asked or self._status or report.welcome or report.view.result:
            return False
        if report.update:
            return True
        news = Stretch(False, report.news)
        return len(news.of(e.TurnBegan)) < _MANY_TURNS and not news.has(*_CORRECTIONS)

    @property
    def _offers_plan(self) -> bool:
        """Whether the reader waits, and could use the time to plan its next turn."""
        report, view = self._report, self._report.view
        if report.update or self._asked or view.result or not (view.seat and report.hints):
            return False
        if view.seats[view.seat].out or view.seats[view.seat].resigning or not view.legions_of(view.seat):
            return False
        return not any(view.seat in (x.seat, y.seat) for x, y in view.engagements().values())

    def _map_sheet_and_choices(self) -> Iterator[Section]:
        report, view = self._report, self._preview or self._report.view
        if not self._is_short:
            picture = self._picture(view, battle=bool(open_engagement(view)))
            yield _board(view, picture, ", as previewed" * bool(self._preview))
        if decision := pending(view):
            orders = _previewed(report) if self._preview else _orders(report, decision)
            title = "Your choices" + " after those" * bool(self._preview)
            yield section("sheet", "Your orders", orders)
            situation = Situation(view, report.knowledge, report.hints, report.held_recruits, report.ahead)
            yield section("choices", title, choices(situation, decision))
        elif self._offers_plan and "plan" not in report.ahead:
            lines = plan(view)
            yield section("sheet", "Your next turn", [Sheet(PLAN, lines, links.mailto(report, lines))])
        if self._status and view.seat and self._rolls_unlisted(decision):
            next_turn = Situation(at_next_turn(view, view.seat), report.knowledge, report.hints)
            yield section("choices", "Your next roll", table_of_rolls(next_turn, view.seat))

    def _rolls_unlisted(self, decision: Decision | None) -> bool:
        view = self._report.view
        listed = decision and decision.kind == "split"
        return self._report.hints and not (listed or view.result) and bool(view.legions_of(view.seat or ""))

    def _picture(self, view: View, battle: bool) -> list[Block]:
        if not self._report.html:
            return []
        tried = (*(answer for answer, _ in self._answers), self._report.offer)
        story = next((x.story or [] for x in tried if x and x.view is view), self._report.news)
        if battle:
            return [Image.of("battleland", maps.battle_map(view, story))]
        return [Image.of("masterboard", maps.masterboard_map(view, story, self._report.hints))]

    def _reference(self) -> Iterator[Section]:
        report, view, decision = self._report, self._preview or self._report.view, pending(self._report.view)
        fighting = view.is_fighting(view.seat or "")
        # A seat in battle is spared the masterboard, unless it asks.
        whole = not self._is_short and (self._status or bool(report.welcome) or not fighting)
        if open_engagement(view) and not self._is_short:
            yield from _in_battle(view)
            yield section("map", "The masterboard", self._picture(view, battle=False) if whole else ())
        if whole or any(part.name == "sheet" for part in self._decision if not self._asked):
            listed = decision and decision.kind == "move"
            titans = danger.may_hold_titan(view, report.knowledge) if report.hints and not listed else None
            own = legions.own_legions(view, None if view.result else titans)
            yield section("legions", "Your legions", own)
        if whole:
            yield from _others(view, report.knowledge, report.names)
        yield section("memo", "Your memo", [Quote("", report.memo)] if report.memo else [])
        yield section("ahead", "Your orders given ahead", _ahead(report))
        yield section("legend", "Orders by example" if decision else "", _legend(report, decision))


def position(view: View, knowledge: Knowledge | None) -> list[Section]:
    battle = [_board(view, []), *_in_battle(view)] if open_engagement(view) else []
    own = section("legions", "Your legions", legions.own_legions(view))
    return _filled([*battle, own, *_others(view, knowledge or Knowledge(view.contents), {})])


def _filled(sections: list[Section]) -> list[Section]:
    return [each for each in sections if each.blocks]


def _board(view: View, picture: list[Block], when: str = "") -> Section:
    if engagement := open_engagement(view):
        title = f"The battleland of {view.rules.lands[engagement.land]}{when}"
        return section("battleland", title, [*picture, battleland(coming_battle(view))])
    return section("map", when and f"The masterboard{when}", picture)


def _in_battle(view: View) -> Iterator[Section]:
    yield section("battleland", "The two legions", armies(view))
    yield section("ground", "The ground, hex by hex", ground(coming_battle(view)))


def _others(view: View, knowledge: Knowledge | None, names: dict[str, str]) -> Iterator[Section]:
    title = "The other legions" if view.seat else "The legions"
    yield section("others", title, legions.other_legions(view, knowledge, names))
    yield section("supply", "Left in the supply", legions.supply(view))


def _orders(report: Report, decision: Decision) -> Iterator[Block]:
    lines = sheet(report.view, report.hints, auto_strike=str(Auto("strike", True)) in report.ahead)
    yield Sheet(SHEET, lines, links.mailto(report, lines))
    if is_opening(report.view):
        yield Paragraph("Everybody is offered this split. Change it to keep a secret.")
    if any(line.startswith("#") for line in lines):
        yield Paragraph("A line behind a # is a suggestion: take the # off to send it too.")
    if taps := links.one_taps(report, decision):
        yield Links(taps)


def _previewed(report: Report) -> Iterator[Block]:
    assert report.receipt
    tried = [x.order for x in report.receipt.understood if x.fate != "done" and x.order != str(Preview())]
    lines = [line for order in tried for line in order.splitlines()]
    free_text = any(line.startswith(("press", "memo", "appeal")) for line in lines)
    yield Sheet(PREVIEWED, parted(lines), "" if free_text else links.mailto(report, lines), echoed=True)


def _ahead(report: Report) -> Iterator[Block]:
    standing = [line for line in report.ahead if line.startswith("auto ")]
    lines = [", ".join(standing)] * bool(standing) + [line for line in report.ahead if line not in standing]
    if lines:
        yield Quote("", "\n".join(lines))


def _legend(report: Report, decision: Decision | None) -> Iterator[Block]:
    if report.role != "player" or report.view.result:
        return
    if decision:
        terms = legend("terms")[:2] if decision.of(a.Accept) else []
        rows = dict.fromkeys(terms + legend(decision.kind))
        yield Legend([Row(*row) for row in rows if _applies(decision, row[0].split()[0])])
    yield Paragraph(
        "At any time: `status` for the whole position, `history`, `map`, `chart`, `help`, `press all: words`."
    )


def _applies(decision: Decision, verb: str) -> bool:
    return verb not in _NOT_ALWAYS or any(isinstance(x, _NOT_ALWAYS[verb]) for x in decision.actions)
