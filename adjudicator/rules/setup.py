"""A position from which a game starts, at the beginning of a turn, and all that can be wrong with one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.rules.characters import MAX_HEIGHT, holds
from adjudicator.rules.markers import COLOUR_OF, COLOURS
from adjudicator.rules.position import MAX_SCORE, Position
from adjudicator.rules.refusal import either
from adjudicator.rules.ruleset import STANDARD, RuleSet
from adjudicator.rules.variants import VARIANTS, Team

MAX_TURN = 9999


@dataclass(frozen=True, slots=True)
class Stack:
    """A legion with its characters."""

    marker: str
    land: int
    characters: tuple[str, ...]
    shown: tuple[str, ...] = ()
    """The characters that everybody knows the legion to hold."""


@dataclass(frozen=True, slots=True)
class Army:
    colour: str
    score: int
    legions: tuple[Stack, ...]
    captured: tuple[str, ...] = ()
    """The colours whose markers it has taken. They have no seat."""

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(sorted(name for legion in self.legions for name in legion.characters))


@dataclass(frozen=True, slots=True)
class Setup:
    """An unreadable name is "" and an unreadable land is 0. `faults` reports nothing more about those."""

    turn: int
    mover: str
    seats: tuple[Army, ...]
    """In order of play."""
    dead: tuple[str, ...] = ()
    variant: str = "standard"
    rules: RuleSet = STANDARD

    @property
    def colours(self) -> list[str]:
        return [seat.colour for seat in self.seats]

    @property
    def teams(self) -> tuple[Team, ...]:
        # Partners sit opposite each other (11.2).
        order = sorted(self.colours, key=lambda seat: self.colours.index(seat) % 2)
        return VARIANTS[self.variant].teams(order)

    @property
    def supply(self) -> dict[str, int]:
        gone = Counter(name for seat in self.seats for name in seat.characters) + Counter(self.dead)
        return {name: x.counters - gone[name] for name, x in self.rules.characters.items() if name != "Titan"}


class Fault(NamedTuple):
    text: str
    key: str = ""
    seat: int | None = None
    legion: int | None = None
    """`seat` and `legion` are indexes, from 0."""


def setup_of(p: Position, shown: Mapping[str, tuple[str, ...]]) -> Setup:
    """A game at the beginning of a turn, without the seats that are out."""
    armies = []
    for seat in (x for x in p.seats.values() if not x.out):
        own = sorted(legion.marker for legion in p.legions_of(seat.name))
        colours = {COLOUR_OF[marker] for marker in (*own, *seat.markers)} - {seat.name}
        legions = tuple(Stack(x, p.legions[x].land, p.contents[x], shown.get(x, ())) for x in own)
        armies.append(Army(seat.name, seat.score, legions, tuple(x for x in COLOURS if x in colours)))
    dead = sorted(name for name in Counter(p.dead).elements() if name != "Titan")
    return Setup(p.turn, p.mover, tuple(armies), tuple(dead), p.variant, rules=p.rules)


def faults(setup: Setup) -> Iterator[Fault]:
    variant = VARIANTS[setup.variant]
    if not 1 <= setup.turn <= MAX_TURN:
        yield Fault(f"A turn is from 1 to {MAX_TURN}.", "turn")
    if setup.mover and all(setup.colours) and setup.mover not in setup.colours:
        yield Fault(f"{setup.mover} has no seat. These have: {either(setup.colours)}.", "mover")
    if len(setup.seats) not in variant.seat_counts:
        yield Fault(f"{variant.title} needs {variant.seats_needed} seats, not {len(setup.seats)}.", "seat")
    for index in range(len(setup.seats)):
        yield from (Fault(text, key, index) for key, text in _seat_faults(setup, index))
        yield from _legion_faults(setup, index)
    yield from _supply_faults(setup)


def _seat_faults(setup: Setup, index: int) -> Iterator[tuple[str, str]]:
    seat, earlier = setup.seats[index], setup.seats[:index]
    if seat.colour and seat.colour in setup.colours[:index]:
        yield "colour", f"{seat.colour} already has seat {setup.colours.index(seat.colour) + 1}."
    if not 0 <= seat.score <= MAX_SCORE:
        yield "score", f"A score is from 0 to {MAX_SCORE}."
    for colour in filter(None, seat.captured):
        if colour in setup.colours:
            yield "captured", f"{colour} still has a seat, so nobody has its markers (rule 9.3)."
        elif taker := next((x for x in earlier if colour in x.captured), None):
            yield "captured", f"{taker.colour or 'Another seat'} has captured {colour}'s markers too."
        elif not VARIANTS[setup.variant].eliminates:
            yield "captured", "In this variant nobody takes another's markers (rule 11.6)."
    if not seat.legions:
        yield "legions", "A seat needs a legion. Leave out a seat that has been eliminated."
    elif seat.characters.count("Titan") > 1:
        titans = either(x.marker or "?" for x in seat.legions if "Titan" in x.characters)
        yield "legions", f"A seat has only one Titan. Its Titans are in: {titans}."
    elif _lacks_titan(setup, seat):
        whose = "It holds no Titan" if VARIANTS[setup.variant].eliminates else "Neither partner holds a Titan"
        yield "legions", f"{whose}."


def _lacks_titan(setup: Setup, seat: Army) -> bool:
    team = next(team for team in setup.teams if seat.colour in team)
    held = {name for other in setup.seats if other.colour in team for name in other.characters}
    return held.isdisjoint({"Titan", ""})


def _legion_faults(setup: Setup, index: int) -> Iterator[Fault]:
    seat = setup.seats[index]
    before = [legion for other in setup.seats[:index] for legion in other.legions]
    for number, legion in enumerate(seat.legions):
        found = (*_place_faults(setup.rules, seat, legion, before), *_content_faults(setup, seat, legion))
        yield from (Fault(text, key, index, number) for key, text in found)
        before.append(legion)


def _place_faults(
    rules: RuleSet, seat: Army, legion: Stack, before: list[Stack]
) -> Iterator[tuple[str, str]]:
    if marker := legion.marker:
        colours = (seat.colour, *seat.captured)
        if any(other.marker == marker for other in before):
            yield "marker", f"{marker} is already on another legion."
        if all(colours) and COLOUR_OF[marker] not in colours:
            yield "marker", f"{marker} is {COLOUR_OF[marker]}'s marker, which is not among those `captured`."
    if legion.land and (there := next((x for x in before if x.land == legion.land), None)):
        who = there.marker or "Another legion"
        yield "land", f"{who} is in {rules.lands[legion.land]} too. No legions share a land as a turn begins."


def _content_faults(setup: Setup, seat: Army, legion: Stack) -> Iterator[tuple[str, str]]:
    held = tuple(sorted(legion.characters))
    undivided = setup.turn == 1 and len(seat.legions) == 1 and held == setup.rules.starting_legion
    if not (1 <= len(held) <= MAX_HEIGHT or undivided):
        yield "characters", f"A legion holds 1 to {MAX_HEIGHT} characters, not {len(held)}."
    if all((*held, *legion.shown)) and not holds(held, legion.shown):
        shown, has = map(setup.rules.listing, (legion.shown, held))
        yield "shown", f"It cannot have shown {shown}: it holds {has}."


def _supply_faults(setup: Setup) -> Iterator[Fault]:
    for name in dict.fromkeys(filter(None, setup.dead)):
        if name == "Titan":
            yield Fault("Leave out a dead Titan: only Creatures are counted.", "dead")
        elif setup.rules.characters[name].rank != "creature":
            yield Fault(f"Leave out the {name}: when dead it goes back to the supply (rule 1.3).", "dead")
    for name, left in setup.supply.items():
        if left < 0:
            kind, legions = setup.rules.characters[name], (x for seat in setup.seats for x in seat.legions)
            counts = [(x.marker or "?", x.characters.count(name)) for x in legions]
            where = either(f"{at} {n}" for at, n in (*counts, ("dead", setup.dead.count(name))) if n)
            text = f"The game has {kind.counters} {kind.plural}, not {kind.counters - left}: {where}."
            yield Fault(text, "dead" if name in setup.dead else "characters")
