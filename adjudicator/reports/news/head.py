"""The subject and the first lines: which game, what the reader must do, and by when."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from adjudicator.durations import spell_duration
from adjudicator.fog import View
from adjudicator.reports.decision.coming import own_maneuver
from adjudicator.reports.model import Report
from adjudicator.reports.news.offer import NOT_YET
from adjudicator.reports.news.offer import title as offer_title
from adjudicator.reports.wording import counted, offer, ranking, result_in_words, series, whose
from adjudicator.rules import options
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.position import LAST_HALF, Engagement, Terms
from adjudicator.rules.variants import VARIANTS

YOUR_MOVE = "Your move"
_TASKS = {
    "split": "split or roll",
    "move": "move",
    "engage": "pick an engagement",
    "fight": "you are attacked",
    "terms": "answer the terms",
    "maneuver": "maneuver",
    "strike": "strike",
    "strike_back": "strike back",
    "carry": "carry hits",
    "spoils": "take your spoils",
    "muster": "muster",
    "take": "take legions",
    "give": "give legions",
}
_TASKS_IN_FULL = {
    "split": "split any legions that you want to, then roll.",
    "engage": "pick the engagement to settle first.",
    "terms": "accept or reject the terms.",
    "maneuver": "maneuver, then strike.",
    "strike": "make your strikes.",
    "spoils": "you won. Take what is due to you.",
    "muster": "muster with the legions that moved.",
    "take": "you have no legion left. Say how many of your partner's you take over.",
}
_STAGES = {"maneuver": "maneuver", "strike": "strikes", "strike_back": "strike-backs"}


@dataclass(frozen=True, slots=True)
class Head:
    title: str
    headline: str
    alarm: str
    task: str
    scene: tuple[str, ...]
    asked: bool


def open_engagement(view: View) -> Engagement | None:
    """A resolved engagement stays in the view while its winner is asked for spoils, which is a secret."""
    return view.engagement if view.engagement and not view.engagement.resolved else None


def offered_terms(view: View) -> Terms | None:
    terms = view.engagement.terms if view.engagement else None
    return terms if terms and terms.by != view.seat else None


def short_task(kind: str) -> str:
    return _TASKS[kind]


def subject(report: Report, gravest: str = "") -> str:
    view = report.view
    when = f"turn {view.turn}" + (f", battle round {view.battle.round}" if view.battle else "")
    # Mail filters rely on these two words, so no headline may bring them in.
    headline = re.sub(YOUR_MOVE, "", " ".join(report.headline.split()), flags=re.IGNORECASE).strip(" :")
    flags = [flag for flag in (_flag(report), headline, gravest) if flag]
    if view.question:
        task = "divide your legion" if is_opening(view) else _TASKS[view.question.kind]
        if newcomer := _newcomer(view):
            task = f"{newcomer} and {task}" if task == "maneuver" else f"{task}, then {newcomer}"
        parts = [f"{YOUR_MOVE}: {task} ({when})", *flags]
    elif view.result:
        parts = [*flags, f"Game over ({when})"]
    else:
        parts = [*flags, f"{view.mover}'s {when}"]
    # A GM who also plays gets two kinds of report, and must see which of them a reply will answer.
    return f"[Titan {report.game}] {'For the GM: ' * (report.role == 'gm')}{' - '.join(parts)}"


def head(report: Report) -> Head:
    view = report.view
    reader = {"player": view.seat, "gm": "the GM", "observer": "an observer"}[report.role]
    if view.question:
        task = f"{YOUR_MOVE}: {_task(view)}{_with_newcomer(view)}"
    elif report.awaited:
        task = report.awaited
    elif view.result:
        task = result_in_words(view.result)
    elif view.seat and view.seats[view.seat].out:
        task = "You are out of the game."
    else:
        task = "Nothing is asked of you now."
    lines = (_deadline(report), report.clock, *scene(report), *defeats(view), _partner(view))
    return Head(
        title=f"{title(report.game, view)}. You are {reader}.",
        headline=" ".join(report.headline.split()),
        alarm=_alarm(report),
        task=task,
        scene=tuple(filter(None, lines)),
        asked=bool(view.question or report.awaited),
    )


def title(game: str, view: View) -> str:
    limit = f" of {view.turn_limit}" if view.turn_limit else ""
    return f"{VARIANTS[view.variant].title}, game {game}, turn {view.turn}{limit}"


def scene(report: Report) -> list[str]:
    """The places in a game that is over, or else where play stands."""
    if ending := report.ending:
        return [ranking(ending.places, report.names, ending.absent)]
    return state_of_play(report.view)


def state_of_play(view: View) -> list[str]:
    """All that a seat which is not being asked may be told of where play stands (rule 10)."""
    if not (engagement := open_engagement(view)):
        is_own_decision = view.question and view.mover == view.seat
        return [] if is_own_decision else [f"It is {whose(view.mover, view.seat)} turn."]
    attacker, defender = (f"{whose(engagement.seats[s], view.seat)} {engagement.legions[s]}" for s in SIDES)
    lines = [
        f"It is {whose(view.mover, view.seat)} turn: {attacker} is attacking {defender} "
        f"in {view.rules.lands[engagement.land]}."
    ]
    if battle := view.battle:
        seat = engagement.seats[battle.acting]
        # A seat sees the other's strike-backs begin only with their first dice.
        over = seat == view.seat and not view.question and battle.stage != "maneuver"
        stage = "the strike phase" if over else f"{whose(seat, view.seat)} {_STAGES[battle.stage]}"
        lines.append(f"Battle round {battle.round} of {LAST_HALF // 2}: {stage}.")
    if terms := engagement.terms:
        proposer = "you" if terms.by == view.seat else terms.by
        lines.append(f"On offer from {proposer}: {offer(terms, view.rules)}.")
    return lines


def defeats(view: View) -> Iterator[str]:
    """Why a pair has lost, which the result alone does not make plain."""
    for team in view.teams if view.result and view.has_pairs else ():
        if not VARIANTS[view.variant].has_lost(view, team):
            continue
        if all(view.seats[seat].resigning for seat in team):
            why = "both have left the game"
        elif any(view.seats[seat].has_titan for seat in team):
            why = "they are down to one legion between them, too few to share"
        else:
            why = "both their Titans are dead"
        yield f"{series(team)} lost, since {why} (rule 11.8)."


def _newcomer(view: View) -> str:
    """Either "summon" or "reinforce", if the maneuver that the reader can order offers that, or else ""."""
    now = view if view.question and view.question.kind == "maneuver" else own_maneuver(view)
    if not now or (view.question and view.question.kind == "terms"):
        return ""
    return "summon" if options.summonses(now) else "reinforce" if options.reinforcements(now) else ""


def _with_newcomer(view: View) -> str:
    if not (verb := _newcomer(view)):
        return ""
    what = "summon an Angel" if verb == "summon" else "take a reinforcement"
    return f" You may {what}{' in the maneuver that follows' * (view.fight.stage != 'maneuver')}."


def _partner(view: View) -> str:
    partners = view.partners(view.seat) if view.seat else ()
    return f"Your partner is {partners[0]}." if partners else ""


def _flag(report: Report) -> str:
    if report.offer and not _has_run(report):
        return f"Nothing has been done yet: {offer_title(report.offer).lower().rstrip('.')}"
    return "Not carried out" if _is_refused(report) else ""


def _has_run(report: Report) -> bool:
    """Whether the mail that is answered had an order carried out."""
    return bool(report.receipt and any(x.fate in ("done", "held") for x in report.receipt.understood))


def _is_refused(report: Report) -> bool:
    return bool(report.receipt and (report.receipt.refused or report.receipt.problem))


def _alarm(report: Report) -> str:
    if report.offer and not _has_run(report):
        return f"{offer_title(report.offer)} {NOT_YET}"
    if not _is_refused(report):
        return ""
    if _has_run(report):
        return "Part of your mail was NOT carried out. The reason is below."
    return "Your mail was NOT carried out. The reason is below."


def _deadline(report: Report) -> str:
    if not report.deadline or not report.view.question:
        return ""
    local = report.deadline.astimezone(report.zone)
    when = f"{local:%A} {local.day} {local:%B %Y, %H:%M} ({report.zone.key})"
    minutes = int(report.deadline.timestamp() - report.now.timestamp()) // 60
    if minutes < 0:
        return f"Your answer was due by {when}."
    # To the nearest hour, or the moments that a mail takes to go out would cost a whole day.
    days, rest = divmod(round(minutes / 60) * 60 if minutes >= 120 else minutes or 1, 1440)
    spans = (timedelta(days=days), timedelta(minutes=rest))
    return f"Answer by {when}, in {series(map(spell_duration, filter(None, spans)))}."


def is_opening(view: View) -> bool:
    return view.phase == "split" and any(map(options.is_undivided, view.legions_of(view.seat or "")))


def _task(view: View) -> str:
    assert view.question
    match kind := view.question.kind:
        case "split" if is_opening(view):
            return "divide your eight characters into two legions of four."
        case "move":
            return f"you rolled {view.roll}. Move your legions."
        case "fight":
            flee = " flee," if options.may_flee(view) else ""
            return f"you are attacked. Fight,{flee} concede or propose terms."
        case "maneuver" if view.fight.half <= 2 and view.fight.outside(view.fight.active):
            return "bring your characters onto the battleland."
        case "carry":
            return f"carry {counted(view.fight.spare_hits, 'spare hit')}, or decline to."
        case "give":
            return f"give {counted(view.taking, 'legion')} to your partner."
    return _TASKS_IN_FULL.get(kind, f"{_TASKS[kind]}.")
