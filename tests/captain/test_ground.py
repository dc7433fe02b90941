"""The search's tables say what the rules do."""

import random

import pytest

from adjudicator.captain import ground
from adjudicator.captain.ground import INDEX, ROW
from adjudicator.rules import BATTLELANDS, CHARACTERS, Piece, reach, targets
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.maneuvering import can_stand


@pytest.mark.parametrize("terrain", BATTLELANDS)
def test_reach_strikes_and_shots_agree_with_the_rules(terrain):
    land, chance = BATTLELANDS[terrain], random.Random(terrain)
    for name in list(CHARACTERS) * 3:
        enemy, entry = chance.choice(list(CHARACTERS)), chance.choice(["bottom", "left", "right"])
        here, there, *others = chance.sample([x for x in HEXES if can_stand(land, name, x)], 7)
        friends = [Piece("attacker", "Ogre", 6, hex) for hex in others]
        piece = Piece("attacker", name, CHARACTERS[name].power, here)
        movement = ground.movement(land, name, entry, "attacker")
        for mover in (piece, Piece("attacker", name, 1)):
            by_rule = reach(land, entry, [*friends, mover], mover)
            occupied = ground.mask_of([*others, mover.hex])
            assert movement.reach(INDEX[mover.hex], occupied) == ground.mask_of(by_rule)
        blow = targets(land, [piece, Piece("defender", enemy, 5, there)], piece, True).get(there)
        struck = ground.strikes(land, name, piece.power, enemy)[ROW * INDEX[here] + INDEX[there]]
        shot = CHARACTERS[name].rangestrikes and ground.shot(land, name, INDEX[here], enemy, INDEX[there])[0]
        assert struck + shot == (ground.sixths(blow) if blow else 0)
