"""The strike-backs, moves, strikes and carries that are open to a seat."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.ahead import IfSlain
from adjudicator.play.matching.acts import (
    Act,
    Draft,
    Fit,
    Line,
    Meanings,
    Part,
    part,
    plain_act,
    values_of,
    words,
)
from adjudicator.play.matching.moves import ILLEGAL
from adjudicator.play.matching.newcomers import NEWCOMER, joiner
from adjudicator.play.matching.search import GROUPS
from adjudicator.rules import Blow, Piece, Position, options
from adjudicator.rules.battlelands import HEXES, opposite
from adjudicator.rules.lookahead import joined, next_maneuver
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.position import Battle

_BLOW = {
    "dice": words(*(f"dice{n}" for n in range(1, 25))),
    "needing": words(*(f"needing{n}" for n in range(1, 7))),
}
Aims = dict[str, dict[str, list[Blow]]]


class Fighting:
    """A character goes by the hex on which the mail finds it, or by a number while it is outside."""

    def __init__(self, view: Position, seat: str) -> None:
        battle, side = options.coming_battle(view), view.engaged.side_of(seat)
        self._seat, self._side, self._carrying = seat, side, bool(battle.spare_hits)
        self._backs = options.strikes(battle) if battle.stage == "strike_back" else {}
        self._now, self._next = battle, next_maneuver(battle) if battle.stage == "strike_back" else battle
        self.owes_strike_backs = bool(self._backs)
        self.may_move = bool(self._next and self._next.stage == "maneuver")
        enemy = view.engaged.opponent(seat)
        foes = [x for x in battle.of(opposite(side)) if x.hex and not x.slain]
        self._targets = part({x.hex: (x.hex, x.name, enemy) for x in foes})
        self._known: dict[object, list[Act]] = {}
        carrying = {"carried": self._targets, "verb": words("carry", "no carry"), "none": words("none")}
        self._always = [
            Act(carrying, self._carry, {"verb": 0.3 if self._carrying else 9}, 0.8),
            plain_act("end", o.Done(), "done", "no attack"),
        ]
        if self._backs:
            owing = {x.hex: x for x in battle.of(side) if x.hex in self._backs}
            self._always.append(self._striking("back", owing, self._backs, {}))

    def acts(self, draft: Draft) -> list[Act]:
        key = frozenset(x for x in draft.values() if x.kind in ("step", NEWCOMER))
        if key not in self._known:
            self._known[key] = [*self._always, *self._after(draft)]
        return self._known[key]

    def _pieces(self, draft: Draft) -> tuple[Battle, dict[str, Piece]]:
        """The battle of the seat's own half-round, with any newcomer, and the seat's characters in it."""
        battle, line = self._next, draft.get((NEWCOMER, NEWCOMER))
        assert battle
        if line and self.may_move and (name := joiner(line.order)):
            battle, _ = joined(battle, name)
        own = enumerate(battle.of(self._side))
        return battle, {x.hex or (NEWCOMER if x.newcomer else str(n)): x for n, x in own}

    def _after(self, draft: Draft) -> list[Act]:
        if not self._next:
            return []
        battle, own = self._pieces(draft)
        places = {x.who: x.place for x in draft.values() if x.kind == "step" and x.place}
        placed = {who: replace(x, hex=places.get(who, x.hex)) for who, x in own.items()}
        foes = battle.of(opposite(self._side))
        reach = {
            who: options.reach(
                replace(battle, pieces=(*foes, *(x for x in own.values() if x.moved), piece)), piece
            )
            for who, piece in own.items()
            if self.may_move
        }
        aims = options.strikes(replace(battle, pieces=(*foes, *placed.values())))
        ceasing = {"who": _named(placed), "verb": words("no attack")}
        acts = [
            self._striking("strike", placed, aims, reach),
            Act(ceasing, _cease, {"who": 9, "verb": 9}, kind="strike", together=True, denying=True),
        ]
        if self.may_move:
            who = _named(own, placed)

            def step(draft: Draft, who: str, fit: Fit) -> Meanings:
                (hex,) = fit.each("where")
                legal = hex in reach[who]
                if legal or (
                    "who" in fit.values and hex != own[who].hex and not any(x.hex == hex for x in foes)
                ):
                    held = hex in own and hex != who and hex not in places
                    yield (
                        _likeness(own[who], fit) - 0.8 * held + ILLEGAL * (not legal),
                        [_step(who, own[who], hex)],
                    )

            def stay(draft: Draft, who: str, fit: Fit) -> Meanings:
                if (
                    own[who].hex
                    and not own[who].moved
                    and ("who" in fit.values or ("step", who) not in draft)
                ):
                    yield 0, [Line("step", who, o.Stay(own[who].hex))]

            def abandon(draft: Draft, who: str, fit: Fit) -> Meanings:
                if not own[who].hex:
                    yield 0, [Line("step", who, o.Abandon((own[who].name,)))]

            def swap(draft: Draft, who: str, fit: Fit) -> Meanings:
                for other in fit.each("partner") if "who" in fit.values else ():
                    hexes = placed[who].hex, placed[other].hex
                    if hexes[1] in reach[who] and hexes[0] in reach[other] and who != other:
                        yield 0, [_step(who, own[who], hexes[1]), _step(other, own[other], hexes[0])]

            acts += [
                Act(
                    {"who": who, "partner": who, "verb": words("swap")},
                    swap,
                    {"who": 9, "partner": 9, "verb": 9},
                ),
                Act(
                    {"who": who, "where": words(*HEXES), "verb": words("move")},
                    step,
                    {"who": 1.5, "where": 9},
                    kind="step",
                ),
                Act(
                    {"who": who, "verb": words("stay", "no move")},
                    stay,
                    {"who": 1, "verb": 9},
                    kind="step",
                    together=True,
                    denying=True,
                ),
                Act(
                    {"who": who, "verb": words("abandon", "stay")},
                    abandon,
                    {"who": 9, "verb": 9},
                    1.4,
                    kind="step",
                    together=True,
                ),
                plain_act("hold", o.Hold(), "no move", "stay", worth=0.7),
            ]
        return acts

    def _striking(self, kind: str, own: dict[str, Piece], aims: Aims, reach: dict[str, list[str]]) -> Act:
        def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
            piece, mine = own[who], aims.get(own[who].hex, {})
            worth = _likeness(piece, fit) - self._misplaced(kind, draft, who, fit)
            steps = [
                _step(who, piece, x)
                for x in fit.each("from")
                if x in reach.get(who, ()) and ("step", who) not in draft
            ]
            if not steps and fit.each("from") not in ([], [piece.hex]):
                return
            named = fit.each("target")
            worth -= bool(named) and all(x.names.issubset(COLOURS) for x in fit.of("target"))
            targets = [x for x in mine if x in named or not named] if not steps else []
            if not named and ("who" not in fit.values or (kind, who) in draft):
                return
            if not targets and "who" in fit.values:  # it may yet move there
                targets, worth = named, worth + (0 if steps else ILLEGAL)
            alternative = fit.has("fallback") or (
                any("else" in x.leads for _, x in fit.said) and (kind, who) in draft
            )
            for target in targets:
                order = _declared(o.Strike(who, (target,)), mine.get(target, []), fit)
                fallen = sorted(
                    x
                    for said in fit.of("target")
                    for x in values_of(replace(said, names=said.fallen), self._targets)
                )
                line = (
                    Line(f"{kind} else", who, IfSlain("".join(fallen[:1]), True, order))
                    if alternative
                    else Line(kind, who, order, also=("attack", piece.name))
                )
                hurt = _likeness(self._now.on(target), fit, "target")
                unsaid = (
                    0
                    if named
                    else 0.2
                    if target in _last_targets(draft)
                    else 0.8
                    if mine.keys() - {target}
                    else 0.4
                )
                yield worth + hurt + 1.2 * alternative - unsaid, [*steps, line]

        verbs = words("attack", *["back"] * (kind == "back"))
        parts = {
            "who": _named(own, own),
            "target": self._targets,
            "from": words(*HEXES),
            "verb": verbs,
            **_BLOW,
        }
        return Act(parts, meanings, {"who": 0.6, "verb": 0.6}, kind=kind, together=True)

    def _misplaced(self, kind: str, draft: Draft, who: str, fit: Fit) -> float:
        """What it costs to take a strike as a strike-back, or as one that follows the maneuver."""
        maneuvered = any(x.kind in ("step", "hold", "strike") for x in draft.values())
        if kind == "back":
            return 0.8 * (maneuvered and not fit.has("back"))
        if who in self._backs and ("back", who) not in draft:
            return 1.2
        return 0.7 * bool(self._backs and not maneuvered)

    def _carry(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        last = next((x for x in reversed(list(draft.values())) if x.kind in ("strike", "back")), None)
        slot = (f"{last.kind} carry", last.who) if last else ("carry", "")
        struck = _last_targets(draft)
        possible = [
            x for x in self._targets_in(fit) if x not in struck and (last or x in options.carries(self._now))
        ]
        if "no carry" in fit.each("verb") or "none" in fit.values:
            yield 0, [Line(*slot, o.Carry(()))]
        elif len(fit.of("carried")) == 1:
            yield from ((0, [Line(*slot, o.Carry((x,)))]) for x in possible)
        elif possible and (last or self._carrying):
            yield 0, [Line(*slot, o.Carry(tuple(possible)))]

    def _targets_in(self, fit: Fit) -> list[str]:
        """In the order of writing. In "the Ogre on C3" the name adds none to the hex."""
        named = [values_of(x, self._targets) for x in fit.of("carried")]
        exact = [x for x in named if not any(other < x for other in named)]
        return list(dict.fromkeys(hex for values in exact for hex in sorted(values)))

    def orders(self, draft: Draft) -> list[Order]:
        """Without a `done`."""
        backs = self._strikes(draft, "back", {x: x for x in self._backs}, self._backs)
        first = [x.order for x in draft.values() if x.kind == "carry"]
        if not self._next:
            return [*first, *backs]
        battle, own = self._pieces(draft)
        lines = [x for x in draft.values() if x.kind == "step"]
        places = {who: x.hex for who, x in own.items()} | {x.who: x.place for x in lines if x.place}
        placed = (replace(x, hex=places[who]) for who, x in own.items())
        aims = options.strikes(replace(battle, pieces=(*battle.of(opposite(self._side)), *placed)))
        strikes = self._strikes(draft, "strike", places, aims)
        steps = [
            x.order
            for x in lines
            if not isinstance(x.order, o.Stay) and (x.who != NEWCOMER or (NEWCOMER, NEWCOMER) not in draft)
        ]
        if newcomer := draft.get((NEWCOMER, NEWCOMER)):
            assert isinstance(newcomer.order, o.Summon | o.Reinforce)
            open_to = options.reach(battle, own[NEWCOMER]) if NEWCOMER in own else []
            at = places.get(NEWCOMER) or newcomer.order.at or (open_to[0] if len(open_to) == 1 else None)
            steps.insert(0, replace(newcomer.order, at=at))
        if (lines or ("hold", "") in draft) and not (strikes or steps):
            steps.append(o.Hold())
        if self._backs and (steps or strikes):
            parts: list[list[Order]] = [
                [o.Heading("strike back"), *backs],
                [o.Heading("maneuver"), *steps],
                [o.Heading("strikes"), *strikes],
            ]
            return [*first, *(x for each in parts if each[1:] for x in each)]
        return [*first, *backs, *steps, *strikes]

    def _strikes(self, draft: Draft, kind: str, places: dict[str, str], aims: Aims) -> list[Order]:
        found: list[Order] = []
        previous = ""
        for who in dict.fromkeys(x.who for x in draft.values() if x.kind in (kind, f"{kind} else")):
            strike, other, carry = (
                getattr(draft.get((kind + x, who)), "order", None) for x in ("", " else", " carry")
            )
            hex = places.get(who) or who
            if isinstance(strike, o.Strike):
                strike = replace(strike, striker=hex)
                if isinstance(carry, o.Carry):
                    strike = _carrying(strike, carry.targets, aims.get(hex, {}).get(strike.targets[0], []))
            if isinstance(other, IfSlain) and isinstance(other.order, o.Strike):
                first = strike if isinstance(strike, o.Strike) else None
                fallen = other.target or (first.targets[0] if first else previous)
                found += _either(first, fallen, replace(other.order, striker=hex), aims.get(hex, {}))
            elif isinstance(strike, o.Strike):
                found.append(strike)
                previous = strike.targets[0]
        return found


def _either(first: o.Strike | None, fallen: str, second: o.Strike, aims: Iterable[str]) -> list[Order]:
    """One striker's orders: `second` if the enemy on `fallen` has been slain, and otherwise `first`."""
    if not fallen or fallen in second.targets:
        return [first or second]
    if (fallen in first.targets) if first else (fallen in aims):
        return [replace(first or second, targets=(fallen, *second.targets))]
    return [IfSlain(fallen, True, second), *([IfSlain(fallen, False, first)] if first else [])]


def _cease(draft: Draft, who: str, fit: Fit) -> Meanings:
    if "who" in fit.values:
        yield 0, [Line("strike", who, o.Stay(who)), Line("end", "", o.Done())]


def _last_targets(draft: Draft) -> tuple[str, ...]:
    return next(
        (x.order.targets for x in reversed(list(draft.values())) if isinstance(x.order, o.Strike)), ()
    )


def _named(*positions: dict[str, Piece]) -> Part:
    return part(
        {who: [*(x[who].hex for x in positions), piece.name, *GROUPS] for who, piece in positions[0].items()}
    )


def _step(who: str, piece: Piece, hex: str) -> Line:
    order = o.BattleMove(piece.hex, hex) if piece.hex else o.Enter(piece.name, (hex,))
    return Line("step", who, order, hex, ("move", piece.name))


def _likeness(piece: Piece, fit: Fit, name: str = "who") -> float:
    """What it costs to take "the wounded Ogre" or "the dead Ogre" for one that is not."""
    leads = {lead for x in fit.of(name) for lead in x.leads}
    return -0.9 * (("hurt" in leads and not piece.hits) or ("dead" in leads and not piece.slain))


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
