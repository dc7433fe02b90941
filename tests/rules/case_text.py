"""Reads the rule cases in cases/, whose README gives the format."""

import re
from dataclasses import dataclass, field

from adjudicator.rules import CHARACTERS, LANDS, Piece, house
from adjudicator.rules import events as e
from adjudicator.rules.battlelands import HEXES, SIDES
from adjudicator.rules.characters import without
from adjudicator.rules.markers import MARKERS
from adjudicator.rules.position import Legion, Seat
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.variants import VARIANTS

TOWERS = {"Red": 600, "Blue": 500, "Green": 400, "Gold": 300}
OWNERS = {marker: seat for seat in TOWERS for marker in MARKERS[seat]}
NAMES = {word.lower(): name for name, x in CHARACTERS.items() for word in (name, x.plural)}
SEAT = f"({'|'.join(TOWERS).lower()})"


@dataclass
class Mail:
    seat: str
    face: int
    orders: list[str]
    results: list[str] = field(default_factory=list)


@dataclass
class Case:
    title: str
    variant: str = "standard"
    house: tuple[str, ...] = ()
    turn: int = 2
    roll: int = 0
    half: int = 0
    """The half-round of the battle, if one is on."""
    lands: dict[str, int] = field(default_factory=dict)
    characters: dict[str, list[tuple[str, str, int]]] = field(default_factory=dict)
    """Each legion's, as (name, hex, hits)."""
    scores: dict[str, int] = field(default_factory=dict)
    titanless: list[str] = field(default_factory=list)
    mails: list[Mail] = field(default_factory=list)

    def held(self, marker):
        return tuple(sorted(name for name, _, _ in self.characters[marker]))

    def markers(self, seat):
        return sorted(marker for marker in self.lands if OWNERS[marker] == seat)

    @property
    def seats(self):
        """In order of play."""
        if self.variant == "twins":
            return ["Red", "Green", "Blue", "Gold"]
        return [seat for seat in TOWERS if seat in ("Red", "Blue") or self.markers(seat)]


def plain(line):
    return " ".join(line.lower().replace(",", ", ").split()).replace(" ,", ",").replace(" :", ":")


def read_cases(path):
    cases, face, in_mail = [], 1, False
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        line = plain(text)
        if not line or line.startswith("#"):
            continue
        order = re.fullmatch(rf"{SEAT}: ?(.+)", line)
        try:
            if line.startswith("=="):
                cases.append(Case(text.strip(" \t=")))
                face = 1
            elif found := re.fullmatch(r"dice show ([1-6])", line):
                face = int(found[1])
            elif order and in_mail and cases[-1].mails[-1].seat == order[1].title():
                cases[-1].mails[-1].orders.append(order[2])
            elif order:
                cases[-1].mails.append(Mail(order[1].title(), face, [order[2]]))
            elif line.startswith("=>"):
                cases[-1].mails[-1].results.append(line[2:].strip())
            else:
                _read_position(cases[-1], line)
        except (IndexError, KeyError, ValueError):
            raise ValueError(f"{path.name}, line {number}: cannot read {text!r} here") from None
        in_mail = bool(order)
    return cases


def _read_position(case, line):
    if case.mails:
        raise ValueError
    if line == "twins":
        case.variant = line
    elif found := re.fullmatch(r"house rule (.+)", line):
        case.house = house.choose([*case.house, found[1]], len(case.seats))
    elif found := re.fullmatch(r"turn (\d+)", line):
        case.turn = int(found[1])
    elif found := re.fullmatch(r"red has rolled ([1-6])", line):
        case.roll = int(found[1])
    elif found := re.fullmatch(rf"{SEAT} has (\d+) points", line):
        case.scores[found[1].title()] = int(found[2])
    elif found := re.fullmatch(rf"{SEAT} has no titan", line):
        case.titanless.append(found[1].title())
    elif found := re.fullmatch(rf"{SEAT} maneuvers in round ([1-7])", line):
        case.half = 2 * int(found[2]) - (found[1] != "red")
    elif found := re.fullmatch(r"(\w+) at (?:([a-z]+) )?(\d+): ?(.+)", line):
        marker, land = found[1].title(), LANDS[int(found[3])]
        if marker not in OWNERS or found[2] not in (None, land.terrain.lower()):
            raise ValueError
        case.lands[marker], case.characters[marker] = int(found[3]), _read_characters(found[4])
    else:
        raise ValueError


def _read_characters(text):
    characters = []
    for item in text.split(", "):
        if not (found := re.fullmatch(r"(?:(\d) )?(\w+)(?: on ([a-f]\d)(?: with (\d+) hits?)?)?", item)):
            raise ValueError
        characters += [(NAMES[found[2]], (found[3] or "").upper(), int(found[4] or 0))] * int(found[1] or 1)
    return characters


def setting_up(case):
    """The events that lead to a case's position, and the question that is then open."""
    for seat in case.seats:
        if seat not in case.titanless and not any("Titan" in case.held(x) for x in case.markers(seat)):
            marker = next(x for x in MARKERS[seat] if x not in case.lands)
            case.lands[marker], case.characters[marker] = TOWERS[seat], _read_characters("titan, 3 gargoyles")
    events = [*_legions(case), e.TurnBegan(case.turn, "Red")]
    attacks = [
        (attacker, defender, land)
        for attacker in case.markers("Red")
        for defender, land in case.lands.items()
        if OWNERS[defender] != "Red" and land == case.lands[attacker]
    ]
    if case.roll or attacks:
        events.append(e.Rolled("Red", case.roll or 1))
        events += [e.Moved("Red", attacker, land, land, "bottom") for attacker, _, land in attacks]
    if case.roll or not attacks:
        return events, ("Red", "move" if case.roll else "split")
    events.append(e.MovesEnded("Red"))
    if len(attacks) > 1:
        return events, ("Red", "engage")
    more, question = _engagement(case, *attacks[0])
    return events + more, question


def _legions(case):
    """Each seat's characters are public, as they are in play. How they are divided is its secret."""
    firsts = {seat: case.markers(seat)[0] for seat in case.seats}
    yield e.GameBegan(
        case.variant,
        VARIANTS[case.variant].teams([seat for seat in TOWERS if seat in firsts]),
        turn_limit=None,
        seats=tuple(Seat(seat, TOWERS[seat], MARKERS[seat], case.scores.get(seat, 0)) for seat in firsts),
        legions=tuple(Legion(marker, seat, TOWERS[seat], 1) for seat, marker in firsts.items()),
        characters=("Titan",),
        supply={name: x.counters for name, x in CHARACTERS.items() if name != "Titan"},
        house=case.house,
    )
    for seat, first in firsts.items():
        pool = tuple(name for marker in case.markers(seat) for name in case.held(marker))
        yield from (e.CharacterAdded(first, name) for name in pool if name != "Titan")
        if seat in case.titanless:
            yield e.Died(seat, first, ("Titan",), "slain")
        for marker in case.markers(seat)[1:]:
            pool = without(pool, case.held(marker))
            yield e.LegionSplit(seat, first, marker, len(case.held(marker)))
            yield e.Divided((seat,), first, pool, marker, case.held(marker))
    yield from (e.LegionPlaced(marker, land, None) for marker, land in case.lands.items())


def _engagement(case, attacker, defender, land):
    enemy, legions = OWNERS[defender], (attacker, defender)
    events = [e.Engaged(land, "bottom", "Red", attacker, enemy, defender)]
    events += [e.Seen(("Red", enemy), marker, case.held(marker)) for marker in legions]
    if not case.half:
        return events, (enemy, "fight")
    pieces = tuple(
        Piece(side, name, STANDARD.power_of(name, case.scores.get(OWNERS[marker], 0)), hex, hits)
        for side, marker in zip(SIDES, legions, strict=True)
        for name, hex, hits in case.characters[marker]
    )
    seat = enemy if case.half % 2 else "Red"
    events.append(e.BattleBegan(land, LANDS[land].terrain, pieces))
    # A step on the spot records that the attacker has entered, which decides a later reinforcement.
    events += [e.Stepped("Red", x.name, x.hex, x.hex) for x in pieces if x.side == "attacker" and x.hex]
    return [*events, e.ManeuverBegan(seat, case.half)], (seat, "maneuver")


def facts(game, events):
    """Every result that is true of a game, in which these events have just happened."""
    for marker in OWNERS:
        if marker in game.legions:
            yield f"{marker} at {game.legions[marker].land}"
            yield f"{marker} holds {STANDARD.listing(game.contents[marker])}"
        else:
            yield f"{marker} is gone"
    for hex in HEXES if game.battle else ():
        piece = game.battle.at(hex)
        yield f"{piece.name if piece else 'nobody'} on {hex}"
        if piece:
            yield f"{piece.name} on {hex} with {piece.hits} hits"
    for x in events:
        if isinstance(x, e.Struck):
            yield f"{x.hex} struck {x.target} with {len(x.rolls)} dice needing {x.number}"
    for name, seat in game.seats.items():
        yield f"{name} has {seat.score} points"
        if seat.out:
            yield f"{name} is out"
    yield f"{game.mover} has rolled {game.roll}"
    if game.question:
        yield f"{game.question.seat} is asked: {game.question.kind.replace('_', ' ')}"
    else:
        yield from [f"{seat} wins" for seat in game.result.winners] or ["drawn"]


def comparable(fact):
    """A legion's characters may be named in any order."""
    subject, holds, characters = re.sub(r"\b1 hit$", "1 hits", plain(fact)).partition(" holds ")
    return subject + holds + (holds and STANDARD.listing(x[0] for x in _read_characters(characters)).lower())
