"""Maneuvers, strikes and carries."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from adjudicator.orders import play as o
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model import battle as model
from adjudicator.reports.wording import counted, label, series, strength
from adjudicator.rules import Piece, options
from adjudicator.rules import actions as a
from adjudicator.rules.decisions import forced_strike
from adjudicator.rules.position import LAST_HALF
from adjudicator.web.draft import Draft
from adjudicator.web.menus.engagement import gains
from adjudicator.web.menus.model import Choice, Menu, Send, notes, written

_PASSED_UP = {"summon": "You summon no Angel.", "reinforce": "You take no reinforcement."}


def _life(piece: Piece) -> str:
    return f"{counted(piece.life, 'hit')} left"


def maneuver(now: Situation, draft: Draft) -> Menu:
    battle, dangers = now.view.fight, model.dangers(now, now.view.fight)
    menu = Menu("Tap a character, then where it goes.", list(gains(now)), send=_end_of_maneuver(now, draft))
    if menu.choices:
        menu.prompt = "A newcomer may join you in this maneuver only."
    elif now.of(a.Enter):
        menu.opens = 0
    for name, entries in groupby(now.of(a.Enter), lambda x: x.character):
        alike = [piece for piece in battle.outside(battle.active) if piece.name == name]
        choice = _mover(now, alike[0], entries)
        choice.label = f"Enter {name}"
        choice.note = notes(strength(battle.rules, name, alike[0].power), f"{len(alike)} outside")
        choice.choices.append(Choice("Leave it outside", write=[str(o.Abandon((name,)))]))
        menu.choices.append(choice)
    for origin, steps in groupby(now.of(a.Step), lambda x: x.origin):
        choice = _mover(now, battle.on(origin), steps)
        if dangers.get(origin):
            choice.prompt += f" If it stays, it can be {dangers[origin]}."
        menu.choices.append(choice)
    menu.choices += _moved(draft, dangers)
    if not menu.choices:
        menu.prompt = "None of your characters can move."
    return menu


def _mover(now: Situation, piece: Piece, steps: Iterable[a.Enter | a.Step]) -> Choice:
    choice = Choice(label(piece), _life(piece), at=piece.hex)
    choice.prompt = f"Where does the {piece.name} {'go' if piece.hex else 'enter'}?"
    strikes = model.strikes_after_moving(now.view.fight, piece) if now.hints else {}
    for step in steps:
        there = Choice(step.hex, write=written(step), at=step.hex, kind="open")
        for x in strikes.get(step.hex, ()):
            verb, there.symbol = ("Shoots", "shoots") if x.blow.ranged else ("Strikes", "attack")
            there.note = notes(there.note, f"{verb} {label(x.target)} needing {x.blow.number}{x.reasons}")
        choice.choices.append(there)
    return choice


def _moved(draft: Draft, dangers: dict[str, str]) -> Iterator[Choice]:
    for line, order in enumerate(draft.orders):
        if isinstance(order, o.BattleMove) or (isinstance(order, o.Enter) and len(order.hexes) == 1):
            piece = draft.view.fight.on(order.to if isinstance(order, o.BattleMove) else order.hexes[0])
            danger = f"can be {dangers[piece.hex]}" if dangers.get(piece.hex) else ""
            choice = Choice(label(piece), notes("Moved", danger), at=piece.hex, symbol="done")
            choice.prompt = f"The {piece.name} has moved." + (danger and f" It {danger}.")
            choice.choices = [Choice("Take the move back", write=[], line=line)]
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
    if options.owed_strikes(battle):
        send.final += " If your strikes leave no choice, they are rolled at once."
    if battle.half == LAST_HALF:
        send.warnings.append(model.last_round_warning(now.view))
    send.adds.append(str(o.Done()))
    return send


def strikes(now: Situation, draft: Draft) -> Menu:
    menu, strikers = Menu("Tap a character, then its target.", opens=0), model.strikes(now.view.fight)
    for striker, ways in strikers.items():
        shoots = ways[0].blow.ranged
        choice = Choice(label(striker), "May shoot" if shoots else "Must strike", at=striker.hex)
        choice.prompt = f"Whom does the {striker.name} at {striker.hex} {'shoot' if shoots else 'strike'}?"
        choice.choices = [_target(now, striker, list(x)) for _, x in groupby(ways, lambda x: x.target)]
        menu.choices.append(choice)
    unshot = [label(striker) for striker, ways in strikers.items() if ways[0].blow.ranged]
    owed = len(unshot) < len(strikers)
    if owed and not forced_strike(now.view):
        return replace(menu, needs="Choose a strike.")
    final = "The strikes that must be made are rolled." if owed else "Your strikes end."
    warnings = [f"{series(unshot)} could shoot, and will not."] if unshot else []
    return replace(
        menu, send=Send("Roll the rest" if owed else "End strikes", final, [str(o.Done())], warnings)
    )


def _target(now: Situation, striker: Piece, strikes: list[model.Strike]) -> Choice:
    ways, target, normal = [], strikes[0].target, strikes[0].blow
    for strike in strikes:
        blow = strike.blow
        action = a.Strike(now.view.seat or "", striker.hex, target.hex)
        action = replace(action, dice=blow.dice, number=blow.number) if strike.declared else action
        odds = f"{blow.dice * (7 - blow.number) / 6:.1f} hits on average, {strike.odds}" if now.hints else ""
        carries = f"can carry to {series(blow.carry_to, 'or')}" if blow.carry_to else ""
        dice = f"{counted(blow.dice, 'die', 'dice')} needing {blow.number}"
        ways.append(Choice(dice, notes(odds, carries), written(action)))
    choice = Choice(
        f"{label(target)}, {_life(target)}", notes(ways[0].label + strikes[0].reasons, ways[0].note)
    )
    choice.at, choice.kind, choice.tag = target.hex, "hostile", f"{normal.dice} × {normal.number}+"  # noqa: RUF001
    if len(ways) == 1:
        return replace(choice, write=ways[0].write)
    prompt = f"Strike the {target.name} in full, or more weakly so that more hits can carry?"
    return replace(choice, prompt=prompt, choices=ways)


def carries(now: Situation, draft: Draft) -> Menu:
    battle = now.view.fight
    menu = Menu(f"Who takes {counted(battle.spare_hits, 'spare hit')}?", needs="Choose who takes the hits.")
    for action in now.of(a.Carry):
        target = battle.on(action.target)
        slays = battle.spare_hits >= target.life
        choice = Choice(label(target), notes(_life(target), "slays it" * slays), written(action))
        menu.choices.append(replace(choice, at=target.hex, kind="hostile", tag="slay" if slays else "carry"))
    menu.choices += [Choice("No carry", write=written(x)) for x in now.of(a.Decline)]
    return menu
