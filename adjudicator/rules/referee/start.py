"""The events that begin a game: from the Towers (section 2), or from a position."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from adjudicator.rules import events as e
from adjudicator.rules import house as house_rules
from adjudicator.rules.dice import Dice, LoadedDice, Throw
from adjudicator.rules.markers import COLOURS, MARKERS
from adjudicator.rules.position import Legion, Seat
from adjudicator.rules.referee.flow import advance
from adjudicator.rules.referee.play import Game, Play
from adjudicator.rules.refusal import either
from adjudicator.rules.ruleset import STANDARD, RuleSet
from adjudicator.rules.setup import Army, Setup, faults
from adjudicator.rules.variants import VARIANTS


def begin(
    seats: Sequence[str],
    dice: Dice,
    variant: str = "standard",
    turn_limit: int | None = None,
    markers: Mapping[str, str] | None = None,
    house: Iterable[str] = (),
    *,
    rules: RuleSet = STANDARD,
) -> list[e.Event]:
    """The events that set up a game for these colours. Each starts with marker 01, unless `markers` says."""
    if variant not in VARIANTS:
        raise ValueError(f"there is no variant {variant!r}, only: {either(VARIANTS)}")
    if turn_limit is not None and turn_limit < 1:
        raise ValueError("a turn limit is 1 or more")
    kind = VARIANTS[variant]
    if len(seats) not in kind.seat_counts or len(set(seats) & set(COLOURS)) != len(seats):
        raise ValueError(
            f"{kind.title} needs different colours, as many as one of: {either(kind.seat_counts)}"
        )
    house = house_rules.choose(house, len(seats))
    drawn = _draw_towers(rules, seats, dice, house_rules.answers(house).spaced_towers)
    towers = sorted(kind.towers(drawn).items(), key=lambda item: -item[1])
    first = {seat: MARKERS[seat][0] for seat in seats} | dict(markers or {})
    if strays := [seat for seat in seats if first[seat] not in MARKERS[seat]]:
        raise ValueError(f"{first[strays[0]]} is not a marker of {strays[0]}")
    began = e.GameBegan(
        variant,
        kind.teams(seats),
        turn_limit,
        seats=tuple(Seat(seat, tower, MARKERS[seat]) for seat, tower in towers),
        legions=tuple(Legion(first[seat], seat, tower, len(rules.starting_legion)) for seat, tower in towers),
        characters=rules.starting_legion,
        supply={
            name: character.counters - len(seats) * rules.starting_legion.count(name)
            for name, character in rules.characters.items()
            if name != "Titan"
        },
        house=house,
        rule_set=rules.text,
    )
    return _up_to_a_question(began, e.TurnBegan(1, towers[0][0]))


def _draw_towers(rules: RuleSet, seats: Sequence[str], dice: Dice, spaced: bool) -> dict[str, int]:
    free = set(rules.towers)
    if spaced:
        (first,) = dice.roll(Throw(0, "all", "tower"), 1)
        places = (first - 1 + n * len(rules.towers) // len(seats) for n in range(len(seats)))
        free = {rules.towers[place % len(rules.towers)] for place in places}
    drawn = {}
    for seat in seats:
        draws = (rules.towers[dice.roll(Throw(0, seat, "tower", attempt), 1)[0] - 1] for attempt in count())
        drawn[seat] = next(tower for tower in draws if tower in free)
        free.remove(drawn[seat])
    return drawn


def begin_from(setup: Setup, turn_limit: int | None = None, house: Iterable[str] = ()) -> list[e.Event]:
    """The events that set up a game in a position. Only its owner learns what a legion holds."""
    if fault := next(faults(setup), None):
        raise ValueError(fault.text)
    if turn_limit is not None and turn_limit < setup.turn:
        raise ValueError(f"The position is in turn {setup.turn}, which is past the turn limit.")
    # By marker, since the order in which they were written down might tell where a Titan is.
    stacks = {seat.colour: sorted(seat.legions, key=lambda x: x.marker) for seat in setup.seats}
    seats = tuple(map(_seat, setup.seats))
    began = e.PositionSet(
        setup.variant,
        setup.teams,
        turn_limit,
        seats,
        legions=tuple(Legion(x.marker, s, x.land, len(x.characters)) for s in stacks for x in stacks[s]),
        characters=(),
        supply=setup.supply,
        house=house_rules.choose(house, len(seats)),
        rule_set=setup.rules.text,
        dead=dict(Counter(sorted([*setup.dead, *("Titan" for seat in seats if not seat.has_titan)]))),
        armies={seat.colour: seat.characters for seat in setup.seats},
        shown={x.marker: tuple(sorted(x.shown)) for own in stacks.values() for x in own if x.shown},
    )
    secrets = (
        e.ContentsSet((seat,), {x.marker: tuple(sorted(x.characters)) for x in own})
        for seat, own in stacks.items()
    )
    return _up_to_a_question(began, *secrets, e.TurnBegan(setup.turn, setup.mover))


def _seat(army: Army) -> Seat:
    markers = sorted({marker for colour in (army.colour, *army.captured) for marker in MARKERS[colour]})
    return Seat(army.colour, 0, tuple(markers), army.score, has_titan="Titan" in army.characters)


def _up_to_a_question(*events: e.Event) -> list[e.Event]:
    play = Play(Game(), LoadedDice(1))
    for event in events:
        play.emit(event)
    advance(play)
    return play.events
