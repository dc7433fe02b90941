"""The decisions of a turn on the masterboard."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.drawing.routes import route
from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.from_action import order_for
from adjudicator.orders.parsed import Playing
from adjudicator.reports.decision.danger import in_brief, warning
from adjudicator.reports.decision.model import Situation, turn
from adjudicator.reports.decision.model.turn import Destination
from adjudicator.reports.news.head import is_opening
from adjudicator.reports.wording import counted, join, series
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.battlelands import EDGES
from adjudicator.web.draft import Draft
from adjudicator.web.menus import mustering
from adjudicator.web.menus.counters import row
from adjudicator.web.menus.model import Choice, Menu, Pick, Send, notes, written

_MOST_MUSTERS = 4
_MOST_UNFOLDED = 9


def _legion(view: View, marker: str, note: str = "") -> Choice:
    legion = view.legions[marker]
    land, held = str(view.rules.lands[legion.land]), view.contents[marker]
    choice = Choice(f"{marker} in {land}", notes(note, view.rules.listing(held)), at=marker, form="legion")
    return replace(choice, brief=[marker, land], counters=row(view, legion.seat, held))


def _split(view: View, marker: str, parts: set[tuple[str, ...]]) -> Choice:
    choice, child = _legion(view, marker), view.seats[view.mover].markers[0]
    names = [x.name for x in choice.counters]
    pick = Pick.among(names, parts, f"split {marker} into {child}:", f"Split off {child}")
    pick.counters, pick.rows = choice.counters, (f"{marker} keeps", f"{child} takes")
    halves = {bits: tuple(x for n, x in enumerate(names) if bits >> n & 1) for bits in pick.legal or ()}
    musters = turn.next_musters(view, view.legions[marker], set(halves.values()))
    pick.musters = {bits: musters[half][:_MOST_MUSTERS] for bits, half in halves.items()}
    return replace(choice, pick=pick, prompt=f"Tap the characters that leave {marker}: two or more.")


def splits(now: Situation, draft: Draft) -> Menu:
    view = now.view
    choices = [
        _split(view, marker, {tuple(sorted(x.characters)) for x in group})
        for marker, group in groupby(now.of(a.Split), lambda x: x.parent)
    ]
    choices.sort(key=lambda x: -len(x.counters))
    menu = Menu("Tap a legion to split it, or roll." if choices else "No legion can split now.", choices)
    if is_opening(view):
        choices[
            0
        ].prompt = f"Tap the four that leave {choices[0].at}: the Titan or the Angel, and three others."
        return replace(
            menu, prompt="Tap your legion to split it.", opens=0, needs="Split your legion four and four."
        )
    menu.shows = [x.marker for x in view.legions_of(view.mover) if x.marker not in (y.at for y in choices)]
    final = "Your splits become final, and the die is rolled." if draft.orders else "You split no legion."
    label = "Send and roll" if draft.orders else "Roll"
    return replace(menu, send=Send(label, join(" ", final, turn.split_warning(view)), [str(o.Roll())]))


def moves(now: Situation, draft: Draft) -> Menu:
    view = now.view
    menu = Menu("Tap a legion, then where it goes.", needs=turn.duty_to_move(view))
    for legion in sorted(view.legions_of(view.mover), key=lambda x: x.moved):
        here, places = turn.staying(now, legion), turn.destinations(now, legion)
        near = [_destination(x) for x in places if x.walks]
        far = _teleports([x for x in places if x.teleports and not x.walks])
        if legion.moved:
            menu.choices.append(_moved(here, draft))
        elif near or far:
            prompt = f"Where does {legion.marker} go?" + (
                f" If it stays, {warning(here.threats)}." if here.threats else ""
            )
            # There can be sixty teleports, which would hide the three walks.
            shows = _shows([way for x in places if not x.walks for way in x.teleports])
            where, note = f"Where does {legion.marker} teleport?", notes(counted(len(far), "land"), shows)
            teleporting = [Choice("Teleport…", note, prompt=where, choices=far)] if far else []
            menu.choices.append(
                replace(_legion(view, legion.marker), prompt=prompt, choices=near + teleporting)
            )
    menu.choices += [
        Choice("Mulligan", turn.mulligan(view).capitalize(), written(x)) for x in now.of(a.Mulligan)
    ]
    menu.send = None if menu.needs else _end_of_moves(now, draft)
    return menu


def _shows(teleports: Sequence[a.Teleport]) -> str:
    lords = sorted({x.lord or "Titan" for x in teleports})
    return f"Shows {series(lords, 'or')}" if lords else ""


def _teleports(places: list[Destination]) -> list[Choice]:
    """Of a long list, the Towers and the safest land for each of the best musters are in sight."""
    ranked = sorted(places, key=_best_first)
    cards = [_destination(x) for x in ranked]
    if len(cards) <= _MOST_UNFOLDED:
        return cards
    towers, musters = places[0].situation.view.rules.towers, [x.muster for x in cards]
    picked = [
        n
        for n, (place, card) in enumerate(zip(ranked, cards, strict=True))
        if place.land.number in towers or place.enemy or (card.muster and card.muster not in musters[:n])
    ]
    shown = picked[:_MOST_UNFOLDED] or range(_MOST_UNFOLDED)
    return [replace(card, folded=n not in shown) for n, card in enumerate(cards)]


def _best_first(place: Destination) -> tuple[bool, int, list[str], int]:
    rules, best = place.situation.view.rules, list(place.recruits)[:1]
    return place.land.number not in rules.towers, -rules.value_of(best), best, len(place.threats)


def _destination(place: Destination) -> Choice:
    legion, land, view = place.legion.marker, place.land, place.situation.view
    best, muster = next(iter(place.recruits), ""), None
    choice = Choice(str(land) if place.walks else f"Teleport to {land}", at=str(land.number))
    shows = _lords_shown(place, best)
    if place.enemy:
        choice.kind, choice.symbol = "hostile", "attack"
        attack = f"Attack {turn.about_enemy(place.situation, place.enemy)}"
        choice.note = notes(attack, place.odds, best and f"Could then muster {best}", shows, _threats(place))
        choice.brief = [str(land), f"Attack {place.enemy.marker}", notes(place.odds.partition(",")[0], shows)]
        choice.shows = [place.enemy.marker]
    else:
        choice.kind, choice.symbol = "open" if place.walks else "teleport", "danger" if place.threats else ""
        choice.note = notes(f"Muster {best}" if best else "No muster", shows, _threats(place))
        choice.muster, muster = best, o.Muster(legion, best) if best else None
        choice.brief = [str(land), f"+ {best}" if best else "No muster", shows, _threat_in_brief(place)]
    if place.walks:
        enemies = [x.land for x in view.legions.values() if x.seat != place.legion.seat]
        choice.route = route(view.rules, place.legion.land, land.number, view.roll, enemies)
    ways: list[a.Move | a.Teleport] = [*place.walks, *place.teleports]
    for n, way in enumerate(ways):
        order = order_for(way)
        assert isinstance(order, o.LegionMove)
        walk = "Attack" if place.enemy else "Walk"
        verb = f"Teleport, showing your {way.lord or 'Titan'}" if isinstance(way, a.Teleport) else walk
        inner = Choice(verb, write=[str(replace(order, muster=muster))])
        if way.side:
            ground = view.rules.battleland_at(land.number).ground
            hexes = [x for x in EDGES[way.side]["attacker"] if ground[x] != "tree"]
            inner.label, inner.note = f"{verb}, by the {way.side} side", f"You enter at {series(hexes, 'or')}"
            inner.side = way.side
            if way.side not in (x.side for x in ways[:n]):
                inner.at, inner.also_at, inner.kind = hexes[0], hexes[1:], "open"
        elif not n:  # the walk, or the Lord that gives away least: a second tap on the land takes it
            inner.at, inner.kind = choice.at, choice.kind
        elif isinstance(way, a.Teleport) and way.lord == "Titan":
            inner.form, inner.note = "minor", "Everybody learns where it is"
        choice.choices.append(inner)
    if len(ways) == 1 and not place.enemy:  # an attack first shows what is known of its target
        return replace(choice, write=choice.choices[0].write, choices=[])
    if place.enemy:
        rest = choice.note.partition(" · ")[2]
        choice.confirm = "Attack" if len(ways) == 1 else ""
        return replace(choice, prompt=rest[:1].upper() + rest[1:], battleland=land.terrain)
    return replace(choice, prompt=f"How does {legion} go to {land}?")


def _lords_shown(place: Destination, recruit: str) -> str:
    """By the first way of going there, and by the muster that comes with it: a Warlock shows the Titan."""
    lords = [] if place.walks else [place.teleports[0].lord or "Titan"]
    if recruit and not place.enemy and "Titan" in place.recruits[recruit][0]:
        lords.append("Titan")
    return f"Shows {', '.join(dict.fromkeys(lords))}" if lords else ""


def _threat_in_brief(place: Destination) -> str:
    """One short line, for a card. A Titan's teleport reaches most lands, so a list of teleports omits it."""
    walkers = [x for x in place.threats if not x.teleport]
    if not place.threats:
        return "No threat" * place.situation.hints
    return in_brief(place.threats) if place.walks or walkers else ""


def _threats(place: Destination) -> str:
    words = warning(place.threats)
    return words[:1].upper() + words[1:]


def _moved(place: Destination, draft: Draft) -> Choice:
    """A legion that has moved can still have its muster changed, or its move taken back."""
    now, marker = place.situation, place.legion.marker
    choice = _with_recruit(draft, marker, marker in now.held_recruits)
    if place.enemy:
        choice.note, choice.prompt = _legion(now.view, marker, "Attacks").note, f"{marker} has moved."
    choice.prompt += f" {_threats(place)}." if place.threats else ""
    lines = {
        n: x
        for n, x in enumerate(draft.orders)
        if isinstance(x, o.LegionMove | o.Muster) and x.legion == marker
    }
    line = max(lines, default=None)
    for option, muster in mustering.cards(now.view, marker, {} if place.enemy else place.recruits):
        order = lines[line] if line is not None else muster
        changed = muster if isinstance(order, o.Muster) else replace(order, muster=muster)
        choice.choices.append(replace(option, write=[str(changed)], line=line))
    moves = [n for n, x in lines.items() if not isinstance(x, o.Muster)]
    choice.choices += [Choice("Take the move back", write=[], line=n) for n in moves]
    return choice


def _end_of_moves(now: Situation, draft: Draft) -> Send:
    moved = [turn.staying(now, x) for x in now.view.legions_of(now.view.mover) if x.moved]
    able = [x for x in moved if x.recruits and not x.enemy]
    unmade = [x for x in able if x.legion.marker not in now.held_recruits]
    made = [counted(len(moved), "move"), *([counted(n, "muster")] if (n := len(able) - len(unmade)) else [])]
    attacks = [f"{attacker.marker} attacks {foe.marker}" for attacker, foe in now.view.engagements().values()]
    shown = [name for x in able if x not in unmade for name in mustering.shown_by(draft, x.legion.marker)]
    showing = f", showing {now.view.rules.listing(shown)}" if shown else ""
    final = f"{series(made)} will be final{showing}. {series(attacks) or 'Your turn ends'}."
    warnings = [f"{x.legion.marker} could muster in {x.land}, and has no muster." for x in unmade]
    summary = f"{len(moved)} of {len(now.view.legions_of(now.view.mover))} moved"
    return Send("Send moves", final, [str(o.Done())], warnings, summary)


def musters(now: Situation, draft: Draft) -> Menu:
    """A draft that ends the last engagement leads here before the held musters have been taken."""
    view, offers, held = now.view, turn.musters(now.view), draft.held.musters
    declined = [x for x in offers if x in held and held[x].character == o.NONE]
    has_steps = any(isinstance(x, Playing) for x in draft.meant)
    ends_by_itself = has_steps and all(x in now.held_recruits or x in declined for x in offers)
    # `muster none` leaves the held musters alone, but stops `auto muster`.
    taking = [x for x in offers if x in now.held_recruits and (ends_by_itself or x in held)]
    unordered = [x for x in offers if x not in (*taking, *declined)]
    final = join(" ", *(mustering.in_words(draft, x) for x in taking), "Your turn ends.")
    warnings = [f"{x} could muster, and has no muster." for x in (*unordered, *declined)]
    send = Send("End turn", final, [] if ends_by_itself else [str(o.MusterNone())], warnings)
    menu = Menu("Tap a legion to muster." if unordered else "Tap a legion to change its muster.", send=send)
    menu.opens = 0 if unordered else None
    for marker in (*unordered, *taking, *declined):
        choice, land = _legion(view, marker), view.rules.lands[view.legions[marker].land]
        choice.prompt = f"What does {marker} muster in {land}?"
        if marker not in unordered:
            choice = _with_recruit(draft, marker, marker in taking)
        choice.choices = [
            replace(x, write=[str(order)]) for x, order in mustering.cards(view, marker, offers[marker])
        ]
        menu.choices.append(choice)
    return menu


def _with_recruit(draft: Draft, marker: str, has_one: bool) -> Choice:
    """The row of a legion whose muster is settled, with any recruit after its characters."""
    view = draft.view
    if not has_one:
        return replace(_legion(view, marker, "No muster"), symbol="done", prompt=f"{marker} has no muster.")
    recruit = draft.held_recruits[marker]
    choice = _legion(view, marker, f"Musters {recruit}")
    choice.counters += [replace(x, ghost=True) for x in row(view, view.mover, [recruit])]
    return replace(choice, symbol="done", prompt=mustering.in_words(draft, marker))


def engagements(now: Situation, draft: Draft) -> Menu:
    menu = Menu("Which engagement comes first?", needs="Choose an engagement.")
    for action in now.of(a.Engage):
        (own, foe), land = now.view.engagements()[action.land], now.view.rules.lands[action.land]
        choice = Choice(str(land), f"{own.marker} attacks {turn.about_enemy(now, foe)}", written(action))
        menu.shows += [own.marker, foe.marker]
        menu.choices.append(replace(choice, at=str(action.land), kind="hostile", symbol="attack"))
    return menu


def takes(now: Situation, draft: Draft) -> Menu:
    choices = [Choice(f"Take {counted(x.count, 'legion')}", write=written(x)) for x in now.of(a.Take)]
    view, prompt = now.view, "How many of your partner's legions do you ask for?"
    theirs = [x.marker for seat in view.partners(view.seat or "") for x in view.legions_of(seat)]
    return Menu(prompt, choices, needs="Choose how many.", shows=theirs)


def gives(now: Situation, draft: Draft) -> Menu:
    view, markers = now.view, sorted(options.givable(now.view, now.of(a.Give)[0].seat))
    choice = Choice("Choose the legions", prompt=f"Tap {counted(view.taking, 'legion')} for your partner.")
    cards = [_legion(view, x) for x in markers]
    choice.pick = Pick(markers, "give", "Review gift", cards=cards, count=view.taking)
    return Menu("Your partner has no legion left.", [choice], opens=0, needs="Choose the legions.")
