"""A position in which Red is moving, and Blue's plan for it."""

RED = {"Rd01": "300 Titan Angel Ogre Ogre", "Rd02": "104 Lion Lion", "Rd03": "103 Troll Troll"}
"""On a roll of 1, Rd03 can go to Hills 4 or Brush 102, and Rd02 only to Marsh 103."""
BLUE = {"Bu01": "11 Titan Angel Centaur Centaur Ogre Ogre", "Bu02": "5 Gargoyle Gargoyle"}
"""On rolls of 1, 2 and 3, Bu01 goes to 110, 109 and 108, and Bu02 to 106, 105 and 104."""
PLAN = (
    "plan",
    "split Bu01 into Bu03: 2 Centaurs",
    "roll",
    "if roll 1: move Bu03 muster Lion",
    "if roll 3: move Bu01 to 108 muster Troll",
    "if roll 1, 3: done",
    "end",
)


def pass_the_turn(stage, game, roll, moves=("move Rd01 to 13",)):
    stage.face = roll
    game.play("Red", *moves, "muster none", "done")
