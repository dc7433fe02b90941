"""Short games whose review no captain worth the name could get wrong."""

from contextlib import suppress

from adjudicator.fog import Witness
from adjudicator.log import Seeding
from adjudicator.rules import STANDARD, Game, Refusal, commitment
from adjudicator.rules import actions as a
from adjudicator.rules.dice import LoadedDice
from adjudicator.rules.referee.start import begin_from
from adjudicator.rules.setup import Army, Setup, Stack
from tests.archive.games import play
from tests.support.games import Table

MONSTERS = ("Colossus", "Colossus", "Dragon", "Dragon", "Hydra", "Hydra", "Serpent")
SOLDIERS = ("Troll", "Troll", "Ranger", "Ranger", "Lion", "Lion")


def position(red, blue, rules=STANDARD):
    return Setup(5, "Red", (Army("Red", 0, tuple(red)), Army("Blue", 0, tuple(blue))), rules=rules)


def table_at(setup):
    table = Table()
    table.game, table.entries = Game(), []
    table.witnesses = {seat: Witness.of(seat) for seat in table.witnesses}
    table._record(None, begin_from(setup), source="judge", seeding=Seeding(commitment(table.dice.seed)))
    return table


def before_the_ambush(waiting=MONSTERS, shown=MONSTERS, elsewhere=("Centaur", "Centaur"), rules=STANDARD):
    """Red is far ahead. Any roll lets its lone Titan attack Bu02, which holds `waiting`."""
    red = [
        Stack("Rd01", 100, ("Titan",)),
        Stack("Rd02", 300, ("Angel", "Giant", "Giant", "Giant", "Behemoth", "Behemoth")),
        Stack("Rd03", 400, ("Angel", "Unicorn", "Unicorn", "Griffon", "Griffon", "Wyvern")),
        Stack("Rd04", 200, ("Archangel", "Colossus", "Colossus", "Hydra", "Hydra", "Serpent")),
    ]
    blue = [
        Stack("Bu01", 500, ("Titan", "Ogre")),
        Stack("Bu02", 41, waiting, shown),
        Stack("Bu03", 600, elsewhere),
    ]
    return position(red, blue, rules)


def ambush(**changes):
    """Red's Titan walks into Bu02, and the captain plays on."""
    table = table_at(before_the_ambush(**changes))
    for action in (a.Roll("Red"), a.Move("Red", "Rd01", 41), a.EndMoves("Red")):
        table.do(action)
    play(table, until=lambda game: game.mover != "Red")
    if not table.game.result:
        table.do(a.Stop())
    return table


def unguarded():
    """Blue's Titan leaves all its monsters outside the battle."""
    red = [Stack("Rd01", 100, ("Titan", *SOLDIERS))]
    table = table_at(position(red, [Stack("Bu01", 41, ("Titan", *MONSTERS[1:]))]))
    opening = a.Roll("Red"), a.Move("Red", "Rd01", 41), a.EndMoves("Red"), a.Engage("Red", 41)
    for action in (*opening, a.Fight("Blue"), *(a.Abandon("Blue", name) for name in MONSTERS[1:])):
        table.do(action)
    return play(table)


class FavouringDice:
    """In battle one seat rolls only sixes, and the other only ones."""

    def __init__(self, table, seat):
        self.table, self.seat = table, seat

    def roll(self, throw, dice):
        return (6 if self.table.game.question.seat == self.seat else 1,) * dice


def even_battle(lucky):
    """Titan against Titan, with the same soldiers."""
    table = table_at(
        position([Stack("Rd01", 100, ("Titan", *SOLDIERS))], [Stack("Bu01", 41, ("Titan", *SOLDIERS))])
    )
    table.dice = LoadedDice(1)
    for action in (a.Roll("Red"), a.Move("Red", "Rd01", 41), a.EndMoves("Red")):
        table.do(action)
    table.dice = FavouringDice(table, lucky)
    return play(table)


def disorderly(seed, players, variant, length):
    """Random play, with corrections, terms, concessions and resignations at any moment."""
    table = Table(seed, players, variant)
    while not table.game.result and len(table.entries) < length:
        with suppress(Refusal):
            table.do(_oddity(table) if table.random.random() < 0.06 else table.random_action())
    if not table.game.result:
        table.do(a.Stop(draw=bool(seed % 2)))
    return table


def _oddity(table):
    game, pick = table.game, table.random.choice
    marker, seat, name, land = (
        pick(list(x)) for x in (game.legions, game.seats, game.supply, game.rules.lands)
    )
    if table.random.random() < 0.08:
        return pick([a.Resign(seat), a.Eliminate(seat)])
    oddities = [
        a.PlaceLegion(marker, land),
        a.PlaceLegion(marker, pick(list(game.legions.values())).land),
        a.AddCharacter(marker, name),
        a.RemoveCharacter(marker, pick(game.contents[marker] or [name])),
        a.CreateLegion(pick(game.seats[seat].markers or [marker]), land, (name,)),
        a.DisbandLegion(marker),
        a.SetScore(seat, table.random.randrange(3000)),
        a.FixDice((6,)),
    ]
    if game.engagement:
        winner = pick([None, *game.engaged.legions.values()])
        oddities += [a.Concede(seat), a.Propose(seat, winner)] * 3
    if game.battle and game.battle.pieces:
        hex = pick(game.battle.pieces).hex
        oddities += [a.SetHits(hex, 1), a.SlayPiece(hex), a.RemovePiece(hex)]
    return pick(oddities)
