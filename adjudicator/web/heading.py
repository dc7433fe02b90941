"""The line that is always in sight: whose turn it is, where play stands and the time left."""

from adjudicator.fog import View
from adjudicator.reports.news.head import YOUR_MOVE, is_opening, open_engagement, short_task
from adjudicator.reports.wording import join, result_in_words, whose
from adjudicator.web.desk import Desk


def task(view: View) -> str:
    if view.result:
        return result_in_words(view.result)
    if not view.question:
        engagement = open_engagement(view)
        if not engagement:
            return f"{whose(view.mover, view.seat).capitalize()} turn"
        return f"{engagement.seats['attacker']} attacks {engagement.seats['defender']}"
    if view.question.kind == "fight":
        return "You are attacked"
    if view.question.kind == "move":
        return f"{YOUR_MOVE}: you rolled {view.roll}"
    return f"{YOUR_MOVE}: {'first split' if is_opening(view) else short_task(view.question.kind)}"


def subtitle(desk: Desk) -> str:
    view, engagement = desk.view, open_engagement(desk.view)
    limit = f" of {view.turn_limit}" if view.turn_limit else ""
    where = str(view.rules.lands[engagement.land]) if engagement else f"turn {view.turn}{limit}"
    return join(" · ", desk.game.row.name, where)
