"""The open question's choices, spelled out. Without hints, only what has to be decided."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from adjudicator.reports.blocks import Blocks, Listing, Paragraph, Row
from adjudicator.reports.decision import battle_choices, danger
from adjudicator.reports.decision.model import Situation, battle, engagement, standing, turn
from adjudicator.reports.decision.model.turn import Destination
from adjudicator.reports.decision.rolls import table_of_rolls
from adjudicator.reports.news.head import is_opening, offered_terms
from adjudicator.reports.position.legions import in_full
from adjudicator.reports.wording import counted, join, offer, series
from adjudicator.rules import actions as a
from adjudicator.rules import options
from adjudicator.rules.decisions import Decision


def choices(now: Situation, decision: Decision) -> Blocks:
    view, seat = now.view, decision.seat
    if (terms := offered_terms(view)) and now.of(a.Accept):
        yield Paragraph(
            f"{terms.by} proposes that {offer(terms, view.rules)}. You can `accept` or `reject` that."
        )
        rejecting = Row("Reject", join(" ", engagement.odds(now), engagement.points_of_battle(view)))
        yield Listing("", [Row("Accept", f"{engagement.outcome(view, a.Accept(seat))}."), rejecting])
    if view.battle and decision.kind != "spoils" and (warning := battle.last_round_warning(view)):
        yield Paragraph(warning)
    if follows := standing.what_follows(now):
        yield Paragraph(follows)
    match decision.kind:
        case "split":
            yield from _splits(now, seat)
        case "move":
            yield from _moves(now, seat)
        case "engage":
            rows = [
                Row(str(view.rules.lands[land]), f"your {own.marker} against {turn.about_enemy(now, enemy)}")
                for land, (own, enemy) in sorted(view.engagements().items())
            ]
            yield Listing("Your engagements, settled in the order that you name them", rows)
        case "fight" | "maneuver" | "strike" | "strike_back" | "carry":
            yield from battle_choices.choices(now, seat)
        case "spoils":
            yield from battle_choices.spoils(now)
        case "muster":
            for marker, recruits in turn.musters(view).items():
                rows = [Row(name, turn.about_recruit(view, name, ways)) for name, ways in recruits.items()]
                yield Listing(in_full(view, view.legions[marker]), rows if now.hints else [], seat)
        case "take":
            counts = series((action.count for action in now.of(a.Take)), "or")
            yield Paragraph(f"You can take {counts}. Your partner picks which.")
        case "give":
            yield Paragraph(f"Pick {view.taking} of {series(options.givable(view, seat))}.")


def _splits(now: Situation, seat: str) -> Blocks:
    if is_opening(now.view):
        yield Paragraph(
            "Name the four that form your second legion. One legion gets the Titan and the other the Angel. "
            "Only you will know which is where. The die is then rolled for you."
        )
    elif legions := series(dict.fromkeys(x.parent for x in now.of(a.Split)), "or"):
        free = counted(len(now.view.seats[seat].markers), "free marker")
        words = f"You can split {legions}, leaving at least two characters in each part. You have {free}."
        yield Paragraph(join(" ", words, turn.split_warning(now.view)))
    else:
        yield Paragraph("None of your legions can split now.")
    if now.hints:
        yield from table_of_rolls(now, seat)


def _moves(now: Situation, seat: str) -> Blocks:
    view, legions = now.view, now.view.legions_of(seat)
    if duty := turn.duty_to_move(view):
        yield Paragraph(duty)
    elif view.has_pairs and not any(x.moved for x in legions):
        yield Paragraph("Your partner's legions block every move (rule 11.4), so you can send `done`.")
    else:
        yield Paragraph("You need not move any more. Send `done` when you have finished.")
    if now.of(a.Mulligan):
        yield Paragraph(f"On this first turn, `mulligan` lets you {turn.mulligan(view)}.")
    if not now.hints:
        yield Paragraph(f"Yet to move: {series(x.marker for x in legions if not x.moved) or 'none'}.")
        return
    yield Paragraph("Threats: who could attack there, and on which rolls.")
    for legion in legions:
        places = turn.destinations(now, legion)
        rows = [
            *(_walk(x) for x in places if x.walks or x.in_the_way),
            *(_titan_teleport(x) for x in places if x.teleports and x.enemy),
            *_tower_teleports([x for x in places if x.teleports and not x.enemy]),
        ]
        stays = "Has moved" if legion.moved else "Staying" if rows else "No move"
        yield Listing(in_full(view, legion), [*rows, Row(stays, _threats(turn.staying(now, legion)))], seat)


def _threats(place: Destination) -> str:
    return danger.warning(place.threats) or "no threat"


def _muster(place: Destination) -> str:
    return f"can muster {series(place.recruits, 'or')}" if place.recruits else ""


def _attack(place: Destination, ways: Sequence[a.Move | a.Teleport]) -> str:
    if not place.enemy:
        return ""
    sides = series((way.side for way in ways), "or")
    return f"ATTACKS {turn.about_enemy(place.situation, place.enemy)} from the {sides} side ({place.odds})"


def _walk(place: Destination) -> Row:
    first = f"only after moving {series(place.in_the_way)}" if place.in_the_way else ""
    gain = join("; ", _attack(place, place.walks), _muster(place)) or "no muster"
    return Row(str(place.land), join("; ", first, gain, _threats(place)))


def _titan_teleport(place: Destination) -> Row:
    notes = "by Titan teleport", _attack(place, place.teleports), _muster(place), _threats(place)
    return Row(str(place.land), join("; ", *notes))


def _tower_teleports(places: list[Destination]) -> Iterator[Row]:
    """A teleport can reach sixty lands, so each terrain gets one row, and a Titan's threat is named once."""
    if not places:
        return
    lords = series((way.lord for way in places[0].teleports), "or")
    yield Row("By teleport", f"for one legion a turn, showing its {lords}:")
    ordered = sorted(places, key=lambda x: (x.land.terrain, x.land.number))
    for terrain, group in groupby(ordered, lambda x: x.land.terrain):
        alike = list(group)
        found = {x.land.number: danger.warning([t for t in x.threats if not t.teleport]) for x in alike}
        lands = ", ".join(f"{land} ({words})" if words else str(land) for land, words in found.items())
        yield Row(terrain, join("; ", lands, _muster(alike[0])))
    if titans := dict.fromkeys(threat for x in places for threat in x.threats if threat.teleport):
        yield Row("In each", danger.warning(list(titans)))
