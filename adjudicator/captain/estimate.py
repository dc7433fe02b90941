"""How a battle between two captains is likely to go, for legions that need not have met."""

from statistics import fmean
from typing import NamedTuple

from adjudicator.captain._engine import ffi, lib
from adjudicator.captain.guessing import Names
from adjudicator.captain.player import new_player
from adjudicator.captain.tables import tables_of
from adjudicator.captain.weights import shipped
from adjudicator.rules.battlelands import SIDES, Side
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.position import Legion, Position


class Prospect(NamedTuple):
    chance: float
    """Of winning."""
    toll: float
    """The share of its characters that the legion loses if it wins."""


class Estimator:
    def __init__(self, view: Position) -> None:
        self._view, self._tables = view, tables_of(view.rules)
        self._player = new_player(self._tables, shipped())
        self._world = ffi.new(
            "Position *", {"supply": [view.supply.get(x, 0) > 0 for x in self._tables.kinds]}
        )

    def forecast(
        self, attacker: Legion, attackers: Names, defender: Legion, defenders: Names, summons: str | None
    ) -> dict[Side, Prospect]:
        """On the defender's land. Until the attacker is there, any entry side is as likely as another."""
        tables, rules, armies = self._tables, self._view.rules, []
        for legion, names in ((attacker, attackers), (defender, defenders)):
            self._world.seats[0].score = self._view.seats[legion.seat].score
            armies.append(lib.army_of(self._player, self._world, 0, tables.held(names), len(names)))
        has_come = attacker.side and attacker.land == defender.land
        entries = [
            ENTRY_SIDES.index(x)
            for x in rules.entry_sides(defender.land)
            if not has_come or x == attacker.side
        ]
        terrain, angel = (
            tables.terrains[rules.lands[defender.land].terrain],
            tables.kinds.get(summons, lib.NONE),
        )
        likely = [lib.forecast_of(self._player, *armies, terrain, entry, angel) for entry in entries or [0]]
        return {
            side: Prospect(fmean(x.wins[n] for x in likely), fmean(x.toll[n] for x in likely))
            for n, side in enumerate(SIDES)
        }
