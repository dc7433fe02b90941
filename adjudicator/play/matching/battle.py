"""Puts together what one mail can order in a battle: strike-backs, a maneuver and the strikes after it."""

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.play.matching.acts import Act, Draft, plain_act
from adjudicator.play.matching.maneuver import Maneuver
from adjudicator.play.matching.newcomers import NEWCOMER
from adjudicator.play.matching.strikes import Strikes, carrying
from adjudicator.rules import Position, options
from adjudicator.rules.lookahead import next_maneuver


class Fighting:
    def __init__(self, view: Position, seat: str) -> None:
        battle, self._enemy = options.coming_battle(view), view.engaged.opponent(seat)
        self._backs = Strikes(battle, self._enemy) if battle.stage == "strike_back" else None
        self._own_half = next_maneuver(battle) if self._backs else battle
        self._always = [
            carrying(battle, self._enemy),
            plain_act("end", o.Done(), "done", "no attack"),
            *(self._backs.acts() if self._backs else ()),
        ]
        self._known: dict[object, list[Act]] = {}

    def _after(self, draft: Draft) -> tuple[Maneuver, Strikes]:
        assert self._own_half
        maneuver = Maneuver(self._own_half, draft)
        return maneuver, Strikes(
            maneuver.after, self._enemy, maneuver, self._backs.aims if self._backs else ()
        )

    def acts(self, draft: Draft) -> list[Act]:
        key = frozenset(x for x in draft.values() if x.kind in ("step", NEWCOMER))
        if key not in self._known:
            later = [act for x in self._after(draft) for act in x.acts()] if self._own_half else []
            self._known[key] = [*self._always, *later]
        return self._known[key]

    def places_everybody(self, draft: Draft) -> bool:
        """Whether the draft is only a maneuver, in which every character that can move has an order."""
        if not self._own_half or any(x.kind == "strike" for x in draft.values()):
            return False
        able = [who for who, hexes in self._after(draft)[0].reach.items() if hexes]
        return bool(able) and all(("step", who) in draft for who in able)

    def may_pass_up_shots(self, draft: Draft) -> bool:
        """Whether the draft's maneuver leads to strikes, and it orders none."""
        if not self._own_half or self._own_half.stage != "maneuver":
            return False
        strikes = self._after(draft)[1]
        return bool(strikes.aims) and not strikes.orders(draft)

    def orders(self, draft: Draft) -> list[Order]:
        """Without a `done`."""
        carries = [x.order for x in draft.values() if x.kind == "carry"]
        backs = self._backs.orders(draft) if self._backs else []
        if not self._own_half:
            return [*carries, *backs]
        maneuver, striking = self._after(draft)
        steps, strikes = maneuver.orders(), striking.orders(draft)
        if not (steps or strikes) and any(x.kind in ("step", "hold") for x in draft.values()):
            steps = [o.Hold()]
        if self._backs and (steps or strikes):
            backs = [o.Heading("strike back"), *backs] if backs else []
            steps = [o.Heading("maneuver"), *steps] if steps else []
            strikes = [o.Heading("strikes"), *strikes] if strikes else []
        return [*carries, *backs, *steps, *strikes]
