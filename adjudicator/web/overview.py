"""All that the page shows apart from a draft. It is made from what the reader's next report would hold."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

from adjudicator.judge.by_mail.report import build_report
from adjudicator.judge.members import names, offers
from adjudicator.judge.members.delivery import terms_in
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.orders.ahead import ALL, Auto, AutoBattle, AutoFlee, Habit
from adjudicator.play.ahead import PRESENT_BATTLE, StandingOrders
from adjudicator.play.standing_orders import in_force
from adjudicator.reports.model import Report
from adjudicator.reports.news import head, offer
from adjudicator.reports.position.legions import pooled
from adjudicator.reports.wording import counted
from adjudicator.rules.lookahead import at_next_turn
from adjudicator.rules.position import Seat
from adjudicator.store.games import Member
from adjudicator.store.values import Delivery, Message
from adjudicator.web import news, responses

_HABITS: dict[Habit, tuple[str, str]] = {
    "roll": ("Roll for me", "Unless a legion is seven high."),
    "muster": ("Muster for me", "The best muster, wherever you order none."),
    "acquire": ("Take my Angels", "Whenever they are due."),
    "carry": ("Carry for me", "When only one enemy can take the hits."),
    "strike": ("Strike for me", "The captain strikes back at once, and makes the strikes that you leave."),
}
_FLEE_OVER = 2


def _told(member: Member) -> Delivery:
    """The GM's link shows the public view, and so none of the press and appeals that its mail has."""
    return member.delivery if member.seat else Delivery()


def stamp(game: OpenGame, member: Member) -> str:
    view, told = game.state.view(member.seat), _told(member)
    ahead = in_force(game.state, member.seat) if member.seat else ()
    said = (*told.press_sent, *told.press), told.notices or told.notices_sent, member.settings.memo
    judge = game.row.rulings, clock.explain(game, member), names.shown(game)
    shown = view.log, view.moment, terms_in(view), ahead, said, judge, offers.current(game, member)
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def look(game: OpenGame, member: Member, since: int) -> responses.Look:
    seat, told = member.seat, _told(member)
    report = build_report(game, member, None)
    view, top = report.view, head.head(replace(report, deadline=None))
    playing = bool(seat and not view.result and not (view.seats[seat].out or view.seats[seat].resigning))
    due = report.deadline and f"Answer by {clock.spell(report.deadline, member.zone)}."
    battle_round = f", round {view.battle.round}" if view.battle else ""
    since, people = news.earliest(view, since), names.shown(game)
    return responses.Look(
        game=report.game,
        seat=seat,
        stamp=stamp(game, member),
        log=view.log,
        moment=view.moment,
        terms=terms_in(view),
        sent_drafts=member.submissions.sends,
        asked=bool(view.question),
        task=top.task,
        subtitle=f"Game {report.game}, turn {view.turn}{battle_round}. {(view.question and due) or ''}",
        scene=top.scene,
        notices=list(
            dict.fromkeys((*(told.notices or told.notices_sent), *(report.notices if seat else ())))
        ),
        seats=[_seat(report, each, people.get(each.name, "")) for each in view.seats.values()],
        supply=", ".join(f"{name} {n}" for name, n in sorted(view.supply.items()) if name != "Titan"),
        since=since,
        has_earlier=since > news.earliest(view, 0),
        news=news.chapters_since(game, seat, since),
        press=[_press(x, people) for x in reversed((*told.press_sent, *told.press))],
        press_to=_readers(report, people) if seat else {},
        offer=_offer(game, member),
        memo=report.memo,
        orders_in_force=report.ahead,
        switches=list(_switches(game.state.ahead[seat].standing)) if playing else [],
        hints=report.hints,
        may_plan=playing and not view.question,
        has_plan=playing and bool(game.state.ahead[seat].plan_in_force),
        planned_turn=f"{view.rewound}/{at_next_turn(view, seat).turn}" if playing else "",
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
    return responses.Seat(name=seat.name, person=person, score=seat.score, summary=summary, pools=pools)


def _press(message: Message, people: dict[str, str]) -> responses.Message:
    to = "everybody" if message.to == "all" else "you"
    return responses.Message(title=f"From {_named(message.sender, people)} to {to}", text=message.text)


def _named(seat: str, people: dict[str, str]) -> str:
    return f"{seat} ({people[seat]})" if people.get(seat) else seat


def _readers(report: Report, people: dict[str, str]) -> dict[str, str]:
    """The possible readers of press, each with the label of its option."""
    view = report.view
    assert view.seat
    partners = () if view.result else view.partners(view.seat)
    others = {x: _named(x, people) for x in view.seats if x not in (view.seat, *partners)}
    return ({} if partners else {"all": "Everybody"}) | others | {"gm": _named("GM", people)}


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
