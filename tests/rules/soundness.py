"""What is true of every position that a game can be in."""

from collections import Counter, defaultdict

from adjudicator.rules import CHARACTERS, LANDS
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.maneuvering import can_stand
from adjudicator.rules.markers import COLOUR_OF, MARKERS
from adjudicator.rules.ruleset import STANDARD


def assert_sound(game):
    assert_conserved(game)
    if game.result:
        assert not game.question
        return
    assert not game.seats[game.question.seat].out
    assert_legions_sound(game)
    assert_lands_sound(game)
    if game.battle:
        assert_battle_sound(game)


def assert_conserved(game):
    counted = Counter(name for held in game.contents.values() for name in held)
    counted.update(game.supply)
    counted.update(game.dead)
    assert counted == {name: x.counters for name, x in CHARACTERS.items()} | {"Titan": len(game.seats)}
    assert min(*game.supply.values(), *game.dead.values()) >= 0
    markers = [*game.legions, *(marker for seat in game.seats.values() for marker in seat.markers)]
    colours = {*game.seats, *map(COLOUR_OF.get, markers)}
    assert sorted(markers) == sorted(marker for colour in colours for marker in MARKERS[colour])
    if not game.engagement and not game.result:
        assert all(x == "Titan" or CHARACTERS[x].rank == "creature" for x, n in game.dead.items() if n)


def assert_legions_sound(game):
    assert game.contents.keys() == game.legions.keys()
    emptied = [*game.engaged.legions.values(), game.battle.donor] if game.battle else []
    for marker, legion in game.legions.items():
        held = game.contents[marker]
        assert len(held) == legion.height and list(held) == sorted(held)
        assert 1 <= legion.height <= 7 or held == STANDARD.starting_legion or (not held and marker in emptied)
    for name, seat in game.seats.items():
        legions = game.legions_of(name)
        assert sum(game.contents[x.marker].count("Titan") for x in legions) == seat.has_titan
        assert not (seat.out and legions)
        assert seat.has_titan or seat.out or game.battle or game.variant == "twins"
        assert legions or seat.out or game.engagement or game.question.kind in ("take", "give")


def assert_lands_sound(game):
    lands = defaultdict(list)
    for legion in game.legions.values():
        lands[legion.land].append(legion)
    assert lands.keys() <= LANDS.keys()
    for land, there in lands.items():
        seats = {legion.seat for legion in there}
        if len(seats) > 1:
            attacker, defender = game.engagements()[land]
            assert len(there) == 2 and game.phase in ("move", "engage")
            assert attacker.seat == game.mover and defender.seat not in game.partners(game.mover)
            assert attacker.height <= 7 and defender.height <= 7
        elif len(there) > 1:
            assert seats == {game.mover} and game.phase in ("split", "move")
            assert not any(legion.moved for legion in there)


def assert_battle_sound(game):
    battle = game.battle
    for side in SIDES:
        assert tuple(sorted(x.name for x in battle.of(side))) == game.contents[game.engaged.legions[side]]
    hexes = [piece.hex for piece in battle.pieces if piece.hex]
    assert len(hexes) == len(set(hexes))
    for piece in battle.pieces:
        assert piece.power == STANDARD.power_of(piece.name, game.seats[game.engaged.seats[piece.side]].score)
        assert 0 <= piece.hits <= piece.power - (battle.stage == "maneuver")
        assert not piece.hex or can_stand(battle.land, piece.name, piece.hex)
