"""The strikes and carries that are open to a seat."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.ahead import IfSlain
from adjudicator.play.matching.acts import Act, Draft, DraftLine, Fit, Meanings, Part, part, values_of, words
from adjudicator.play.matching.maneuver import Maneuver, likeness, pieces_named
from adjudicator.play.matching.moves import ILLEGAL
from adjudicator.rules import Blow, options
from adjudicator.rules.battlelands import HEXES, opposite
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.position import Battle

_BLOW = {
    "dice": words(*(f"dice{n}" for n in range(1, 25))),
    "needing": words(*(f"needing{n}" for n in range(1, 7))),
}


class Strikes:
    """The strike-backs of a battle, or with a `maneuver` the strikes that follow that.

    A striker has up to three lines: its strike, its second choice ("else") and its carry.
    """

    def __init__(
        self, battle: Battle, enemy: str, maneuver: Maneuver | None = None, owing: Iterable[str] = ()
    ) -> None:
        """`owing` are the characters whose strike-backs come before the maneuver."""
        self._battle, self._maneuver, self._owing = battle, maneuver, set(owing)
        self._kind, self.aims = "strike" if maneuver else "back", options.strikes(battle)
        self._own = maneuver.placed if maneuver else {x: battle.on(x) for x in self.aims}
        self._targets = targets_in(battle, enemy)

    def acts(self) -> list[Act]:
        who, verbs = pieces_named(self._own), words("attack", "same", *["back"] * (self._kind == "back"))
        striking = {"who": who, "target": self._targets, "from": words(*HEXES), "verb": verbs, **_BLOW}
        ceasing = {"who": who, "verb": words("no attack")}
        # In "everyone on E3", those who have to strike go before those who may shoot.
        shooting = {hex for hex, aims in self.aims.items() if all(x[0].ranged for x in aims.values())}
        last = frozenset(name for name, x in self._own.items() if x.hex in shooting)
        return [
            Act(striking, self._strike, {"who": 0.6, "verb": 0.6}, kind=self._kind, together=True, last=last),
            Act(ceasing, self._cease, {"who": 9, "verb": 9}, kind=self._kind, together=True, denying=True),
            Act({"who": who, "verb": words("first")}, self._lead, {"who": 9, "verb": 9}),
        ]

    def _strike(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        piece, named, kind = self._own[who], fit.each("target"), self._kind
        steps, aims = self._steps(draft, who, fit), self.aims.get(piece.hex, {})
        if not steps and fit.each("from") not in ([], [piece.hex]):
            return
        if not named and ("who" not in fit.values or (kind, who) in draft):
            return
        worth = likeness(piece, fit) + _clarity(fit) - self._misplaced(draft, who, fit)
        targets = [x for x in aims if x in named or not named] if not steps else []
        if not targets and "who" in fit.values:  # it may yet move there
            targets, worth = named, worth + (0 if steps else ILLEGAL)
        is_second = fit.has("fallback") or (fit.has("else") and (kind, who) in draft)
        fallen = [
            x for said in fit.of("target") for x in values_of(replace(said, names=said.fallen), self._targets)
        ]
        for target in targets:
            order = _declared(o.Strike(who, (target,)), aims.get(target, []), fit)
            line = DraftLine(
                kind, who, order, also=("attack", piece.name, piece.hex), was_legal=target in aims
            )
            if is_second:
                line = DraftLine(
                    f"{kind} else",
                    who,
                    IfSlain(max(sorted(fallen), key=fallen.count, default=""), True, order),
                )
            unsaid = 0 if named else 0.2 if target in _last_targets(draft) else 0.8 if len(aims) > 1 else 0.4
            yield (
                worth + likeness(self._battle.on(target), fit, "target") + 1.2 * is_second - unsaid,
                [*steps, line],
            )

    def _steps(self, draft: Draft, who: str, fit: Fit) -> list[DraftLine]:
        """The move in "the Ogre attacks the Lion from C3"."""
        if not self._maneuver or ("step", who) in draft:
            return []
        return [self._maneuver.line(who, x) for x in fit.each("from") if x in self._maneuver.reach[who]]

    def _misplaced(self, draft: Draft, who: str, fit: Fit) -> float:
        """What it costs to take a strike as a strike-back, or as one that follows the maneuver."""
        maneuvered = any(x.kind in ("step", "hold", "strike") for x in draft.values())
        if self._kind == "back":
            return 0.8 * (maneuvered and not fit.has("back"))
        if who in self._owing and ("back", who) not in draft:
            return 1.2
        return 0.7 * bool(self._owing and not maneuvered)

    def _cease(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        if "who" in fit.values and self._maneuver:
            yield 0, [DraftLine("strike", who, o.Stay(who)), DraftLine("end", "", o.Done())]

    def _lead(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        """As in "both strike the Ogre, the Angel first"."""
        if (self._kind, who) in draft and fit.said[-1][0] == "verb":
            yield 0, [DraftLine(f"{self._kind} first", who, o.Stay(who))]

    def _in_order(self, draft: Draft) -> list[str]:
        kinds = self._kind, f"{self._kind} else"
        found = list(dict.fromkeys(x.who for x in draft.values() if x.kind in kinds and x.who in self._own))
        targets = {
            x: getattr(getattr(draft.get((self._kind, x)), "order", None), "targets", ()) for x in found
        }
        for who in [x for x in found if (f"{self._kind} first", x) in draft]:
            at = min(at for at, x in enumerate(found) if targets[x] == targets[who])
            found.insert(at, found.pop(found.index(who)))
        return found

    def orders(self, draft: Draft) -> list[Order]:
        found: list[Order] = []
        previous, kinds = "", [self._kind + x for x in ("", " else", " carry")]
        for who in self._in_order(draft):
            first, second, carry = (getattr(draft.get((x, who)), "order", None) for x in kinds)
            hex = self._own[who].hex or self._own[who].name
            aims, strike = (
                self.aims.get(hex, {}),
                replace(first, striker=hex) if isinstance(first, o.Strike) else None,
            )
            if strike and draft[self._kind, who].was_legal and strike.targets[0] not in aims:
                strike = None
            if strike and isinstance(carry, o.Carry):
                strike = _carrying(strike, carry.targets, aims.get(strike.targets[0], []))
            previous = strike.targets[0] if strike else previous
            if isinstance(second, IfSlain) and isinstance(second.order, o.Strike):
                found += _either(strike, second.target or previous, replace(second.order, striker=hex), aims)
            elif strike:
                found.append(strike)
        return found


def targets_in(battle: Battle, enemy: str) -> Part:
    foes = [x for x in battle.of(opposite(battle.acting)) if x.hex and not x.slain]
    return part({x.hex: (x.hex, x.name, enemy) for x in foes})


def carrying(battle: Battle, enemy: str) -> Act:
    """A carry goes with the last strike, or else answers the carry that the game waits for."""
    targets, waiting = targets_in(battle, enemy), options.carries(battle)

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        last = next((x for x in reversed(list(draft.values())) if x.kind in ("strike", "back")), None)
        slot = (f"{last.kind} carry", last.who) if last else ("carry", "")
        named = [values_of(x, targets) for x in fit.of("carried")]
        # In "the Ogre on C3" the name adds no hex.
        hexes = dict.fromkeys(
            hex for x in named if not any(other < x for other in named) for hex in sorted(x)
        )
        possible = [x for x in hexes if (x not in _last_targets(draft) if last else x in waiting)]
        if "no carry" in fit.each("verb") or "none" in fit.values:
            yield 0, [DraftLine(*slot, o.Carry(()))]
        elif len(named) == 1:
            yield from ((0, [DraftLine(*slot, o.Carry((x,)))]) for x in possible)
        elif possible:
            yield 0, [DraftLine(*slot, o.Carry(tuple(possible)))]

    parts = {"carried": targets, "verb": words("carry", "no carry"), "none": words("none")}
    return Act(parts, meanings, {"verb": 0.3 if waiting else 9}, 0.8)


def _clarity(fit: Fit) -> float:
    """A hex, or a target after "on", hardly needs a verb, and a bare colour is hardly a target."""
    said = fit.of("target")
    is_led = "verb" not in fit.values and any("on" in x.leads or x.is_exact for x in said[:1])
    return 0.5 * is_led - (bool(said) and all(x.names.issubset(COLOURS) for x in said))


def _either(first: o.Strike | None, fallen: str, second: o.Strike, aims: Iterable[str]) -> list[Order]:
    """One striker's orders: `second` if the enemy on `fallen` has been slain, and otherwise `first`."""
    if not fallen or fallen in second.targets:
        return [first or second]
    if (fallen in first.targets) if first else (fallen in aims):
        return [replace(first or second, targets=(fallen, *second.targets))]
    return [IfSlain(fallen, True, second), *([IfSlain(fallen, False, first)] if first else [])]


def _last_targets(draft: Draft) -> tuple[str, ...]:
    return next(
        (x.order.targets for x in reversed(list(draft.values())) if isinstance(x.order, o.Strike)), ()
    )


def _declared(strike: o.Strike, blows: Sequence[Blow], fit: Fit) -> o.Strike:
    """Dice and a strike number are most often only a remark. They count if they name a weaker strike."""
    dice, number = (next((int(x.removeprefix(name)) for x in fit.each(name)), None) for name in _BLOW)
    return _as(strike, blows, (x for x in blows if x.fits(dice, number)))


def _carrying(strike: o.Strike, targets: tuple[str, ...], blows: Sequence[Blow]) -> o.Strike:
    """With the weaker strike that the carry needs, and without a carry that no strike allows."""
    able = [x for x in blows if x.fits(strike.dice, strike.needing) and set(targets) <= set(x.carry_to)]
    return replace(_as(strike, blows, able), carry=targets) if able else strike


def _as(strike: o.Strike, blows: Sequence[Blow], wanted: Iterable[Blow]) -> o.Strike:
    blow = next(iter(wanted), None)
    if not blow or blow == blows[0]:
        return strike
    return replace(strike, needing=blow.number, dice=blow.dice if blow.dice < blows[0].dice else None)
