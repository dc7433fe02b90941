"""The answer to a tap: the position that a draft leads to, and the choices there."""

from adjudicator.archive.facts import facts_of
from adjudicator.archive.frames import PUBLIC
from adjudicator.fog import Knowledge, View
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import play as o
from adjudicator.play.plans import next_turn
from adjudicator.play.preview import as_seen
from adjudicator.reports.model import Report
from adjudicator.reports.news.head import head, open_engagement
from adjudicator.reports.position.legions import holding
from adjudicator.rules.options import coming_battle
from adjudicator.store.games import Member
from adjudicator.web import plans
from adjudicator.web.draft import Draft, Fault, read_lines, try_out
from adjudicator.web.menus import menu_for
from adjudicator.web.menus.model import Choice, Menu
from adjudicator.web.overview import stamp
from adjudicator.web.requests import PlanTap, Tap, Trouble
from adjudicator.web.responses import Tapped


def move(game: OpenGame, member: Member, tap: Tap) -> Tapped:
    state, seat = game.state, member.seat
    view = state.view(seat)
    if not seat or view.result:
        return _tapped(game, member, Draft(view, view), Menu(), [], None)
    lines, orders, mistake = read_lines(tap.lines, view)
    draft = try_out(as_seen(state, seat), seat, orders)
    draft.fault = draft.fault or mistake
    menu = menu_for(draft, seat, _knowledge(game, seat), game.row.options.hints)
    if view.question and not lines and any(x.source in ("order", "plan", "gm") for x in state.log.steps):
        note = "Those that you sent earlier, or that your plan made"
        menu.choices.append(Choice("Take back your steps", note, [str(o.Undo(all=True))]))
    answer = _tapped(game, member, draft, menu, lines, draft.fault)
    if draft.view.question and draft.view.question != view.question:
        answer.task = head(Report(game.row.name, "player", draft.view, [], game.now)).task
    return answer


def plan(game: OpenGame, member: Member, tap: PlanTap) -> Tapped:
    state, seat, hints = game.state, member.seat, game.row.options.hints
    view, knowledge = state.view(seat), _knowledge(game, seat)
    if view.result or view.seats[seat].out:
        raise Trouble(409, "unfit", "You have no next turn to plan.")
    start, filed, text = next_turn(state, seat), state.ahead[seat].plan_in_force, tap.lines
    if filed and tap.start == "filed":
        text = plans.editable(filed.plan)
    elif tap.start:
        text = plans.suggested(start.view(seat), knowledge, state.secrets[seat]) if hints else []
    lines, orders, mistake = read_lines(text, start.view(seat))
    planning = plans.Planning(start, seat, orders, mistake)
    menu = planning.menu(tap.roll, knowledge, hints)
    answer = _tapped(game, member, planning.drafts[tap.roll], menu, lines, planning.fault)
    return answer.model_copy(update={"planned_rolls": planning.covered})


def _knowledge(game: OpenGame, seat: str) -> Knowledge | None:
    witness = game.state.log.witness(seat)
    return witness.ledger.knowledge(witness.view) if game.row.options.deduction else None


def _tapped(
    game: OpenGame, member: Member, draft: Draft, menu: Menu, lines: list[str], fault: Fault | None
) -> Tapped:
    view, engagement, knowledge = draft.view, open_engagement(draft.view), _knowledge(game, member.seat)
    holds = {x.marker: holding(view, x, knowledge) or f"{x.height} unknown" for x in view.legions.values()}
    # A seat that may yet flee or settle sees the ground that it would fight on.
    battle = coming_battle(view) if engagement and view.seat in engagement.seats.values() else view.battle
    return Tapped(
        stamp=stamp(game, member),
        lines=lines,
        fault=fault,
        facts=facts_of(view, {member.seat or PUBLIC: holds}, battle),
        trails=_trails(draft.before, view),
        focus=[engagement.land] if engagement else [],
        menu=menu,
    )


def _trails(before: View, after: View) -> list[tuple[int | str, int | str]]:
    lands = [
        (x.land, after.legions[x.marker].land) for x in before.legions.values() if x.marker in after.legions
    ]
    pieces = (
        zip(before.battle.pieces, after.battle.pieces, strict=False) if before.battle and after.battle else ()
    )
    same_half = before.battle and after.battle and before.battle.half == after.battle.half
    hexes = [(old.hex, new.hex) for old, new in pieces if same_half and old.hex]
    moves: list[tuple[int | str, int | str]] = [*lands, *hexes]
    return [(start, end) for start, end in moves if start != end]
