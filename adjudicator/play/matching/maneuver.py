"""The moves that are open to a seat's characters in a battle."""

from collections.abc import Mapping
from dataclasses import replace

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.from_action import piece_move
from adjudicator.play.matching.acts import Act, Draft, DraftLine, Fit, Meanings, Part, part, plain_act, words
from adjudicator.play.matching.moves import ILLEGAL
from adjudicator.play.matching.newcomers import NEWCOMER
from adjudicator.play.matching.search import GROUPS
from adjudicator.rules import Piece, options
from adjudicator.rules.battlelands import HEXES, opposite
from adjudicator.rules.lookahead import joined
from adjudicator.rules.position import Battle


class Maneuver:
    """The seat's characters after a draft. Each goes by the hex where the mail finds it, or by a number."""

    def __init__(self, battle: Battle, draft: Draft) -> None:
        self._draft, self._is_open = draft, battle.stage == "maneuver"
        self._joining = next((x.order for x in draft.values() if isinstance(x.order, o.Newcomer)), None)
        if self._is_open and self._joining and self._joining.character:
            battle, _ = joined(battle, self._joining.character)
        own = enumerate(battle.of(battle.active))
        self._battle, self._own = battle, {x.hex or (NEWCOMER if x.newcomer else str(n)): x for n, x in own}
        self._places = {x.who: x.place for x in draft.values() if x.kind == "step" and x.place}
        self.placed = {who: replace(x, hex=self._places.get(who, x.hex)) for who, x in self._own.items()}
        self._foes = battle.of(opposite(battle.active))
        self.after = replace(battle, pieces=(*self._foes, *self.placed.values()))
        # The others may make way, so only those that have already moved count as obstacles.
        fixed = (*self._foes, *(x for x in self._own.values() if x.moved))
        self.reach = {
            who: options.reach(replace(battle, pieces=(*fixed, x)), x) if self._is_open else []
            for who, x in self._own.items()
        }

    def acts(self) -> list[Act]:
        if not self._is_open:
            return []
        who, both = pieces_named(self._own, self.placed), {"who": 9.0, "verb": 9.0}
        # A character that has yet to enter can "wait at D1" only by going there.
        is_entering = not any(x.hex for x in self._own.values())
        stepping = {"who": who, "where": words(*HEXES), "verb": words("move", *["stay"] * is_entering)}
        staying = {"who": who, "verb": words("stay", "no move")}
        return [
            Act(stepping, self._step, {"who": 1.5, "where": 9}, kind="step"),
            Act(staying, self._stay, both | {"who": 1}, kind="step", together=True, denying=True),
            Act(
                {"who": who, "verb": words("abandon", "stay")},
                self._abandon,
                both,
                1.4,
                "step",
                together=True,
            ),
            Act({"who": who, "partner": who, "verb": words("swap")}, self._swap, both | {"partner": 9}),
            plain_act("hold", o.Hold(), "no move", "stay", worth=0.7),
        ]

    def line(self, who: str, hex: str) -> DraftLine:
        piece = self._own[who]
        return DraftLine("step", who, piece_move(piece, hex), hex, ("move", piece.name))

    def _step(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        (hex,), piece = fit.each("where"), self._own[who]
        # A hex that a friend still holds is more likely that friend's name.
        is_held = hex in self._own and hex not in self._places
        worth = likeness(piece, fit) - is_held * (0.8 if "to" in fit.of("where")[0].leads else 2)
        is_subject = [x for x, _ in fit.said[-2:]] == ["where", "verb"] and not fit.said[-1][1].pause
        worth -= 1.5 * (is_subject and hex in self._own and bool(fit.of("where")[0].pause))  # "Only E2 moves"
        if hex in self.reach[who]:
            yield worth, [self.line(who, hex)]
        elif "who" in fit.values and hex != piece.hex and not any(x.hex == hex for x in self._foes):
            yield worth + ILLEGAL, [self.line(who, hex)]

    def _stay(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        piece = self._own[who]
        if piece.hex and not piece.moved and ("who" in fit.values or ("step", who) not in draft):
            yield 0, [DraftLine("step", who, o.Stay(piece.hex))]

    def _abandon(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        # "Keep the Angel back" does not give it up, as "The Angel stays outside" does.
        if not self._own[who].hex and "who" in fit.values and "abandon" in fit.each("verb"):
            yield 0, [DraftLine("step", who, o.Abandon((self._own[who].name,)))]

    def _swap(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        for other in fit.each("partner") if "who" in fit.values else ():
            here, there = self.placed[who].hex, self.placed[other].hex
            if there in self.reach[who] and here in self.reach[other] and who != other:
                yield 0, [self.line(who, there), self.line(other, here)]

    def orders(self) -> list[Order]:
        """Without those that stay."""
        lines = [x for x in self._draft.values() if x.kind == "step" and not isinstance(x.order, o.Stay)]
        if not self._joining:
            return _together([x.order for x in lines])
        if not self._joining.character:
            return [self._joining, *(x.order for x in lines if x.who != NEWCOMER)]
        open_to = options.reach(self._battle, self._own[NEWCOMER]) if NEWCOMER in self._own else []
        at = self._places.get(NEWCOMER) or (open_to[0] if len(open_to) == 1 else None)
        return [replace(self._joining, at=at), *(x.order for x in lines if x.who != NEWCOMER)]


def _together(orders: list[Order]) -> list[Order]:
    """Characters of one kind enter in one line."""
    hexes: dict[str, list[str]] = {}
    for order in orders:
        if isinstance(order, o.Enter):
            hexes.setdefault(order.character, []).extend(order.hexes)
    merged = (
        replace(x, hexes=tuple(sorted(hexes[x.character]))) if isinstance(x, o.Enter) else x for x in orders
    )
    return list(dict.fromkeys(merged))


def pieces_named(*positions: Mapping[str, Piece]) -> Part:
    return part(
        {who: [*(x[who].hex for x in positions), piece.name, *GROUPS] for who, piece in positions[0].items()}
    )


def likeness(piece: Piece, fit: Fit, name: str = "who") -> float:
    """What it costs to take "the wounded Ogre" or "the dead Ogre" for one that is not."""
    leads = {lead for x in fit.of(name) for lead in x.leads}
    return -0.9 * (("hurt" in leads and not piece.hits) or ("dead" in leads and not piece.slain))
