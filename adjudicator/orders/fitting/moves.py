"""What a line about moves and musters on the masterboard means."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod

from adjudicator.orders import loose, play
from adjudicator.orders.fitting.scene import Contradiction, Fit, Scene, Unclear, lies_in, listed
from adjudicator.rules import options
from adjudicator.rules.movement import Destinations, ordinary_moves
from adjudicator.rules.mustering import best_recruit
from adjudicator.rules.position import Legion
from adjudicator.rules.refusal import either
from adjudicator.rules.ruleset import RuleSet

_MOST_WAYS = 256
"""Of sharing a list of musters among legions. So many would not all come to the same thing."""


def moving(wish: loose.Moving, scene: Scene) -> list[Fit]:
    if wish.best:
        movers = _for_best(wish, scene)
        legal = scene.asked == "move" and bool(movers) and not any(x.moved for x in movers)
        return [Fit(tuple(play.MoveBest(x.marker) for x in movers), legal)]
    if scene.asked == "move" and wish.distance not in (None, scene.view.roll):
        raise Unclear(f"The roll is {scene.view.roll}, not {wish.distance}.")
    named = scene.own(wish.legion)
    if not (legions := [x for x in named if lies_in(scene.rules, x.land, wish.origin)]):
        raise Contradiction(f"That is not where the move starts: {listed(scene.rules, named)}.")
    lands = {x.land for x in scene.enemies(wish.enemy)} if wish.enemy else scene.rules.lands.keys()
    if not (lands := {land for land in lands if lies_in(scene.rules, land, wish.land)}) and wish.enemy:
        raise Contradiction(f"That is not where it stands: {listed(scene.rules, scene.enemies(wish.enemy))}.")
    for teleport in (False, True) if scene.asked == "move" else ():
        ways = [(x, to) for x in legions for to in _destinations(wish, x, teleport, scene) if to in lands]
        recruit = wish.muster and wish.muster.character
        # What it is to muster may say where it goes.
        if ways := [way for way in ways if recruit in options.recruits_at(scene.view, *way)] or ways:
            return [Fit((_move(wish, legion, land, teleport, scene),)) for legion, land in ways]
    if wish.attack and (begun := [x.land for x in legions if x.side and x.land in lands]):
        return [Fit((play.Engage(land),)) for land in begun]
    if len(legions) == len(lands) == 1 and not _has_in_reach(legions[0], min(lands), scene):
        return [Fit((_move(wish, legions[0], min(lands), wish.teleport, scene),), legal=False)]
    if scene.asked != "move":
        raise Unclear("Legions move after the roll, and before the engagements and musters.")
    raise Unclear(f"No move fits this. {' '.join(_moves_of(x, scene) for x in legions)}")


def no_attack(scene: Scene) -> list[Fit]:
    """It orders nothing, but has to be true of the moves above and below it."""
    enemies = {x.land for x in scene.view.legions.values() if x.seat != scene.seat}

    def may_attack(reading: object) -> bool:
        if not isinstance(reading, loose.Moving):
            return isinstance(reading, play.LegionMove) and reading.land in (None, *enemies)
        return not reading.best and any(lies_in(scene.rules, land, reading.land) for land in enemies)

    if scene.asked != "move" or scene.view.engagements() or any(map(may_attack, scene.later_readings())):
        raise Unclear("This does not agree with the other orders, or with the phase.")
    return [Fit(())]


def _for_best(wish: loose.Moving, scene: Scene) -> list[Legion]:
    if wish.legion and wish.legion.every:
        return [x for x in scene.own(None) if not x.moved and x.marker not in scene.staying]
    return [scene.one(each) for each in (wish.legion, *wish.also) if each]


def _destinations(wish: loose.Moving, legion: Legion, teleport: bool, scene: Scene) -> list[int]:
    routes = options.routes(scene.view, legion)
    if teleport:
        found = {} if wish.via else routes.teleports
    else:
        found = {} if wish.teleport or wish.showing else routes.moves
    return [
        land
        for land, sides in found.items()
        if (sides or not wish.attack)
        and all(_passes(scene.rules, legion, via, land, scene.view.roll) for via in wish.via)
    ]


def _passes(rules: RuleSet, legion: Legion, via: loose.Land, land: int, roll: int) -> bool:
    """Whether the way to a land leads through another, so that closing that one would bar it."""
    closed = [x for x in rules.lands if x != land and lies_in(rules, x, via)]
    return land not in ordinary_moves(legion.land, roll, (), [land], closed, rules=rules)


def _has_in_reach(legion: Legion, land: int, scene: Scene) -> bool:
    if scene.asked != "move":
        return False
    routes = options.routes(scene.view, legion)
    return land in routes.moves | routes.teleports


def _moves_of(legion: Legion, scene: Scene) -> str:
    def named(found: Destinations) -> str:
        return either(
            f"{scene.rules.lands[land]}{' (an attack)' * bool(sides)}" for land, sides in found.items()
        )

    if legion.moved:
        return f"{legion.marker} has already moved."
    return f"{legion.marker} can reach: {named(options.routes(scene.view, legion).moves)}."


def _move(wish: loose.Moving, legion: Legion, land: int, teleport: bool, scene: Scene) -> play.PlayOrder:
    muster = _muster(wish.muster, legion, land, scene) if wish.muster else None
    if teleport:
        return play.Teleport(legion.marker, land, wish.showing, wish.side, muster)
    return play.Move(legion.marker, land, wish.side, muster)


def _muster(wish: loose.Mustering, legion: Legion, land: int, scene: Scene) -> play.Muster:
    recruits = [wish.character] if wish.character else list(options.recruits_at(scene.view, legion, land))
    if len(recruits) != 1:
        place = scene.rules.lands[land]
        raise Unclear(f"Say what {legion.marker} musters in {place}. It can have: {either(recruits)}.")
    return play.Muster(legion.marker, recruits[0], wish.using)


def meant_move(order: play.PlayOrder, scene: Scene) -> play.PlayOrder | None:
    """What a standard `move` of a legion comes to in this position. None for any other order."""
    if isinstance(order, play.MoveBest):
        return best_move(order, scene)
    return as_teleport(order, scene) if isinstance(order, play.Move) else None


def as_teleport(move: play.Move, scene: Scene) -> play.LegionMove:
    legion = scene.view.legions.get(move.legion)
    if scene.asked == "move" and legion and legion.seat == scene.seat and move.land:
        routes = options.routes(scene.view, legion)
        if move.land in routes.teleports and move.land not in routes.moves:
            return play.Teleport(move.legion, move.land, None, move.side, move.muster)
    return move


def best_move(order: play.MoveBest, scene: Scene) -> play.Move | play.Stay:
    view, legion = scene.view, scene.one(loose.Legion(order.legion))
    if scene.asked != "move" or legion.moved:
        return play.Move(order.legion)  # the rules will say what is wrong
    held, supply = view.contents[legion.marker], Counter(view.supply) - Counter(scene.mustering.values())
    best = {
        land: best_recruit(view.rules, recruits, held)
        for land, sides in options.routes(view, legion).moves.items()
        if not sides and (recruits := [x for x in options.recruits_at(view, legion, land) if supply[x]])
    }
    if not best:
        return play.Stay(order.legion)
    land = max(best, key=lambda x: view.rules.value_of([best[x]]))
    return play.Move(order.legion, land, muster=play.Muster(order.legion, best[land]))


def mustering(wish: loose.Mustering, scene: Scene) -> list[Fit]:
    view, name = scene.view, wish.character
    named = scene.own(wish.legion)
    if view.mover != scene.seat and (defender := scene.engaged_legion) in named and defender:
        return _reinforcing(wish, defender, scene)
    if not (legions := [x for x in named if lies_in(view.rules, x.land, wish.land)]):
        raise Contradiction(f"No such legion stands there: {listed(view.rules, named)}.")
    every = bool(wish.legion and wish.legion.every)
    able = [x for x in legions if _may_muster(x, name, scene)]
    waiting = [x for x in able if x.marker not in scene.mustering]
    # Of two such lines in a row, the first need not be for the legion that moved last.
    below = loose.readings_of(scene.later[0]) if scene.later else ()
    listing = any(isinstance(x, loose.Mustering) and not x.legion for x in below)
    if not (wish.legion or listing) and (latest := [x for x in waiting if x.marker == scene.latest]):
        waiting = latest
    elif every or (not wish.legion and not wish.land and name in (play.BEST, play.NONE)):
        return [Fit(tuple(_muster(wish, x, x.land, scene) for x in waiting), bool(waiting))]
    if found := waiting or (able if wish.legion or wish.land else []):
        return [Fit((_muster(wish, x, x.land, scene),)) for x in found]
    if name and len(legions) == 1 and wish.legion:
        return [Fit((_muster(wish, legions[0], legions[0].land, scene),), legal=False)]
    offers = [f"{x.marker}: {either(options.recruits_at(view, x, x.land))}" for x in legions if x.moved]
    raise Unclear(
        f"No muster fits this. The legions that have moved can have: {'; '.join(offers) or 'none'}."
    )


def musters(wish: loose.Musters, scene: Scene) -> list[Fit]:
    waiting = [x for x in scene.own(None) if x.marker not in scene.mustering]
    able = [[x.marker for x in waiting if _may_muster(x, name, scene)] for name in wish.characters]
    if len(able) > len(waiting) or prod(map(len, able)) > _MOST_WAYS:
        raise Unclear("Name the legion for each muster.")
    ways = (markers for markers in product(*able) if len(set(markers)) == len(markers))
    unique = {frozenset(zip(markers, wish.characters, strict=True)): markers for markers in ways}
    return [Fit(tuple(map(play.Muster, markers, wish.characters))) for markers in unique.values()]


def _may_muster(legion: Legion, name: str | None, scene: Scene) -> bool:
    # A battle may change what an attacker holds.
    terrain = scene.rules.lands[legion.land].terrain
    offered = scene.rules.offered_in(terrain) if legion.side and scene.asked != "muster" else ()
    recruits = {*offered, *options.recruits_at(scene.view, legion, legion.land)}
    wanted = name in recruits or name == play.NONE or (name in (None, play.BEST) and bool(recruits))
    return legion.moved and not legion.mustered and wanted


def _reinforcing(wish: loose.Mustering, legion: Legion, scene: Scene) -> list[Fit]:
    recruits = options.recruits_at(scene.view, legion, legion.land)
    name = _muster(wish, legion, legion.land, scene).character
    if name == play.BEST:
        name = (
            best_recruit(scene.rules, recruits, scene.view.contents[legion.marker]) if recruits else play.NONE
        )
    return [Fit((play.Reinforce(None if name == play.NONE else name, wish.using),))]


def staying(wish: loose.Staying, scene: Scene) -> list[Fit]:
    if not wish.legions:
        if scene.asked == "split" and play.Roll() in scene.later_readings():
            return [Fit(())]  # "Split Rd01 ..., leave the others as they are, and roll."
        if scene.asked != "move":
            raise Unclear("Legions move or stay after the roll.")
        others = play.Done | play.Stay | loose.Staying
        goes_on = any(loose.phase_of(x) == "move" or isinstance(x, others) for x in scene.later_readings())
        return [Fit(() if goes_on else (play.Done(),))]
    legions = [scene.one(replace(each, land=each.land or wish.land)) for each in wish.legions]
    return [Fit(() if wish.whole else tuple(dict.fromkeys(play.Stay(x.marker) for x in legions)))]
