"""Events of an engagement, apart from its battle."""

from dataclasses import replace
from typing import Any, Literal

from adjudicator.rules.characters import without
from adjudicator.rules.events.base import Point, Public, Secret
from adjudicator.rules.events.early import fill_in_power
from adjudicator.rules.masterboard import EntrySide
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Engagement, Position, Spoils, Terms

Outcome = Literal["flight", "concession", "terms", "battle", "time", "resignation"]
Cause = Literal["slain", "outside", "flight", "concession", "terms", "time", "resignation", "removed"]


def _spend(p: Position, **changes: Any) -> None:
    if p.engaged.spoils:
        p.change_engagement(spoils=replace(p.engaged.spoils, **changes))


class Engaged(Point):
    land: int
    entry: EntrySide
    attacker: str
    attacking: str
    defender: str
    defending: str

    def apply(self, p: Position) -> None:
        p.engagement = Engagement(
            self.land,
            self.entry,
            seats={"attacker": self.attacker, "defender": self.defender},
            legions={"attacker": self.attacking, "defender": self.defending},
        )


class Proposed(Secret):
    final = True
    terms: Terms

    def apply(self, p: Position) -> None:
        stood = p.engaged.stood or self.terms.by == p.engaged.seats["defender"]
        p.change_engagement(terms=self.terms, stood=stood)


class Rejected(Secret):
    final = True
    seat: str

    def apply(self, p: Position) -> None:
        p.change_engagement(terms=None)


class Conceding(Point):
    """A concession that waits for the end of the strike phase."""

    seat: str

    def apply(self, p: Position) -> None:
        p.change_engagement(conceding=(*p.engaged.conceding, self.seat))


class Died(Public):
    seat: str
    legion: str
    characters: tuple[str, ...]
    cause: Cause

    def apply(self, p: Position) -> None:
        for name in self.characters:
            p.leave(self.legion, name)
            p.dead[name] = p.dead.get(name, 0) + 1
            if self.cause == "outside":
                waiting = p.fight.outside(p.engaged.side_of(self.seat))
                p.remove_piece(next(piece for piece in waiting if piece.name == name))
        if "Titan" in self.characters:
            p.change_seat(self.seat, has_titan=False)
        if p.engagement:
            fallen = tuple((self.legion, name) for name in self.characters)
            p.change_engagement(fallen=p.engagement.fallen + fallen)


class Disbanded(Public):
    """An empty legion's marker goes back to its seat."""

    seat: str
    legion: str

    def apply(self, p: Position) -> None:
        p.lift_marker(self.legion)


class Scored(Public):
    seat: str
    points: int
    score: int
    halves: bool = False
    """These are the half points for an eliminated seat's legions."""

    def apply(self, p: Position) -> None:
        p.change_seat(self.seat, score=self.score)


class Resolved(Point):
    land: int
    outcome: Outcome
    winner: str | None
    legion: str | None

    def apply(self, p: Position) -> None:
        p.battle = None
        p.change_engagement(resolved=True, terms=None)


class SpoilsDue(Secret):
    spoils: Spoils

    def apply(self, p: Position) -> None:
        p.change_engagement(spoils=self.spoils)


class Acquired(Public):
    seat: str
    legion: str
    character: str
    due: str
    """What had been earned: an Archangel may have to be taken as an Angel."""

    def apply(self, p: Position) -> None:
        p.supply[self.character] -= 1
        p.join(self.legion, self.character)
        if p.engaged.spoils:
            _spend(p, angels=without(p.engaged.spoils.angels, [self.due]))


class Summoned(Public):
    seat: str
    legion: str
    character: str
    donor: str
    power: int = 0

    def __post_init__(self) -> None:
        fill_in_power(self, self.character)

    def apply(self, p: Position) -> None:
        p.leave(self.donor, self.character)
        p.join(self.legion, self.character)
        p.summoners += (self.seat,)
        _spend(p, summon=False)
        if p.battle:
            p.add_piece(Piece("attacker", self.character, self.power, newcomer=True))
            p.change_battle(offer=None, donor=self.donor)


class Reinforced(Public):
    seat: str
    legion: str
    character: str
    shown: tuple[str, ...]
    power: int = 0

    def __post_init__(self) -> None:
        fill_in_power(self, self.character)

    def apply(self, p: Position) -> None:
        p.supply[self.character] -= 1
        p.join(self.legion, self.character)
        p.change_engagement(reinforced=True)
        _spend(p, reinforce=False)
        if p.battle:
            p.add_piece(Piece("defender", self.character, self.power, newcomer=True))
            p.change_battle(offer=None)


class Declined(Secret):
    what: Literal["acquire", "summon", "reinforce", "carry"]
    shut_out: bool = False
    """No reinforcement had a way in, so that the defender keeps its claim (6.8)."""

    def apply(self, p: Position) -> None:
        if self.what == "carry":
            p.change_battle(spare_hits=0, carry_to=())
        elif p.battle:
            p.change_battle(offer=None)
            if self.what == "reinforce":
                p.change_engagement(reinforced=not self.shut_out)
        elif self.what == "acquire":
            _spend(p, angels=())
        else:
            _spend(p, summon=False, reinforce=False)


class Returned(Public):
    """Dead Angels, Archangels and Demi-Lords go back to the supply."""

    characters: tuple[str, ...]

    def apply(self, p: Position) -> None:
        for name in self.characters:
            p.dead[name] -= 1
            p.supply[name] += 1


class EngagementClosed(Public):
    land: int

    def apply(self, p: Position) -> None:
        p.engagement = None
