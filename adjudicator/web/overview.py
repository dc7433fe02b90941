"""All that the page shows apart from a draft. It is made from what the reader's next report would hold."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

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
from adjudicator.store.values import Delivery
from adjudicator.web import news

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
    """Changes when the page has something new to show this member, and at no other time."""
    view, told = game.state.view(member.seat), _told(member)
    ahead = in_force(game.state, member.seat) if member.seat else ()
    said = (*told.press_sent, *told.press), told.notices or told.notices_sent, member.settings.memo
    judge = game.row.rulings, clock.explain(game, member), names.shown(game)
    shown = view.log, view.moment, terms_in(view), ahead, said, judge, offers.standing(game, member)
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def look(game: OpenGame, member: Member, since: int) -> dict[str, Any]:
    seat, told = member.seat, _told(member)
    report = build_report(game, member, None)
    view, top = report.view, head.head(replace(report, deadline=None))
    playing = bool(seat and not view.result and not (view.seats[seat].out or view.seats[seat].resigning))
    due = report.deadline and f"Answer by {clock.spell(report.deadline, member.zone)}."
    battle_round = f", round {view.battle.round}" if view.battle else ""
    since, people = news.earliest(view, since), names.shown(game)
    return {
        "game": report.game,
        "seat": seat,
        "stamp": stamp(game, member),
        "log": view.log,
        "moment": view.moment,
        "terms": terms_in(view),
        "decision": f"{view.moment} {terms_in(view)}",
        "sent": member.submissions.sends,
        "asked": bool(view.question),
        "task": top.task,
        "when": f"Game {report.game}, turn {view.turn}{battle_round}. {(view.question and due) or ''}",
        "scene": top.scene,
        "notices": list(
            dict.fromkeys((*(told.notices or told.notices_sent), *(report.notices if seat else ())))
        ),
        "seats": [_seat(report, each, people.get(each.name, "")) for each in view.seats.values()],
        "supply": ", ".join(f"{name} {n}" for name, n in sorted(view.supply.items()) if name != "Titan"),
        "since": since,
        "has_earlier": since > news.earliest(view, 0),
        "news": news.chapters_since(game, seat, since),
        "press": [
            {
                "title": f"From {_named(x.sender, people)} to {'everybody' if x.to == 'all' else 'you'}",
                "text": x.text,
            }
            for x in reversed((*told.press_sent, *told.press))
        ],
        "press_to": _readers(report, people) if seat else {},
        "offer": _offer(game, member),
        "memo": report.memo,
        "ahead": report.ahead,
        "switches": list(_switches(game.state.ahead[seat].standing)) if playing else [],
        "hints": report.hints,
        "may_plan": playing and not view.question,
        "has_plan": playing and bool(game.state.ahead[seat].plan_in_force),
        "planned_turn": f"{view.rewound}/{at_next_turn(view, seat).turn}" if playing else "",
    }


def _offer(game: OpenGame, member: Member) -> dict[str, Any] | None:
    """The judge's reading of a mail, if it waits for a yes or a number."""
    waiting = offers.shown(game, member) if member.seat else None
    if not (waiting and waiting.choices):
        return None
    return {
        "number": waiting.number,
        "title": f"{offer.title(waiting)} {offer.NOT_YET}",
        "question": waiting.question,
        "choices": [
            {"orders": orders, "answer": word}
            for orders, word in zip(waiting.choices, waiting.answers, strict=False)
        ],
        "unplaced": {"title": offer.UNPLACED, "text": offer.shortened(waiting.unplaced)},
    }


def _seat(report: Report, seat: Seat, person: str) -> dict[str, Any]:
    view = report.view
    titan = f"Titan power {view.rules.power_of('Titan', seat.score)}" if seat.has_titan else "no Titan"
    parts = ["out"] if seat.out else [titan, f"{counted(len(seat.markers), 'marker')} free"]
    parts += [f"partner of {name}" for name in view.partners(seat.name)]
    pools = [
        pooled(view, pool)
        for pool in (report.knowledge.pools if report.knowledge else ())
        if view.legions[pool.legions[0]].seat == seat.name
    ]
    standing = ", ".join([counted(seat.score, "point"), *parts])
    return {"name": seat.name, "person": person, "score": seat.score, "standing": standing, "pools": pools}


def _named(seat: str, people: dict[str, str]) -> str:
    return f"{seat} ({people[seat]})" if people.get(seat) else seat


def _readers(report: Report, people: dict[str, str]) -> dict[str, str]:
    """Those to whom press may go, each with its words."""
    view = report.view
    assert view.seat
    partners = () if view.result else view.partners(view.seat)
    others = {x: _named(x, people) for x in view.seats if x not in (view.seat, *partners)}
    return ({} if partners else {"all": "Everybody"}) | others | {"gm": _named("GM", people)}


def _switches(standing: StandingOrders) -> Iterator[dict[str, Any]]:
    """Each with the order that turns it the other way."""

    def switch(label: str, note: str, on: bool, order: object) -> dict[str, Any]:
        return {"label": label, "note": note, "on": on, "order": str(order)}

    for habit, words in _HABITS.items():
        yield switch(*words, habit in standing.habits, Auto(habit, habit not in standing.habits))
    over = standing.flee.get(ALL)
    note = f"From an attacker worth over {over or _FLEE_OVER:g} times the legion."
    yield switch("Flee for me", note, bool(over), AutoFlee(ALL, None if over else _FLEE_OVER))
    fights = bool(standing.battles.get(ALL) or standing.battles.get(PRESENT_BATTLE))
    yield switch("Fight for me", "The captain fights your battles.", fights, AutoBattle(ALL, not fights))
