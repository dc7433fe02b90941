"""The gravest news first: what befell the reader, Titans slain, seats out, rulings."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

import adjudicator.rules.events as e
from adjudicator.fog import News, View
from adjudicator.log import Ruling
from adjudicator.reports.blocks import Block, Paragraph, Quote
from adjudicator.reports.news.stretches import Stretch, not_rewound, stretches
from adjudicator.reports.telling import unmoved
from adjudicator.reports.wording import clipped, counted, series, some, whose

_MOST = 8
_LONGEST_RULING = 200


class Gravity(IntEnum):
    OWN_FATE = auto()
    OWN_LEGION_LOST = auto()
    TITAN_OR_SEAT = auto()
    RULING = auto()
    OWN_LEGION = auto()
    IN_BATTLE = auto()


class Headline(NamedTuple):
    gravity: Gravity
    subject: str
    """For the mail's subject. Empty if the news is not worth a place there."""
    text: str


def headlines(view: View, news: News) -> list[Headline]:
    news = not_rewound(news)
    whole = Stretch(False, news)
    found = [*_titans_and_seats(view, whole), *_rulings(news), *_own_legions(view, whole)]
    for stretch in stretches(news):
        if stretch.is_own(view):
            found += _own_fight(view, stretch)
        elif stretch.of(e.Rolled) and not stretch.of(e.Moved):
            for seat in (x.seat for x in stretch.of(e.MovesEnded) if x.seat == view.seat):
                text = unmoved(seat, seat, view.has_pairs)
                found.append(Headline(Gravity.OWN_LEGION, "You could not move", text))
    found.reverse()  # of equals, the latest first
    return sorted(found, key=lambda headline: headline.gravity)[:_MOST]


def blocks(found: list[Headline]) -> Iterator[Block]:
    """A ruling holds a person's words, so it is boxed."""
    if plain := [x.text for x in found if x.gravity != Gravity.RULING]:
        yield Paragraph(" ".join(plain))
    if rulings := [x.text for x in reversed(found) if x.gravity == Gravity.RULING]:
        yield Quote("", "\n".join(rulings))


def _titans_and_seats(view: View, news: Stretch) -> Iterator[Headline]:
    slain = [x.seat for x in news.of(e.Died) if "Titan" in x.characters and x.cause != "removed"]
    if view.battle and any(x.victim == "Titan" and x.slain for x in news.blows()):
        slain += [view.engaged.seats[x.side] for x in view.battle.pieces if x.name == "Titan" and x.slain]
    out = {x.seat: x.slayer for x in news.of(e.Eliminated)}
    for seat in dict.fromkeys([*slain, *out]):
        own = seat == view.seat
        gravity = Gravity.OWN_FATE if own else Gravity.TITAN_OR_SEAT
        titan = f"{'Your' if own else whose(seat, None)} Titan was slain"
        is_out = "You are out" if own else f"{seat} is out"
        if seat not in out:
            yield Headline(gravity, titan, f"{titan}.")
        elif seat in slain:
            by = f" by {'you' if out[seat] == view.seat else out[seat]}" * bool(out[seat])
            yield Headline(gravity, titan if own else is_out, f"{titan}{by}. {is_out} of the game.")
        else:
            yield Headline(gravity, is_out, f"{is_out} of the game.")
    for left in news.of(e.Vacated):
        text = f"{left.seat}'s player has left"
        yield Headline(Gravity.TITAN_OR_SEAT, text, f"{text}, and the captain plays on.")


def _rulings(news: News) -> Iterator[Headline]:
    for ruling in news:
        if isinstance(ruling, Ruling):
            text = clipped(" ".join(ruling.text.split()), _LONGEST_RULING)
            name = f"Ruling {ruling.number}"
            yield Headline(Gravity.RULING, name, f"{name} by {ruling.author}: {text}")


def _own_legions(view: View, news: Stretch) -> Iterator[Headline]:
    """Attacks that wait their turn, and legions that change hands."""
    opened = {x.land for x in news.of(e.Engaged)}
    for move in news.of(e.Moved):
        own = next((x for x in view.legions_at(move.land) if x.seat == view.seat != move.seat), None)
        if move.side and own and move.land not in opened and move.land in view.engagements():
            place = view.rules.lands[move.land]
            text = f"{move.seat}'s {move.legion} has attacked your {own.marker} in {place}."
            yield Headline(Gravity.OWN_LEGION, f"{own.marker} is attacked", text)
    if given := [x.legion for x in news.of(e.HandedOver) if x.seat == view.seat]:
        yield Headline(Gravity.OWN_LEGION, "", f"You gave {series(given)} to your partner.")
    if taken := [x.marker for x in news.of(e.HandedOver) if x.taker == view.seat]:
        text = f"You took over {counted(len(taken), 'legion')}"
        yield Headline(Gravity.OWN_LEGION, text, f"{text} from your partner: {series(taken)}.")


def _own_fight(view: View, fight: Stretch) -> Iterator[Headline]:
    if not (resolved := next(iter(fight.of(e.Resolved)), None)):
        yield from _so_far(view, fight)
        return
    place = view.rules.lands[resolved.land]
    if resolved.winner == view.seat:
        points = sum(x.points for x in fight.of(e.Scored) if x.seat == view.seat)
        scoring = f", scoring {counted(points, 'point')}" * bool(points)
        text = f"Your {resolved.legion} won in {place}{scoring}."
        yield Headline(Gravity.OWN_LEGION, f"You won in {place}", text)
    elif lost := [x.legion for x in fight.of(e.Disbanded) if x.seat == view.seat]:
        to = f" to {resolved.winner}" * bool(resolved.winner)
        text = f"You lost{to} in {place}, and {series(lost)} left the board."
        yield Headline(Gravity.OWN_LEGION_LOST, f"You lost {lost[0]}", text)


def _so_far(view: View, fight: Stretch) -> Iterator[Headline]:
    """The news of a battle that goes on."""
    blows = fight.blows()
    slain = [(x.seat != view.seat, x.victim) for x in blows if x.slain]
    slain += [(x.seat == view.seat, x.character) for x in fight.of(e.Drifted) if x.slain]
    if killed := some(view.rules, (name for own, name in slain if not own)):
        yield Headline(Gravity.IN_BATTLE, "", f"The enemy lost {killed}.")
    if lost := some(view.rules, (name for own, name in slain if own)):
        yield Headline(Gravity.IN_BATTLE, "", f"You lost {lost}.")
    titan_was_hit = any(x.victim == "Titan" and x.hits and x.seat != view.seat for x in blows)
    if view.battle and view.seat and titan_was_hit:
        for titan in view.battle.of(view.engaged.side_of(view.seat)):
            if titan.name == "Titan" and not titan.slain:
                text = f"Your Titan is wounded, and dies of {counted(titan.life, 'more hit')}."
                yield Headline(Gravity.OWN_LEGION, "Your Titan is wounded", text)
