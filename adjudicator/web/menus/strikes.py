"""Strikes, which can be declared and then rolled together, and carries."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator import captain
from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import Auto
from adjudicator.reports.decision.model import Situation
from adjudicator.reports.decision.model import battle as model
from adjudicator.reports.wording import counted, join, label, series
from adjudicator.rules import Piece, options
from adjudicator.rules import actions as a
from adjudicator.rules.decisions import forced_strike
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Battle
from adjudicator.web.draft import Draft, declared_action
from adjudicator.web.menus.counters import of_piece, wounds
from adjudicator.web.menus.model import Choice, Menu, Send, notes, written

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")


def strikes(now: Situation, draft: Draft) -> Menu:
    """The first striker that has a choice is open, so that one tap on each target declares them all."""
    battle, strikers = now.view.fight, model.strikes(now.view.fight)
    lines = {x.hex: line for line, x in draft.declared.items()}
    menu = Menu("Tap a character, then its target.")
    weakly = []
    for striker, ways in strikers.items():
        line, shoots = lines.get(striker.hex), ways[0].blow.ranged
        state = "May shoot" if shoots else "Must strike"
        choice = Choice(label(striker), state, at=striker.hex, counters=[of_piece(now.view, striker)])
        choice.prompt = f"Whom does the {striker.name} at {striker.hex} {'shoot' if shoots else 'strike'}?"
        by_target = [list(x) for _, x in groupby(ways, lambda x: x.target)]
        if now.hints:  # the likeliest kill comes first, since a phone may not show the whole row
            by_target.sort(key=lambda x: -x[0].blow.chance(x[0].target.life))
        choice.choices = [_target(now, striker, x, line) for x in by_target]
        choice.form, choice.brief = "piece", [striker.hex]
        choice.not_at = {
            x.hex: f"{label(x)} is out of reach of the {striker.name} at {striker.hex}."
            for x in battle.pieces
            if x.hex and x.life > 0 and x.side != striker.side and all(way.target != x for way in ways)
        }
        if line is not None:
            target = battle.on(draft.declared[line].target)
            choice.note, choice.symbol = f"Will {'shoot' if shoots else 'strike'} {label(target)}", "done"
            choice.choices.append(Choice("Take it back", write=[], line=line, in_bar=True))
            choice.brief = [_ORDINALS[list(lines).index(striker.hex)]]
            if weak := _weaker(draft.declared[line], ways):
                choice.brief, choice.note = [_throw(weak)], f"{choice.note} weakly: {_dice(weak)}"
                weakly.append(f"{label(striker)} strikes weakly: {_dice(weak)}.")
        elif menu.opens is None and (shoots or ways[1:]):
            menu.opens = len(menu.choices)
        menu.choices.append(choice)
    waiting = {x: ways for x, ways in strikers.items() if x.hex not in lines}
    if now.hints and len(waiting) > 1 and menu.opens is not None:
        aims = [line for x in _suggested(now.view, list(draft.declared.values())) for line in written(x)]
        menu.choices.append(Choice("Suggest targets", write=aims, in_bar=True))
    if lines:
        menu.prompt = "Tap a character to change its strike."
        menu.send = _roll(now, [strikers[battle.on(x)] for x in lines], list(waiting.values()))
        menu.send.final = join(" ", *weakly, menu.send.final)
        return menu
    unshot = [label(striker) for striker, ways in strikers.items() if ways[0].blow.ranged]
    owed = len(unshot) < len(strikers)
    if owed and not forced_strike(now.view):
        return replace(menu, needs="Choose one strike, or all of them.")
    final = "The strikes that must be made are rolled." if owed else "Your strikes end."
    warnings = [f"{series(unshot)} could shoot, and will not."] if unshot else []
    send = Send("Roll the rest" if owed else "End strikes", final, [str(o.Done())], warnings)
    return replace(menu, send=send, opens=menu.opens or 0)


def _weaker(action: a.Strike, ways: list[model.Strike]) -> model.Strike | None:
    fitting = (x for x in ways if x.target.hex == action.target and x.blow.fits(action.dice, action.number))
    strike = next(fitting)
    return strike if strike.declared else None


def _roll(now: Situation, aimed: list[list[model.Strike]], waiting: list[list[model.Strike]]) -> Send:
    """No `done` is added, since it would pass up a carry or a shot that the dice leave open."""
    are_forced = bool(waiting) and not any(ways[1:] or ways[0].blow.ranged for ways in waiting)
    may_carry = any(ways[1:] and not ways[0].blow.ranged for ways in aimed)
    is_by_hand = str(Auto("strike", True)) not in now.in_force
    final = (
        join(
            " ",
            "In the order shown." * (len(aimed) > 1 and not waiting),
            f"The {len(waiting)} with no choice {'come' if waiting[1:] else 'comes'} last." * are_forced,
            "The rest are asked next." * (bool(waiting) and not are_forced and is_by_hand),
            "Spare hits carry if just one can take them."
            * (may_carry and str(Auto("carry", True)) in now.in_force),
        )
        or "The dice are rolled."
    )
    summary = f"{len(aimed)} of {len(aimed) + len(waiting)} aimed"
    return Send(f"Roll {counted(len(aimed) + len(waiting) * are_forced, 'strike')}", final, summary=summary)


def _suggested(view: View, declared: Sequence[a.Strike]) -> list[a.Strike]:
    """The captain's strikes for the others, each chosen as if those before it had made average hits."""
    later, chosen = view.copy(), list(declared)
    while True:
        later.battle = view.fight
        for strike in chosen:
            later.battle = _on_average(view, later, strike)
        more = captain.choose_strike(later)
        if not isinstance(more, a.Strike):
            return chosen[len(declared) :]
        # A weaker strike is a gamble on a carry, which is left to the player.
        chosen.append(replace(more, dice=None, number=None))


def _on_average(start: View, now: View, strike: a.Strike) -> Battle:
    """No target is taken to be slain, so that every striker still has all its targets."""
    blow = options.strikes(start.fight)[strike.hex][strike.target][0]
    hits = round(blow.dice * (7 - blow.number) / 6)

    def changed(x: Piece) -> Piece:
        if x.hex == strike.target:
            return replace(x, hits=min(x.hits + hits, x.power - 1))
        return replace(x, struck=True) if x.hex == strike.hex else x

    return replace(now.fight, pieces=tuple(map(changed, now.fight.pieces)))


def _target(now: Situation, striker: Piece, strikes: list[model.Strike], line: int | None) -> Choice:
    ways, target = [], strikes[0].target
    for strike in strikes:
        blow = strike.blow
        action = a.Strike(now.view.seat or "", striker.hex, target.hex)
        action = replace(action, dice=blow.dice, number=blow.number) if strike.declared else action
        odds = f"{blow.dice * (7 - blow.number) / 6:.1f} hits on average, {strike.odds}" if now.hints else ""
        carries = f"can carry to {series(blow.carry_to, 'or')}" if blow.carry_to else ""
        brief = [_throw(strike), _chance(now, strike), carries or "no carry"]
        ways.append(
            Choice(_dice(strike), notes(odds, carries), written(action), line, brief=brief, in_bar=True)
        )
    normal = strikes[0]
    choice = Choice(label(target), notes(wounds(target), ways[0].label + normal.reasons, ways[0].note))
    choice.at, choice.kind, choice.in_bar = target.hex, "hostile", True
    choice.counters = [of_piece(now.view, target)]
    choice.brief = [label(target), _throw(normal), _chance(now, normal)]
    if len(ways) == 1:
        return replace(choice, write=ways[0].write, line=line)
    ways[0].at, ways[0].kind = choice.at, choice.kind  # a second tap on the target strikes it in full
    prompt = f"Strike the {target.name} in full, or weakly so as to carry?"
    return replace(choice, prompt=prompt, choices=ways)


def _dice(strike: model.Strike) -> str:
    return f"{counted(strike.blow.dice, 'die', 'dice')} needing {strike.blow.number}"


def _throw(strike: model.Strike) -> str:
    return f"{strike.blow.dice}×{strike.blow.number}+"  # noqa: RUF001


def _chance(now: Situation, strike: model.Strike) -> str:
    return strike.odds.replace("no chance to", "cannot") * now.hints


def carries(now: Situation, draft: Draft) -> Menu:
    battle = now.view.fight
    menu = Menu(f"Who takes {counted(battle.spare_hits, 'spare hit')}?", needs="Choose who takes the hits.")
    for action in now.of(a.Carry):
        target = battle.on(action.target)
        slays = battle.spare_hits >= target.life
        choice = Choice(label(target), notes(wounds(target), "slays it" * slays), _then(now, draft, action))
        choice.counters = [of_piece(now.view, target)]
        choice.brief = [
            label(target),
            f"Carry {counted(min(battle.spare_hits, target.life), 'hit')}",
            "slays it" * slays,
        ]
        menu.choices.append(replace(choice, at=target.hex, kind="hostile", in_bar=True))
    menu.choices += [Choice("No carry", write=_then(now, draft, x), in_bar=True) for x in now.of(a.Decline)]
    if draft.interrupted:
        menu.notes.append("The strikes that you aimed and did not roll come back after the carry.")
    return menu


def _then(now: Situation, draft: Draft, answer: a.Carry | a.Decline) -> list[str]:
    """The answer to a carry, and then the strikes that the carry has held up, if they are still possible."""
    later = after(now.view, answer)
    is_same_phase = later.battle and later.question and later.question.kind == now.view.fight.stage
    waiting = [x for x in draft.interrupted if is_same_phase and declared_action(later, x)]
    return [*written(answer), *map(str, waiting)]
