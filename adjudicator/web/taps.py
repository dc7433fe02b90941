"""A move's draft and a plan's as the page shows them: where each leads, and the choices there."""

from dataclasses import replace

from adjudicator.archive.facts import facts_of
from adjudicator.archive.frames import PUBLIC
from adjudicator.drawing.routes import route
from adjudicator.judge.by_page.drafts import MOVE, PLAN
from adjudicator.orders import play as o
from adjudicator.play.plans import next_turn
from adjudicator.play.preview import as_seen
from adjudicator.reports.news.head import open_engagement
from adjudicator.reports.position.legions import holding
from adjudicator.rules.lookahead import at_next_turn
from adjudicator.rules.options import coming_battle, strikes
from adjudicator.store.drafts import Unsent
from adjudicator.web import heading, plans
from adjudicator.web.desk import Desk
from adjudicator.web.draft import Draft, pictured, read_lines, try_out
from adjudicator.web.menus import menu_for
from adjudicator.web.menus.counters import of_legion
from adjudicator.web.menus.model import Choice, Menu
from adjudicator.web.requests import Trouble
from adjudicator.web.responses import DraftState, Trail


def move(desk: Desk) -> DraftState:
    game, seat, view = desk.game, desk.seat, desk.view
    if not seat or view.result:
        return _tapped(desk, MOVE, Unsent(), Draft(view, view), Menu())
    kept = desk.move
    lines, orders, mistake = read_lines(kept.lines, view)
    draft = try_out(as_seen(game.state, seat), seat, orders)
    draft.fault = draft.fault or mistake
    if view.question and view.question.kind == "carry":
        unrun = read_lines(kept.leftover, view)[1]
        draft.interrupted = [x for x in unrun if isinstance(x, o.Strike)]
        if len(draft.interrupted) == len(kept.leftover):
            kept = replace(kept, leftover=())
    if desk.hindrance:
        menu = Menu(needs=desk.hindrance)
    else:
        menu = menu_for(draft, seat, desk.game.knowledge(desk.seat), game.row.options.hints)
        sent_steps = any(x.source in ("order", "plan", "gm") for x in game.state.log.steps)
        if view.question and not lines and sent_steps:
            note = "Those that you sent earlier, or that your plan made"
            menu.choices.append(Choice("Take back your steps", note, [str(o.Undo(all=True))], form="minor"))
    answer = _tapped(desk, MOVE, replace(kept, lines=tuple(lines)), draft, menu)
    if draft.view.question and draft.view.question != view.question:
        answer.task = heading.task(draft.view)
    return answer


def may_plan(desk: Desk) -> bool:
    return desk.is_playing and bool(desk.hindrance or not desk.view.question)


def suggestion(desk: Desk) -> tuple[str, ...]:
    has_one = desk.game.row.options.hints and desk.view.legions_of(desk.seat)
    return tuple(plans.suggested(desk.view)) if has_one else ()


def plan_draft(desk: Desk) -> Unsent:
    """Until its player changes it, the draft is the plan on file, or else the suggested one."""
    if not may_plan(desk):
        raise Trouble(409, "unfit", "You have no turn to plan now.")
    view, kept = desk.view, desk.drafts[PLAN]
    turn = f"{view.rewound}/{at_next_turn(view, desk.seat).turn}"
    if kept.written_for == turn:
        return kept
    filed = desk.game.state.ahead[desk.seat].plan_in_force
    return Unsent(tuple(plans.editable(filed.plan)) if filed else suggestion(desk), turn)


def plan(desk: Desk, roll: int) -> DraftState:
    state, seat, kept = desk.game.state, desk.seat, plan_draft(desk)
    start, ahead = next_turn(state, seat), state.ahead[seat]
    lines, orders, mistake = read_lines(kept.lines, start.view(seat))
    planning = plans.Planning(start, seat, orders, mistake)
    menu = planning.menu(roll, desk.game.knowledge(desk.seat), desk.game.row.options.hints)
    answer = _tapped(desk, PLAN, replace(kept, lines=tuple(lines)), planning.drafts[roll], menu)
    answer.fault, answer.roll, answer.planned_rolls = planning.fault, roll, planning.covered
    filed = ahead.plan_in_force
    answer.is_sent = bool(filed and filed.plan == planning.whole_plan)
    if answer.is_sent:
        answer.status = "Sent. This plan is on file."
        menu.send, menu.needs = None, menu.send.final if menu.send else menu.needs
    elif filed and plans.editable(filed.plan) == lines:
        answer.status = "Not sent in this form. The plan on file has the same moves; More shows it in full."
    elif filed:
        answer.status = "Not sent. Another plan is on file, and runs unless you send this one."
    elif ahead.plan:
        answer.status = "Not sent. Your last plan was dropped, since one of your legions was attacked."
    else:
        is_suggested = lines and kept != desk.drafts[PLAN]
        answer.status = f"Not sent{': this is a suggestion' if is_suggested else ''}. No plan is on file."
    return answer


def _tapped(desk: Desk, name: str, kept: Unsent, draft: Draft, menu: Menu) -> DraftState:
    view, engagement, knowledge = pictured(draft), open_engagement(draft.view), desk.game.knowledge(desk.seat)
    holds = {x.marker: holding(view, x, knowledge) or f"{x.height} unknown" for x in view.legions.values()}
    # A seat that may yet flee or settle sees the ground that it would fight on.
    battle = coming_battle(view) if engagement and view.seat in engagement.seats.values() else view.battle
    return DraftState(
        revision=desk.drafts.revision(name),
        decision=desk.decision,
        lines=list(kept.lines),
        can_undo=bool(kept.earlier),
        leftover=list(kept.leftover),
        fault=draft.fault,
        facts=facts_of(view, {desk.seat or PUBLIC: holds}, battle),
        legions={marker: of_legion(view, marker, knowledge) for marker in view.legions},
        trails=_trails(draft),
        needs_text=_needs_text(draft) if name == MOVE else bool(draft.fault),
        focus=[engagement.land] if engagement else [],
        menu=menu,
    )


def _needs_text(draft: Draft) -> bool:
    lines = [x for line, x in enumerate(draft.orders) if line not in draft.declared]
    is_unforeseen = draft.final_order and not draft.declared
    return bool(draft.fault or is_unforeseen) or not all(
        isinstance(x, o.PlayOrder) and x.DRAWN for x in lines
    )


def _trails(draft: Draft) -> list[Trail]:
    before, after, trails = draft.before, draft.view, []
    teleports = [x.legion for x in draft.orders if isinstance(x, o.Teleport)]
    for old in before.legions.values():
        if (new := after.legions.get(old.marker)) and new.land != old.land:
            enemies = [x.land for x in before.legions.values() if x.seat != old.seat]
            walk = route(after.rules, old.land, new.land, after.roll, enemies)
            jump = Trail(kind="teleport", path=[old.land, new.land])
            trails.append(jump if old.marker in teleports else Trail(kind="move", path=[*walk]))
    if before.battle and after.battle and before.battle.half == after.battle.half:
        pieces = zip(before.battle.pieces, after.battle.pieces, strict=False)
        trails += [Trail(kind="move", path=[x.hex, y.hex]) for x, y in pieces if x.hex not in ("", y.hex)]
    for x in draft.declared.values():
        is_shot = strikes(after.fight)[x.hex][x.target][0].ranged
        trails.append(Trail(kind="rangestrike" if is_shot else "strike", path=[x.hex, x.target]))
    return trails
