"""All that the page shows. It is made from the reader's drafts, and what its next report would hold."""

from collections.abc import Iterator

from adjudicator.judge.by_mail.report import build_report
from adjudicator.judge.by_page.drafts import TYPED
from adjudicator.judge.members import names, offers
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.orders.ahead import ALL, Auto, AutoBattle, AutoFlee, Habit
from adjudicator.play.ahead import PRESENT_BATTLE, StandingOrders
from adjudicator.reports.model import Report
from adjudicator.reports.news import offer
from adjudicator.reports.position.legions import pooled
from adjudicator.reports.wording import counted
from adjudicator.rules.position import Seat
from adjudicator.store.games import Member
from adjudicator.web import conversations, first_game, guide, heading, news, requests, responses, taps
from adjudicator.web.desk import Desk
from adjudicator.web.news.notices import notices

_HABITS: dict[Habit, tuple[str, str]] = {
    "roll": ("Roll for me", "Unless a legion is seven high."),
    "muster": ("Muster for me", "The best muster, wherever you order none."),
    "acquire": ("Take my Angels", "Whenever they are due."),
    "carry": ("Carry for me", "When only one enemy can take the hits."),
    "strike": ("Strike for me", "The captain strikes back at once, and makes the strikes that you leave."),
}
_FLEE_OVER = 2


def look(desk: Desk, request: requests.PageRequest) -> responses.PageState:
    game, member, seat = desk.game, desk.member, desk.seat
    report = build_report(game, member, None)
    view = report.view
    due = report.deadline and f"Answer by {clock.spell(report.deadline, member.zone)}."
    people, may_plan = names.shown(game), taps.may_plan(desk)
    return responses.PageState(
        game=report.game,
        seat=seat,
        stamp=desk.stamp,
        decision=desk.decision,
        log=view.log,
        asked=bool(view.question),
        task=desk.hindrance or heading.task(view),
        subtitle=heading.subtitle(desk),
        time_left=desk.time_left,
        due=(view.question and due) or "",
        roll=view.roll if view.question and view.question.kind == "move" else 0,
        hint=first_game.hint(desk),
        scene=heading.scene(report),
        notices=notices(desk, report),
        seats=[_seat(report, each, people.get(each.name, "")) for each in view.seats.values()],
        chart=guide.chart(view),
        news=news.news_for(game, seat, request.since, request.watched),
        conversations=conversations.conversations(desk) if seat else [],
        typed=conversations.words(desk, TYPED),
        offer=_offer(game, member),
        memo=report.memo,
        orders_in_force=report.ahead,
        switches=list(_switches(game.state.ahead[seat].standing)) if desk.is_playing else [],
        hints=report.hints,
        may_plan=may_plan,
        has_plan=desk.is_playing and bool(game.state.ahead[seat].plan_in_force),
        move=taps.move(desk),
        plan=taps.plan(desk, request.roll) if may_plan and request.roll is not None else None,
    )


def _offer(game: OpenGame, member: Member) -> responses.Offer | None:
    """The judge's reading of a mail, if it waits for a yes or a number."""
    waiting = offers.shown(game, member) if member.seat else None
    if not (waiting and waiting.choices):
        return None
    return responses.Offer(
        number=waiting.number,
        title=f"{offer.title(waiting)} {offer.NOT_YET}",
        question=waiting.question,
        choices=list(zip(waiting.answers, waiting.choices, strict=False)),
        unplaced=responses.Message(title=offer.UNPLACED, text=offer.shortened(waiting.unplaced)),
    )


def _seat(report: Report, seat: Seat, person: str) -> responses.Seat:
    view = report.view
    titan = f"Titan power {view.rules.power_of('Titan', seat.score)}" if seat.has_titan else "no Titan"
    parts = ["out"] if seat.out else [titan, f"{counted(len(seat.markers), 'marker')} free"]
    parts += [f"partner of {name}" for name in view.partners(seat.name)]
    pools = [
        pooled(view, pool)
        for pool in (report.knowledge.pools if report.knowledge else ())
        if view.legions[pool.legions[0]].seat == seat.name
    ]
    summary = ", ".join([counted(seat.score, "point"), *parts])
    return responses.Seat(
        name=seat.name,
        person=person,
        score=seat.score,
        summary=summary,
        pools=pools,
        is_mover=seat.name == view.mover and not view.result,
        is_out=seat.out,
        partners=view.partners(seat.name),
    )


def _switches(standing: StandingOrders) -> Iterator[responses.Switch]:
    def switch(label: str, note: str, on: bool, order: object) -> responses.Switch:
        return responses.Switch(label=label, note=note, on=on, order=str(order))

    for habit, words in _HABITS.items():
        yield switch(*words, habit in standing.habits, Auto(habit, habit not in standing.habits))
    over = standing.flee.get(ALL)
    note = f"From an attacker worth over {over or _FLEE_OVER:g} times the legion."
    yield switch("Flee for me", note, bool(over), AutoFlee(ALL, None if over else _FLEE_OVER))
    fights = bool(standing.battles.get(ALL) or standing.battles.get(PRESENT_BATTLE))
    yield switch("Fight for me", "The captain fights your battles.", fights, AutoBattle(ALL, not fights))
