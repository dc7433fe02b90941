"""What a mail has led to, in a form that is equal wherever only harmless things differ."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field, replace

from adjudicator.log import line_of_play
from adjudicator.orders.play import NONE
from adjudicator.play.ahead import Held, HeldMuster
from adjudicator.play.automatic import as_muster
from adjudicator.rules import LANDS, Game
from adjudicator.rules import events as e
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.mustering import recruits
from adjudicator.store.games import game_named, members_of
from benchmarks.reading.scenes import Scene

_SHOWING = (e.Moved, e.Mustered, e.Reinforced, e.Struck)
"""Events that tell the other seats more than the position after them does."""


@dataclass(frozen=True)
class Outcome:
    final: dict[str, object]
    """What cannot be taken back, or will take effect with no further mail from the seat."""
    open: dict[str, object]
    """What the seat's next mail can still change."""
    unnamed: frozenset[str] = field(compare=False)
    """The markers of the new legions that are known by their splits instead."""

    def differences(self, other: "Outcome") -> list[str]:
        theirs = other.final | other.open
        return [part for part, value in (self.final | self.open).items() if value != theirs[part]]


def markers_named(text: str, markers: Collection[str]) -> set[str]:
    """Those that a mail names, as in Rd04, rd4, 04 or Gong."""
    forms = {x: rf"\b({x[:2]}[ -]?0?{int(x[2:])}|{x[2:]}|{PICTURES[x]})\b" for x in markers}
    return {marker for marker, pattern in forms.items() if re.search(pattern, text, re.IGNORECASE)}


def outcome_of(scene: Scene, named: Collection[str]) -> Outcome:
    """A legion whose marker is not in `named` is known by how it was split off instead."""
    club, log = scene.game.club, scene.game.log
    with club.database.reading() as session:
        row = game_named(session, scene.game.name)
        members = members_of(session, row.id)
    writer = next(member for member in members if member.seat == scene.seat)
    ahead = writer.ahead
    events = [event for entry in line_of_play(scene.game.entries()) for event in entry.events]
    aliases = {
        x.child: f"split from {x.parent}: {' '.join(x.taken)}"
        for x in events
        if isinstance(x, e.Divided) and x.child not in named
    }

    def plain(value: object) -> object:
        text = json.dumps(value, default=asdict)
        return json.loads(re.sub(r"\b[A-Z][a-z]\d\d\b", lambda found: aliases.get(found[0], found[0]), text))

    final = {
        "the game": plain(_position(log.settled.game)),
        "press": sorted(
            (member.seat or member.role, re.findall(r"\w+", press.text.lower()))
            for member in members
            for press in (*member.delivery.press_sent, *member.delivery.press)
        ),
        "orders ahead": plain([ahead.standing, ahead.plan, ahead.held.answers, ahead.draw_vote]),
        "absences": writer.attendance.away,
        "appeals": len(row.appeals),
    }
    still_open = {
        "the position": plain(_position(log.game)),
        "what was shown": sorted(str(plain(_choice(x))) for x in events if isinstance(x, _SHOWING)),
        "waiting musters": plain(dict(_musters(log.game, scene.seat, ahead.held))),
        "the order of engagements": _engagements(log.game, ahead.held),
        "settings": writer.settings,
    }
    return Outcome(final, still_open, frozenset(aliases))


def _position(game: Game) -> Game:
    """Without the free markers, and without the order in which the characters entered a battle."""
    game = game.copy()
    game.seats = {name: replace(seat, markers=()) for name, seat in game.seats.items()}
    if game.battle:
        game.change_battle(pieces=tuple(sorted(game.battle.pieces, key=repr)))
    if game.engagement:
        game.change_engagement(fallen=tuple(sorted(game.engagement.fallen)))
    return game


def _choice(event: e.Event) -> object:
    """Which of two strikes on one target slays it depends only on their order, so the result is left out."""
    if isinstance(event, e.Struck):
        return event.hex, event.target, event.number, event.rolls
    return event


def _musters(game: Game, seat: str, held: Held) -> Iterator[tuple[str, object]]:
    """What the waiting orders would muster as things stand, so that `best` equals its name."""
    for legion in game.legions_of(seat):
        wish = held.musters.get(legion.marker, HeldMuster(NONE) if held.no_more_musters else None)
        offered = recruits(LANDS[legion.land].terrain, game.contents[legion.marker], game.supply)
        if wish and offered and not legion.mustered and (legion.moved or game.phase == "move"):
            yield legion.marker, as_muster(game, legion.marker, wish, offered) or wish


def _engagements(game: Game, held: Held) -> list[int]:
    """Those ordered and not begun, without the last of all, which needs no order."""
    waiting = game.engagements().keys() - {game.engagement and game.engagement.land}
    return [land for land in held.engagements if land in waiting][: len(waiting) - 1]
