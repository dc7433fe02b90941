"""The rules of Titan: pure, with no I/O, no clock and no randomness of its own.

>>> dice = SeededDice(bytes(32))
>>> game = replay(begin(["Red", "Blue"], dice), Game())
>>> decision = pending(game)
>>> decision.kind
'split'
>>> game = replay(decide(game, decision.actions[0], dice), game)
>>> [legion.height for legion in game.legions_of(decision.seat)]
[4, 4]
"""

from adjudicator.rules import actions, events
from adjudicator.rules.decisions import Decision, forced, pending
from adjudicator.rules.dice import Dice, SeededDice, Throw, commitment
from adjudicator.rules.maneuvering import reach
from adjudicator.rules.movement import ordinary_moves, titan_teleports, tower_teleports
from adjudicator.rules.mustering import recruits
from adjudicator.rules.pieces import Piece
from adjudicator.rules.position import Position
from adjudicator.rules.referee import REVISION, Game, begin, decide, evolve, replay
from adjudicator.rules.refusal import Refusal
from adjudicator.rules.ruleset import STANDARD, RuleSet
from adjudicator.rules.striking import Blow, blows, targets

# For the library's users. Inside the package, tables come from the rule set of the game at hand.
LANDS, BATTLELANDS, CHARACTERS = STANDARD.lands, STANDARD.battlelands, STANDARD.characters

__all__ = [
    "BATTLELANDS",
    "CHARACTERS",
    "LANDS",
    "REVISION",
    "STANDARD",
    "Blow",
    "Decision",
    "Dice",
    "Game",
    "Piece",
    "Position",
    "Refusal",
    "RuleSet",
    "SeededDice",
    "Throw",
    "actions",
    "begin",
    "blows",
    "commitment",
    "decide",
    "events",
    "evolve",
    "forced",
    "ordinary_moves",
    "pending",
    "reach",
    "recruits",
    "replay",
    "targets",
    "titan_teleports",
    "tower_teleports",
]
