"""The game in docs/players.md: its dice, and the mails that lead from each of its scenes to the next."""

GUIDE = {
    "opening": [],
    "first_move": [("Red", "split Rd01 into Rd02: Angel, Centaur, 2 Ogres")],
    "second_turn": [
        ("Red", "move Rd02 to 117 muster Troll\ndone"),
        ("Blue", "split Bu01 into Bu02: Angel, Centaur, 2 Gargoyles"),
        ("Blue", "move Bu02 to 114 muster Cyclops\ndone"),
    ],
    "second_move": [("Red", "roll")],
    "attacked": [("Red", "move Rd02 to 114\ndone")],
    "entering": [("Blue", "Angel A1, Cyclops A2, Centaur A3, Gargoyles B2 C3")],
    "strike_back": [("Red", "Angel C4, Centaur D4, Troll E3, Ogres F2 F4")],
    "maneuver": [("Blue", "strike C3 at C4")],
}


MOVES = {(1, "Red"): 6, (1, "Blue"): 2, (2, "Red"): 5}
STRIKES = {"C4": (2, 4, 5, 2, 2, 4), "D4": (3, 6, 5), "C3": (2, 6, 4, 5)}
"""By the striker's hex, in the battle's first round."""
OTHER = 3
"""The face of every other die."""


class GuideDice:
    def roll(self, throw, dice):
        if throw.purpose == "move" and not throw.attempt:
            return (MOVES.get((throw.turn, throw.seat), OTHER),)
        return (*STRIKES.get(throw.hex if throw.half == 2 else "", ()), *[OTHER] * dice)[:dice]
