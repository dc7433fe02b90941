"""The decisions of a turn on the masterboard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.captain import battle_odds
from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.from_action import order_for
from adjudicator.play.automatic import as_muster
from adjudicator.reports.decision.danger import threats_at, warning
from adjudicator.reports.wording import counted, one, series, stats
from adjudicator.rules import LANDS, options
from adjudicator.rules import actions as a
from adjudicator.rules.battlelands import EDGES
from adjudicator.rules.characters import MAX_HEIGHT, listing
from adjudicator.rules.mustering import Recruits, best_recruit
from adjudicator.rules.position import Legion
from adjudicator.web.draft import Draft
from adjudicator.web.menus.model import Choice, Hints, Menu, Pick, Send, notes, ranked, written

Actions = Sequence[a.SeatAction]
Going = a.Move | a.Teleport
_TELEPORT = "Teleport to"


def _legion(view: View, marker: str, note: str = "") -> Choice:
    label = f"{marker} in {LANDS[view.legions[marker].land]}"
    return Choice(label, notes(note, listing(view.contents[marker])), at=marker)


def splits(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    view, menu = draft.view, Menu("Tap a legion to split it, or roll.")
    for marker, group in groupby((x for x in actions if isinstance(x, a.Split)), lambda x: x.parent):
        legion, choice = view.legions[marker], _legion(view, marker)
        child = view.seats[legion.seat].markers[0]
        parts = {tuple(sorted(x.characters)) for x in group}
        choice.pick = Pick.among(
            ranked(view.contents[marker]), parts, f"split {marker} into {child}:", f"Split off {child}"
        )
        choice.prompt = f"Tap the characters that leave {marker}. Each part needs two or more."
        if options.is_undivided(legion):
            choice.prompt = f"Tap the four that leave {marker}: the Titan or the Angel, and three others."
            menu.opens, menu.needs = len(menu.choices), "Split your legion four and four."
        menu.choices.append(choice)
    if not menu.choices:
        menu.prompt = "No legion can split now."
    if not menu.needs:
        full = [x.marker for x in options.splittable(view, view.mover) if x.height == MAX_HEIGHT]
        final = "Your splits become final, and the die is rolled." if draft.orders else "You split no legion."
        if full:
            final += f" At seven high, {series(full)} cannot muster."
        menu.send = Send("Send and roll" if draft.orders else "Roll", final, [str(o.Roll())])
    return menu


def moves(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    view, menu = draft.view, Menu("Tap a legion, then where it goes.")
    going = [x for x in actions if isinstance(x, Going)]
    for legion in sorted(view.legions_of(view.mover), key=lambda x: x.moved):
        if legion.moved:
            menu.choices.append(_moved(draft, legion, hints))
        elif own := [x for x in going if x.legion == legion.marker]:
            choice = _legion(view, legion.marker)
            staying = _threats(view, legion, legion.land, hints)
            choice.prompt = f"Where does {legion.marker} go?" + (staying and f" If it stays: {staying}.")
            choice.choices = _teleports_apart(legion, list(_destinations(draft, legion, own, hints)))
            menu.choices.append(choice)
    if (mulligan := a.Mulligan(view.mover)) in actions:
        menu.choices.append(Choice("Mulligan", "Roll again, once", written(mulligan)))
    rule, legions = options.must_move(view)
    if not legions:
        menu.send = _end_of_moves(draft)
    elif rule == "4.2":
        menu.needs = f"Legions that share a land must part: {series(x.marker for x in legions)}."
    else:
        menu.needs = "At least one legion must move."
    return menu


def _teleports_apart(legion: Legion, destinations: list[Choice]) -> list[Choice]:
    """There can be sixty of them, which would hide the three walks."""
    far = [x for x in destinations if x.label.startswith(_TELEPORT)]
    prompt = f"Where does {legion.marker} teleport?"
    teleporting = [Choice("Teleport…", counted(len(far), "land"), prompt=prompt, choices=far)] if far else []
    return [*teleporting, *(x for x in destinations if x not in far)]


def _destinations(draft: Draft, legion: Legion, going: list[Going], hints: Hints | None) -> Iterator[Choice]:
    view = draft.view
    for land in dict.fromkeys(x.land for x in going):
        ways = [x for x in going if x.land == land]
        choice = Choice(str(LANDS[land]), at=str(land), kind="open")
        recruit = None
        if ways[0].side:
            (enemy,) = (x for x in view.legions_at(land) if x.seat != legion.seat)
            choice.kind, choice.sign = "hostile", "attack"
            odds = str(battle_odds(view, legion.marker, enemy.marker, hints.knowledge)) if hints else ""
            choice.note = notes(f"Attack {enemy.marker}, {enemy.height} high", odds)
        else:
            recruits = _recruits(draft, legion, land)
            recruit = best_recruit(view.rules, recruits, view.contents[legion.marker]) if recruits else None
            threats = _threats(view, legion, land, hints)
            choice.tag, choice.sign = recruit or "", "danger" if threats else ""
            choice.note = notes(f"Muster {recruit}" if recruit else "No muster", threats)
        if all(isinstance(way, a.Teleport) for way in ways):
            choice.label, choice.kind = (
                f"{_TELEPORT} {choice.label}",
                "hostile" if ways[0].side else "teleport",
            )
        muster = o.Muster(legion.marker, recruit) if recruit else None
        if len(ways) == 1:
            choice.write = _going(ways[0], muster)
        else:
            choice.prompt = f"How does {legion.marker} go to {LANDS[land]}?"
            choice.choices = [Choice(_how(way), write=_going(way, muster)) for way in ways]
            if ways[0].side:
                _show_entries(choice, ways)
        yield choice


def _show_entries(choice: Choice, ways: list[Going]) -> None:
    choice.ground, marked = LANDS[ways[0].land].terrain, set()
    for inner, way in zip(choice.choices, ways, strict=True):
        assert way.side
        hexes = EDGES[way.side]["attacker"]
        inner.note = f"You enter at {series(hexes, 'or')}"
        if way.side not in marked:
            inner.at, inner.kind, inner.tag = hexes[1], "open", way.side
        marked.add(way.side)


def _going(way: Going, muster: o.Muster | None) -> list[str]:
    order = order_for(way)
    assert isinstance(order, o.Move | o.Teleport)
    return [str(replace(order, muster=muster))]


def _how(way: Going) -> str:
    verb = f"Teleport, showing {one(way.lord or 'Titan')}" if isinstance(way, a.Teleport) else "Walk"
    return f"{verb}, by the {way.side} side" if way.side else verb


def _recruits(draft: Draft, legion: Legion, land: int) -> Recruits:
    """What it could muster there, once the other legions have taken what the draft gives them."""
    supply = draft.view.supply
    taken = Counter(x.character for marker, x in draft.held.musters.items() if marker != legion.marker)
    recruits = options.recruits_at(draft.view, legion, land)
    return {name: ways for name, ways in recruits.items() if supply[name] > taken[name]}


def _threats(view: View, legion: Legion, land: int, hints: Hints | None) -> str:
    words = warning(threats_at(view, legion, land, hints.titans)) if hints else ""
    return words[:1].upper() + words[1:]


def _chosen_recruit(draft: Draft, legion: Legion) -> str | None:
    wish, recruits = (
        draft.held.musters.get(legion.marker),
        options.recruits_at(draft.view, legion, legion.land),
    )
    action = as_muster(draft.view, legion.marker, wish, recruits) if wish and recruits else None
    return action.character if action else None


def _moved(draft: Draft, legion: Legion, hints: Hints | None) -> Choice:
    """A legion that has moved can still have its muster changed, or its move taken back."""
    marker, recruit = legion.marker, _chosen_recruit(draft, legion)
    recruits = {} if legion.side else _recruits(draft, legion, legion.land)
    doing = "Attacks" if legion.side else f"Musters {recruit}" if recruit else "No muster"
    choice = _legion(draft.view, marker, doing)
    threats = "" if legion.side else _threats(draft.view, legion, legion.land, hints)
    choice.sign, choice.prompt = "done", f"{marker} has moved." + (threats and f" {threats}.")
    lines = {
        n: x
        for n, x in enumerate(draft.orders)
        if isinstance(x, o.Move | o.Teleport | o.Muster) and x.legion == marker
    }
    line = max(lines, default=None)
    for option, muster in _muster_options(marker, recruits):
        order = lines[line] if line is not None else muster
        changed = muster if isinstance(order, o.Muster) else replace(order, muster=muster)
        choice.choices.append(replace(option, write=[str(changed)], line=line))
    choice.choices += [
        Choice("Take the move back", write=[], line=n)
        for n, x in lines.items()
        if not isinstance(x, o.Muster)
    ]
    return choice


def _muster_options(marker: str, recruits: Recruits) -> Iterator[tuple[Choice, o.Muster]]:
    for name, ways in reversed(recruits.items()):
        for way in ways:
            using = way[0] if way != ways[0] else None
            note = notes(stats(name), f"shows {listing(way) or 'nothing'}")
            yield Choice(f"Muster {name}", note), o.Muster(marker, name, using)
    if recruits:
        yield Choice("No muster"), o.Muster(marker, o.NONE)


def _end_of_moves(draft: Draft) -> Send:
    view = draft.view
    moved = [legion for legion in view.legions_of(view.mover) if legion.moved]
    able = [x for x in moved if not x.side and _recruits(draft, x, x.land)]
    unmade = [x for x in able if not _chosen_recruit(draft, x)]
    made = [counted(len(moved), "move"), *([counted(n, "muster")] if (n := len(able) - len(unmade)) else [])]
    attacks = [f"{attacker.marker} attacks {foe.marker}" for attacker, foe in view.engagements().values()]
    final = f"{series(made)} will be final. {series(attacks) or 'Your turn ends'}."
    warnings = [f"{x.marker} could muster in {LANDS[x.land]}, and has no muster." for x in unmade]
    return Send("Send moves", final, [str(o.Done())], warnings)


def musters(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    view, menu = draft.view, Menu("Tap a legion to muster.", opens=0)
    open_musters = options.musters(view)
    for marker, recruits in open_musters.items():
        choice = _legion(view, marker)
        choice.prompt = f"What does {marker} muster in {LANDS[view.legions[marker].land]}?"
        choice.choices = [replace(x, write=[str(order)]) for x, order in _muster_options(marker, recruits)]
        menu.choices.append(choice)
    warnings = [f"{marker} could muster, and has no muster." for marker in open_musters]
    menu.send = Send("End turn", "Your turn ends.", [str(o.MusterNone())], warnings)
    return menu


def engagements(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    menu = Menu("Which engagement comes first?", needs="Choose an engagement.")
    for action in (x for x in actions if isinstance(x, a.Engage)):
        own, foe = draft.view.engagements()[action.land]
        note = f"{own.marker} attacks {foe.seat}'s {foe.marker}, {foe.height} high"
        place = LANDS[action.land]
        menu.choices.append(
            Choice(str(place), note, written(action), at=str(action.land), kind="hostile", sign="attack")
        )
    return menu


def takes(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    choices = [
        Choice(f"Take {counted(x.count, 'legion')}", write=written(x))
        for x in actions
        if isinstance(x, a.Take)
    ]
    return Menu("How many of your partner's legions do you ask for?", choices, needs="Choose how many.")


def gives(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    view = draft.view
    sets = {tuple(sorted(x.legions)) for x in actions if isinstance(x, a.Give)}
    markers = sorted({marker for legions in sets for marker in legions})
    choice = Choice("Choose the legions", prompt=f"Tap {counted(view.taking, 'legion')} for your partner.")
    choice.pick = Pick(
        markers, "give", "Give", notes=[listing(view.contents[x]) for x in markers], count=view.taking
    )
    return Menu("Your partner has no legion left.", [choice], opens=0, needs="Choose the legions.")
