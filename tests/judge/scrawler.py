"""A player who writes anything at all."""

import random

from adjudicator.demo.scribe import _order as order_for
from adjudicator.reports.decision.sheets import sheet
from adjudicator.rules import LANDS, pending
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.ruleset import STANDARD

WILD = (
    """
split {legion}: {name} {name}|roll|mulligan|move {legion}|move {legion} to {land}
teleport {legion} to {land}|move {legion} muster best|muster {legion} {name}|muster {legion} best
muster {legion} none|muster none|engage {land}|flee|fight|accept|reject|propose {legion} wins losing {name}
propose {legion} wins|enter {name} at {hex}|move {hex} to {hex}|move {name} to {hex}|abandon {name}|hold
done|done|undo|undo|undo all|summon Angel|summon Angel from {legion} at {hex}|summon none
reinforce {name} at {hex}|reinforce none|strike {hex} at {hex}|strike {name} at {name}
strike {hex} at {hex} or {hex} carry {hex}|carry {name}|carry none|strike {hex} at {hex} needing 6
acquire Angel|acquire none|take 1|give {legion}|strike back:|maneuver:|strikes:
if roll 1, 2, 3: move {legion}|if roll 4, 5, 6: done|if {hex} slain: done
if {name} stands: strike {hex} at {hex}|auto muster|auto muster off|auto strike|auto strike off|auto roll
auto roll off|auto acquire|auto carry off|auto flee all over 2x|auto flee off|auto battle|status
plan;roll;end|plan;if roll 1: move {legion} muster best;end
""".strip()
    .replace("\n", "|")
    .split("|")
)


RARE = ["concede", "propose both die"]


class Scrawler:
    """Fills the blanks of an order with things that are near enough to be right now and then."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def wild(self, state, seat):
        pieces = state.battle.pieces if state.battle else ()
        own = [x.marker for x in state.legions_of(seat)]
        blanks = {
            "{legion}": own * 4 + list(state.legions),
            "{name}": [x.name for x in pieces]
            or [x for m in own for x in state.contents[m]]
            or [*STANDARD.characters],
            "{land}": [x.land for x in state.legions.values()] + self.random.sample(list(LANDS), 3),
            "{hex}": [x.hex for x in pieces if x.hex] * 6 + list(HEXES),
        }
        text = self.random.choice(WILD * 3 + RARE)
        for blank, choices in blanks.items():
            while blank in text:
                text = text.replace(blank, str(self.random.choice(choices)), 1)
        return text.split(";")

    def legal(self, view):
        actions = pending(view).actions
        attacks = [x for x in actions if getattr(x, "side", None)]
        return str(order_for(view, self.random.choice(attacks or actions)))

    def mail(self, state, view):
        lines = []
        if view.question:
            lines = self.random.choice([sheet(view), [self.legal(view)], [self.legal(view)], []])
        for _ in range(self.random.choice([0, 1, 1, 2]) if lines else 1):
            at = self.random.randint(0, len(lines))
            lines = [*lines[:at], "\n".join(self.wild(state, view.seat)), *lines[at:]]
        return ["preview"] * (self.random.random() < 0.1) + lines
