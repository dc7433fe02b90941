"""The answer to a tap: the position that a draft leads to, and the choices there."""

from typing import Any

from pydantic import TypeAdapter

from adjudicator.archive.frames import facts_of
from adjudicator.fog import Knowledge, View
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import play as o
from adjudicator.play.plans import next_turn
from adjudicator.play.preview import as_seen
from adjudicator.reports.model import Report
from adjudicator.reports.news.head import head, open_engagement
from adjudicator.reports.position.legions import holding
from adjudicator.web import plans
from adjudicator.web.draft import Draft, Fault, read_lines, try_out
from adjudicator.web.menus import menu_for
from adjudicator.web.menus.model import Choice, Menu
from adjudicator.web.requests import PlanTap, Tap, Trouble

_MENU = TypeAdapter(Menu)


def move(game: OpenGame, seat: str, tap: Tap) -> dict[str, Any]:
    state, knowledge = game.state, _knowledge(game, seat)
    view = state.view(seat)
    if not seat or view.result:
        return _answer(Draft(view, view), knowledge, Menu(), [], None)
    lines, orders, mistake = read_lines(tap.lines, view)
    draft = try_out(as_seen(state, seat), seat, orders)
    draft.fault = draft.fault or mistake
    menu = menu_for(draft, seat, knowledge, game.row.options.hints)
    if view.question and not lines and any(x.source in ("order", "plan", "gm") for x in state.log.steps):
        note = "Those that you sent earlier, or that your plan made"
        menu.choices.append(Choice("Take back your steps", note, [str(o.Undo(all=True))]))
    answer = _answer(draft, knowledge, menu, lines, draft.fault)
    if draft.view.question and draft.view.question != view.question:
        answer["task"] = head(Report(game.row.name, "player", draft.view, [], game.now)).task
    return answer


def plan(game: OpenGame, seat: str, tap: PlanTap) -> dict[str, Any]:
    state, knowledge, hints = game.state, _knowledge(game, seat), game.row.options.hints
    view = state.view(seat)
    if view.result or view.seats[seat].out:
        raise Trouble(409, "unfit", "You have no next turn to plan.")
    start, filed, text = next_turn(state, seat), state.ahead[seat].plan_in_force, tap.lines
    if filed and tap.start == "filed":
        text = plans.editable(filed, game.position.rules)
    elif tap.start:
        text = plans.suggested(start.view(seat), knowledge, state.secrets[seat]) if hints else []
    lines, orders, mistake = read_lines(text, start.view(seat))
    planning = plans.Planning(start, seat, orders, mistake)
    menu = planning.menu(tap.roll, knowledge, hints)
    answer = _answer(planning.drafts[tap.roll], knowledge, menu, lines, planning.fault)
    return answer | {"covered": planning.covered}


def _knowledge(game: OpenGame, seat: str) -> Knowledge | None:
    witness = game.state.log.witness(seat)
    return witness.ledger.knowledge(witness.view) if game.row.options.deduction else None


def _answer(
    draft: Draft, knowledge: Knowledge | None, menu: Menu, lines: list[str], fault: Fault | None
) -> dict[str, Any]:
    view, engagement = draft.view, open_engagement(draft.view)
    holdings = {marker: holding(view, legion, knowledge) for marker, legion in view.legions.items()}
    position = {
        "facts": _battleland_ahead(view) | dict(facts_of(view)),
        "known": {x: (words, view.legions[x].height if words else 0) for x, words in holdings.items()},
        "trails": _trails(draft.before, view),
        "focus": [engagement.land] if engagement else [],
    }
    return {
        "lines": lines,
        "fault": fault,
        "position": position,
        "menu": _MENU.dump_python(menu, exclude_defaults=True),
    }


def _battleland_ahead(view: View) -> dict[str, Any]:
    """Whoever may yet flee or settle sees the ground that it would fight on."""
    engagement = open_engagement(view)
    if not (engagement and view.seat in engagement.seats.values()):
        return {}
    sides = {side: (seat, engagement.legions[side]) for side, seat in engagement.seats.items()}
    return {"b": {"terrain": view.rules.lands[engagement.land].terrain, "entry": engagement.entry, **sides}}


def _trails(before: View, after: View) -> list[tuple[object, object]]:
    lands = [
        (x.land, after.legions[x.marker].land) for x in before.legions.values() if x.marker in after.legions
    ]
    pieces = (
        zip(before.battle.pieces, after.battle.pieces, strict=False) if before.battle and after.battle else ()
    )
    same_half = before.battle and after.battle and before.battle.half == after.battle.half
    hexes = [(old.hex, new.hex) for old, new in pieces if same_half and old.hex]
    return [(start, end) for start, end in (*lands, *hexes) if start != end]
