"""The position against which a line is read, and what can come of that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.orders import loose, play
from adjudicator.orders.parsed import Order
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.position import Battle, Legion, Position
from adjudicator.rules.refusal import Refusal, either
from adjudicator.rules.ruleset import RuleSet


class Unclear(Refusal):
    """A line fits no order, or several."""

    def __init__(self, text: str) -> None:
        super().__init__("", text)


class SeveralFit(Unclear):
    pass


class Contradiction(Unclear):
    """A line says something that is not so, however the dice before it fall."""


class Fit(NamedTuple):
    """One meaning of a line. An illegal one is kept so that the rules can say what is wrong with it."""

    orders: tuple[play.PlayOrder, ...]
    legal: bool = True


@dataclass(frozen=True)
class Scene:
    view: Position
    """The seat's own."""
    seat: str
    asked: str
    """The kind of question that the line may answer, or ""."""
    battle_at_start: Battle | None = None
    """As the mail found it, with the enemies that its dice may have slain since."""
    latest: str = ""
    """The legion that the mail moved last."""
    mustering: Mapping[str, str] = field(default_factory=dict)
    """What each legion has been ordered to muster."""
    staying: frozenset[str] = frozenset()
    later: Sequence[Order] = ()
    """The rest of the mail."""
    above: play.PlayOrder | None = None
    """The order that the mail gave last."""

    @property
    def rules(self) -> RuleSet:
        return self.view.rules

    @property
    def in_battle(self) -> bool:
        return bool(self.battle_at_start) or self.view.is_fighting(self.seat)

    @property
    def engaged_legion(self) -> Legion | None:
        engagement = self.view.engagement
        if not engagement or self.seat not in engagement.seats.values():
            return None
        return self.view.legions.get(engagement.legions[engagement.side_of(self.seat)])

    def is_meant(self, wish: loose.Legion, legion: Legion) -> bool:
        return (
            wish.marker in (None, legion.marker)
            and wish.number in (None, int(legion.marker[2:]))
            and wish.seat in (None, legion.seat)
            and (not wish.holds or wish.holds in self.view.contents.get(legion.marker, ()))
            and lies_in(self.rules, legion.land, wish.land)
            and (not wish.new or legion is self.view.legions_of(legion.seat)[-1])
            and (not wish.latest or legion.marker == self.latest)
        )

    def own(self, wish: loose.Legion | None) -> list[Legion]:
        """Those of the seat's legions that a line may mean: at least one."""
        legions = self.view.legions_of(self.seat)
        if found := [x for x in legions if not wish or self.is_meant(wish, x)]:
            return found
        raise Contradiction(f"No legion of yours fits this. Yours: {listed(self.rules, legions)}.")

    def one(self, wish: loose.Legion) -> Legion:
        first, *others = found = self.own(wish)
        if others:
            raise Unclear(f"Name the legion by its marker. These fit: {listed(self.rules, found)}.")
        return first

    def enemies(self, wish: loose.Legion) -> list[Legion]:
        others = [x for x in self.view.legions.values() if x.seat != self.seat]
        if found := [x for x in others if self.is_meant(wish, x)]:
            return found
        raise Contradiction("No other seat's legion is known to fit this.")

    def later_readings(self) -> list[object]:
        return [x for order in self.later for x in loose.readings_of(getattr(order, "order", order))]


def lies_in(rules: RuleSet, number: int, wish: loose.Land | None) -> bool:
    return not wish or (wish.number in (None, number) and wish.terrain in (None, rules.lands[number].terrain))


def listed(rules: RuleSet, legions: Iterable[Legion]) -> str:
    return either(f"{x.marker} ({PICTURES[x.marker]}) in {rules.lands[x.land]}" for x in legions)
