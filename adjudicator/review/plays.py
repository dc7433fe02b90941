"""Puts one way of answering a decision into words and arrows."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.drawing.motions import Motion
from adjudicator.drawing.routes import route
from adjudicator.fog import View
from adjudicator.reports.wording import offer, one, series, some
from adjudicator.review.model import Play
from adjudicator.rules import actions as a

Steps = Sequence[a.SeatAction]


def described(view: View, steps: Steps, others: Steps, chance: float) -> Play:
    """Tells only how `steps` differ from `others`. The words follow the seat's name, in the past tense."""
    own, theirs = _differing(steps, others), _differing(others, steps)
    acting = {_actor(step) for step in steps}
    idle = dict.fromkeys(_not_taken(view, step) for step in theirs if _actor(step) not in acting)
    words = [*(_words(view, step) for step in own), *filter(None, idle)]
    trails = tuple(filter(None, (_trail(view, step) for step in (steps if view.battle else own))))
    lands = tuple(filter(None, (_land(view, step) for step in own or theirs)))
    return Play(_by_verb(words) or "did no more", round(chance, 4), trails, lands)


def _by_verb(phrases: Sequence[str]) -> str:
    """
    >>> _by_verb(["moved Rd01 to Brush 3", "left Rd02 in Hills 4", "moved Rd03 to Marsh 8"])
    'moved Rd01 to Brush 3 and Rd03 to Marsh 8, and left Rd02 in Hills 4'
    """
    objects: dict[str, list[str]] = {}
    for verb, _, rest in (phrase.partition(" ") for phrase in phrases):
        objects.setdefault(verb, []).append(rest)
    *others, last = [f"{verb} {series(rests)}" for verb, rests in objects.items()] or [""]
    return ", ".join([*others, f"and {last}"]) if others else last


def _differing(steps: Steps, others: Steps) -> list[a.SeatAction]:
    shared = [_essence(step) for step in others]
    return [step for step in steps if _essence(step) not in shared]


def _essence(step: a.SeatAction) -> object:
    match step:
        case a.Split():
            return replace(step, characters=tuple(sorted(step.characters)), child=None)
        case a.Move() | a.Teleport():
            return step.legion, step.land, step.side
    return step


def _actor(step: a.SeatAction) -> str:
    match step:
        case a.Split():
            return step.parent
        case a.Move() | a.Teleport():
            return step.legion
        case a.Step():
            return step.origin
        case a.Enter() | a.Abandon():
            return step.character
    return ""


def _not_taken(view: View, step: a.SeatAction) -> str:
    match step:
        case a.Split():
            return f"kept {_legion(view, step.parent)} whole"
        case a.Move() | a.Teleport():
            return f"left {_legion(view, step.legion)} in {view.rules.lands[view.legions[step.legion].land]}"
        case a.Step():
            return f"left the {view.fight.on(step.origin).name} on {step.origin}"
        case a.Enter():
            return f"left {one(step.character)} outside"
    return ""


def _legion(view: View, marker: str) -> str:
    return f"the Titan's {marker}" if "Titan" in view.contents.get(marker, ()) else marker


def _words(view: View, step: a.SeatAction) -> str:
    match step:
        case a.Split():
            return f"split {some(view.rules, step.characters)} off {_legion(view, step.parent)}"
        case a.Move() | a.Teleport():
            legion, land = _legion(view, step.legion), view.rules.lands[step.land]
            if enemy := next((x for x in view.legions_at(step.land) if x.seat != step.seat), None):
                side = f" from the {step.side}" if step.side else ""
                return f"sent {legion} against {enemy.marker} in {land}{side}"
            return f"{'teleported' if isinstance(step, a.Teleport) else 'moved'} {legion} to {land}"
        case a.Enter():
            return f"entered {one(step.character)} on {step.hex}"
        case a.Step():
            return f"moved the {view.fight.on(step.origin).name} from {step.origin} to {step.hex}"
        case a.Abandon():
            return f"left {one(step.character)} outside"
        case a.Muster():
            return f"mustered {one(step.character) if step.character else 'nothing'} with {step.legion}"
        case a.Summon():
            return f"summoned {one(step.character)} from {_legion(view, step.donor)}"
        case a.Reinforce():
            return f"took {one(step.character)} as a reinforcement"
        case a.Decline():
            return "summoned nobody"
        case a.Accept() | a.Reject():
            assert view.engaged.terms
            verb = "accepted" if isinstance(step, a.Accept) else "rejected"
            return f"{verb} the terms ({offer(view.engaged.terms, view.rules)})"
    verb = "fled" if isinstance(step, a.Flee) else "conceded" if isinstance(step, a.Concede) else "fought"
    legion = _legion(view, view.engaged.legions[view.engaged.side_of(step.seat)])
    return f"{verb} with {legion} in {view.rules.lands[view.engaged.land]}"


def _trail(view: View, step: a.SeatAction) -> Motion | None:
    match step:
        case a.Move():
            enemies = [x.land for x in view.legions.values() if x.seat != step.seat]
            lands = route(view.rules, view.legions[step.legion].land, step.land, view.roll, enemies)
            return Motion("move", tuple(lands))
        case a.Teleport():
            return Motion("teleport", (view.legions[step.legion].land, step.land))
        case a.Step():
            return Motion("move", (step.origin, step.hex))
        case a.Enter():
            return Motion("move", (step.hex,), character=step.character)
    return None


def _land(view: View, step: a.SeatAction) -> int:
    if view.engagement:
        return 0 if view.battle else view.engagement.land
    marker = step.parent if isinstance(step, a.Split) else step.legion if isinstance(step, a.Muster) else ""
    return view.legions[marker].land if marker in view.legions else 0
