"""Maneuvers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from adjudicator.orders import play as o
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model import battle as model
from adjudicator.reports.wording import label, series, strength
from adjudicator.rules import Piece, options
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import NEIGHBOURS
from adjudicator.rules.position import LAST_HALF, Battle
from adjudicator.web.draft import Draft
from adjudicator.web.menus.counters import of_piece, wounds
from adjudicator.web.menus.engagement import gains
from adjudicator.web.menus.model import Choice, Menu, Send, notes, written

_PASSED_UP = {"summon": "You summon no Angel.", "reinforce": "You take no reinforcement."}


def maneuver(now: Situation, draft: Draft) -> Menu:
    battle, dangers = now.view.fight, model.dangers(now, now.view.fight)
    menu = Menu("Tap a character, then where it goes.", gains(now), send=_end_of_maneuver(now, draft))
    if menu.choices:
        what = "summon an Angel" if now.of(a.Summon) else "take a reinforcement"
        menu.prompt = f"You may {what}, in this maneuver only."
        menu.notes = [f"{x.label}: {x.note}." for x in menu.choices if x.note]
        menu.choices = [replace(x, in_bar=True) for x in menu.choices]
    for name, entries in groupby(now.of(a.Enter), lambda x: x.character):
        alike = [piece for piece in battle.outside(battle.active) if piece.name == name]
        choice = _mover(now, alike[0], entries)
        choice.label = f"Enter {name}"
        choice.note = notes(strength(battle.rules, name, alike[0].power), f"{len(alike)} outside")
        choice.brief = [f"{len(alike)} out"]
        choice.choices.append(Choice("Leave it outside", write=[str(o.Abandon((name,)))], form="minor"))
        menu.choices.append(choice)
    for origin, steps in groupby(now.of(a.Step), lambda x: x.origin):
        choice = _mover(now, battle.on(origin), steps)
        if dangers.get(origin):
            choice.prompt += f" If it stays, it can be {dangers[origin]}."
        menu.choices.append(choice)
    menu.opens = _picked_up(battle, menu.choices, draft)
    menu.choices += _moved(draft, dangers)
    if not menu.choices:
        menu.prompt = "None of your characters can move."
    return menu


def _picked_up(battle: Battle, choices: list[Choice], draft: Draft) -> int | None:
    """The next in the row, so that moving them all takes one tap each.

    After the row's last, it is one that stands beside the hex just left, and so may have waited for it.
    """
    moves = [x for x in draft.orders if isinstance(x, o.BattleMove)]
    if choices and choices[0].form == "piece" and not (moves and choices[0].at):
        return 0
    if not moves or draft.orders[-1] != moves[-1]:
        return None
    later = [n for n, x in enumerate(choices) if x.at and _is_after(battle, x.at, moves[-1].to)]
    beside = [n for n, x in enumerate(choices) if x.at in NEIGHBOURS.get(moves[-1].mover, ())]
    return next(iter(later + beside), None)


def _is_after(battle: Battle, hex: str, other: str) -> bool:
    hexes = [piece.hex for piece in battle.pieces]
    return other in hexes and hexes.index(hex) > hexes.index(other)


def _mover(now: Situation, piece: Piece, steps: Iterable[a.Enter | a.Step]) -> Choice:
    choice = Choice(label(piece), wounds(piece), at=piece.hex, counters=[of_piece(now.view, piece)])
    choice.form, choice.brief = "piece", [piece.hex]
    choice.prompt = f"Where does the {piece.name} {'go' if piece.hex else 'enter'}?"
    strikes = model.strikes_after_moving(now.view.fight, piece) if now.hints else {}
    for step in steps:
        there = Choice(step.hex, write=written(step), at=step.hex, kind="open")
        for x in strikes.get(step.hex, ()):
            verb, there.symbol = ("Shoots", "shoots") if x.blow.ranged else ("Strikes", "attack")
            there.note = notes(there.note, f"{verb} {label(x.target)} needing {x.blow.number}{x.reasons}")
        choice.choices.append(there)
    choice.choices.sort(key=lambda there: not there.note)
    return choice


def _moved(draft: Draft, dangers: dict[str, str]) -> Iterator[Choice]:
    for line, order in enumerate(draft.orders):
        if isinstance(order, o.PieceMove) and len(order.hexes) == 1:
            piece = draft.view.fight.on(order.hexes[0])
            danger = f"can be {dangers[piece.hex]}" if dangers.get(piece.hex) else ""
            choice = Choice(label(piece), notes("Moved", danger), at=piece.hex, symbol="done")
            choice.form, choice.counters, choice.brief = "piece", [of_piece(draft.view, piece)], [piece.hex]
            choice.prompt = f"The {piece.name} has moved." + (danger and f" It {danger}.")
            choice.choices = [Choice("Take the move back", write=[], line=line, in_bar=True)]
            yield choice


def _end_of_maneuver(now: Situation, draft: Draft) -> Send:
    battle, send = now.view.fight, Send("End maneuver", "Your maneuver becomes final.")
    for action in now.of(a.Decline):
        send.adds += written(action)
        send.warnings.append(_PASSED_UP[action.what])
    outside = battle.outside(battle.active)
    if able := tuple(piece.name for piece in outside if options.reach(battle, piece)):
        send.adds.append(str(o.Abandon(able)))
    abandoned = [name for x in draft.orders if isinstance(x, o.Abandon) for name in x.characters]
    if left := [*abandoned, *(piece.name for piece in outside)]:
        send.warnings.append(f"Left outside, and lost to this legion: {series(left)}.")
    elif now.of(a.Step) and not any(x.moved for x in battle.pieces if x.side == battle.active):
        send.warnings.append("You have moved no character.")
    if outside:
        send.summary = f"{len(outside)} still outside"
        send.final = f"Your maneuver becomes final, and {'they are' if outside[1:] else 'it is'} lost."
    if options.owed_strikes(battle):
        send.final += " If your strikes leave no choice, they are rolled at once."
    if battle.half == LAST_HALF:
        send.warnings.append(model.last_round_warning(now.view))
    send.adds.append(str(o.Done()))
    return send
