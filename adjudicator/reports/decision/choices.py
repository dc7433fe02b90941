"""The open question's choices, spelled out. Without hints, only what has to be decided."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from adjudicator.captain import battle_odds
from adjudicator.fog import Knowledge, View
from adjudicator.reports.blocks import Block, Listing, Paragraph, Row
from adjudicator.reports.decision import battle_choices, danger, stakes
from adjudicator.reports.decision.battle_choices import recruit_rows
from adjudicator.reports.decision.rolls import table_of_rolls
from adjudicator.reports.news.head import is_opening, offered_terms
from adjudicator.reports.position.legions import holding, in_full
from adjudicator.reports.wording import best_first, counted, offer, series
from adjudicator.rules import actions as a
from adjudicator.rules import options, threats
from adjudicator.rules.characters import MAX_HEIGHT, listing
from adjudicator.rules.decisions import Decision
from adjudicator.rules.house import house_of
from adjudicator.rules.masterboard import LANDS, EntrySide
from adjudicator.rules.position import Legion

Blocks = Iterator[Block]


def choices(view: View, decision: Decision, knowledge: Knowledge | None, hints: bool) -> Blocks:
    if (terms := offered_terms(view)) and decision.of(a.Accept):
        yield Paragraph(f"{terms.by} proposes that {offer(terms)}. You can `accept` or `reject` that.")
        odds = f"Odds: {stakes.odds(view, knowledge)}. " if hints else ""
        accepting = Row("Accept", f"{stakes.outcome(view, a.Accept(decision.seat))}.")
        yield Listing("", [accepting, Row("Reject", f"{odds}{stakes.points_of_battle(view)}.")])
    match decision.kind:
        case "split":
            yield from _splits(view, decision, knowledge, hints)
        case "move":
            yield from _moves(view, decision, knowledge, hints)
        case "engage":
            rows = [
                Row(str(LANDS[land]), f"your {own.marker} against {_enemy(view, enemy, knowledge)}")
                for land, (own, enemy) in sorted(view.engagements().items())
            ]
            yield Listing("Your engagements, settled in the order that you name them", rows)
        case "fight" | "maneuver" | "strike" | "strike_back" | "carry":
            yield from battle_choices.choices(view, decision, knowledge, hints)
        case "spoils":
            yield from _spoils(view, decision, hints)
        case "muster":
            yield from _musters(view, decision, hints)
        case "take":
            counts = series((action.count for action in decision.of(a.Take)), "or")
            yield Paragraph(f"You can take {counts}. Your partner picks which.")
        case "give":
            yield Paragraph(f"Pick {view.taking} of {series(options.givable(view, decision.seat))}.")


def _enemy(view: View, legion: Legion, knowledge: Knowledge | None) -> str:
    known = holding(view, legion, knowledge)
    return f"{legion.seat}'s {legion.marker} ({legion.height} high{': ' + known if known else ''})"


def _splits(view: View, decision: Decision, knowledge: Knowledge | None, hints: bool) -> Blocks:
    seat = decision.seat
    legions = [view.legions[marker] for marker in dict.fromkeys(x.parent for x in decision.of(a.Split))]
    if is_opening(view):
        yield Paragraph(
            "Name the four that form your second legion. One legion gets the Titan and the other the Angel. "
            "Only you will know which is where. The die is then rolled for you."
        )
    elif legions:
        full = [legion.marker for legion in legions if legion.height == MAX_HEIGHT]
        yield Paragraph(
            f"You can split {series((legion.marker for legion in legions), 'or')}, leaving at least two "
            f"characters in each part. You have {counted(len(view.seats[seat].markers), 'free marker')}."
            + (f" Too tall to muster unless split: {series(full)}." if full else "")
        )
    else:
        yield Paragraph("None of your legions can split now.")
    if hints:
        yield from table_of_rolls(view, seat, knowledge)


def _moves(view: View, decision: Decision, knowledge: Knowledge | None, hints: bool) -> Blocks:
    seat, (rule, bound) = decision.seat, options.must_move(view)
    if rule == "4.2":
        yield Paragraph(f"Legions that share a land must part: {series(x.marker for x in bound)}.")
    elif bound:
        yield Paragraph("At least one legion must move. Only a legion that moves can muster.")
    elif view.has_pairs and not any(x.moved for x in view.legions_of(seat)):
        yield Paragraph("Your partner's legions block every move (rule 11.4), so you can send `done`.")
    else:
        yield Paragraph("You need not move any more. Send `done` when you have finished.")
    if decision.of(a.Mulligan):
        once = "" if house_of(view).repeat_mulligans else ", once,"
        yield Paragraph(f"On this first turn you may roll again{once} with `mulligan`.")
    waiting = [legion for legion in view.legions_of(seat) if not legion.moved]
    if not hints:
        yield Paragraph(f"Yet to move: {series(legion.marker for legion in waiting) or 'none'}.")
        return
    yield Paragraph(danger.EXPLAINED)
    titans = danger.may_hold_titan(view, knowledge)
    free = [legion for legion in waiting if options.routes(view, legion)]
    for legion in view.legions_of(seat):
        staying = {marker: x for marker, x in view.legions.items() if x == legion or x not in free}
        cleared = replace(view, legions=staying)
        threat_at = partial(_threat_at, view, legion, titans)
        rows = [
            *_walks(view, cleared, legion, knowledge, threat_at),
            *_teleports(view, legion, knowledge, threat_at),
        ]
        rows.append(
            Row("Has moved" if legion.moved else "Staying" if rows else "No move", threat_at(legion.land))
        )
        yield Listing(in_full(view, legion), rows, seat)


def _threat_at(view: View, legion: Legion, titans: set[str], land: int) -> str:
    return danger.warning(danger.threats_at(view, legion, land, titans)) or "no threat"


def _walks(
    view: View, cleared: View, legion: Legion, knowledge: Knowledge | None, threat_at: Callable[[int], str]
) -> Iterator[Row]:
    now = options.routes(view, legion).moves
    for land, sides in (now | options.routes(cleared, legion).moves).items():
        in_the_way = [x.marker for x in view.legions_at(land) if x != legion and x.seat == legion.seat]
        notes = (
            f"only after moving {series(in_the_way)}" if land not in now else "",
            _prospect(view, legion, land, sides, knowledge) or "no muster",
            threat_at(land),
        )
        yield Row(str(LANDS[land]), "; ".join(filter(None, notes)))


def _prospect(
    view: View, legion: Legion, land: int, sides: tuple[EntrySide, ...], knowledge: Knowledge | None
) -> str:
    notes = [
        f"ATTACKS {_enemy(view, enemy, knowledge)} from the {series(sides, 'or')} side"
        f" ({battle_odds(view, legion.marker, enemy.marker, knowledge)})"
        for enemy in view.legions_at(land)
        if enemy.seat != legion.seat
    ]
    if recruits := options.recruits_at(view, legion, land):
        notes.append(f"can muster {series(best_first(recruits), 'or')}")
    return "; ".join(notes)


def _teleports(
    view: View, legion: Legion, knowledge: Knowledge | None, threat_at: Callable[[int], str]
) -> Iterator[Row]:
    by_terrain: dict[str, list[int]] = {}
    for land, sides in options.routes(view, legion).teleports.items():
        if sides:
            prospect = _prospect(view, legion, land, sides, knowledge)
            yield Row(str(LANDS[land]), f"by Titan teleport; {prospect}; {threat_at(land)}")
        else:
            by_terrain.setdefault(LANDS[land].terrain, []).append(land)
    if not by_terrain:
        return
    lords = series(options.lords_of(view, legion), "or")
    yield Row("By teleport", f"for one legion a turn, showing its {lords}:")
    for terrain, lands in sorted(by_terrain.items()):
        found = {land: danger.warning(danger.threats_at(view, legion, land)) for land in lands}
        places = ", ".join(f"{land} ({words})" if words else str(land) for land, words in found.items())
        prospect = _prospect(view, legion, lands[0], (), knowledge)
        yield Row(terrain, f"{places}; {prospect}" if prospect else places)
    if anywhere := threats.by_teleport(view, legion, legion.land, danger.may_hold_titan(view, knowledge)):
        yield Row("In each", danger.warning(anywhere))


def _musters(view: View, decision: Decision, hints: bool) -> Blocks:
    for marker in dict.fromkeys(action.legion for action in decision.of(a.Muster)):
        musters = [action for action in decision.of(a.Muster) if action.legion == marker and hints]
        yield Listing(in_full(view, view.legions[marker]), recruit_rows(view, musters), decision.seat)


def _spoils(view: View, decision: Decision, hints: bool) -> Blocks:
    spoils = view.engaged.spoils
    assert spoils
    yield Paragraph(f"{spoils.legion} has room for {MAX_HEIGHT - view.legions[spoils.legion].height} more.")
    if angels := series((action.character for action in decision.of(a.Acquire)), "or"):
        yield Paragraph(f"It has earned: {listing(spoils.angels)}. You can acquire: {angels}.")
    yield from battle_choices.newcomers(view, decision, hints)
