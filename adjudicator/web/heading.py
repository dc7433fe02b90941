"""The line that is always in sight: whose turn it is, where play stands and the time left."""

from adjudicator.fog import View
from adjudicator.reports.model import Report
from adjudicator.reports.news import head
from adjudicator.reports.news.head import YOUR_MOVE, is_opening, open_engagement, short_task
from adjudicator.reports.wording import join, result_in_words, whose
from adjudicator.web.desk import Desk


def task(view: View) -> str:
    if view.result:
        return result_in_words(view.result)
    if not view.question:
        return _waiting(view)
    if view.question.kind == "fight":
        return "You are attacked"
    if view.question.kind == "move":
        return f"{YOUR_MOVE}: you rolled {view.roll}"
    return f"{YOUR_MOVE}: {'first split' if is_opening(view) else short_task(view.question.kind)}"


def _waiting(view: View) -> str:
    """Whether anybody is asked about flight, terms or spoils is a secret, so no question is named.

    A seat in an engagement can be waiting for nobody but its opponent.
    """
    engagement, battle = open_engagement(view), view.battle
    if not engagement:
        if view.mover == view.seat:
            return "Waiting for your turn to go on"
        return f"{whose(view.mover, view.seat).capitalize()} turn"
    if view.seat in engagement.seats.values():
        is_attack_new = view.seat == engagement.seats["attacker"] and not (battle or engagement.terms)
        return f"Waiting for {engagement.opponent(view.seat or '')}{' to defend' * is_attack_new}"
    # Onlookers are not shown when strikes give way to strike-backs, until those dice fall.
    if battle and battle.stage != "strike":
        return f"Waiting for {engagement.seats[battle.acting]}"
    return f"{engagement.seats['attacker']} attacks {engagement.seats['defender']}"


def scene(report: Report) -> tuple[str, ...]:
    """Without the mail's line on whose turn it is, which in a battle would contradict the heading."""
    view, lines = report.view, head.scene(report)
    return tuple(filter(None, (*(lines if view.result else lines[1:]), *head.defeats(view), report.clock)))


def subtitle(desk: Desk) -> str:
    view, engagement = desk.view, open_engagement(desk.view)
    limit = f" of {view.turn_limit}" if view.turn_limit else ""
    where = str(view.rules.lands[engagement.land]) if engagement else f"turn {view.turn}{limit}"
    return join(" · ", desk.game.row.name, where)
