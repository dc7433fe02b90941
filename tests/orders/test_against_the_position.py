"""Lines as players type them, read against the positions of the game in the players' guide."""

import random

import pytest

from adjudicator.orders.from_action import order_for
from adjudicator.orders.grammar.play import GRAMMAR
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.rules import pending
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.ruleset import STANDARD
from tests.play.rig import guide_at, read

# " | " is a line break. After "=>" come the standard orders, or "?" and a part of the judge's question.
CASES = {
    "opening": """\
Rd01: Titan, Centaur, 2 Gargs | Rd02: Angel, Cen, Ogre, Ogre => split Rd01 into Rd02: Angel Centaur Ogre Ogre
Split Cross: keep Titan, 2 Gargoyles and a Centaur => split Rd01: Angel Centaur Ogre Ogre
Split off the Angel with a Centaur and the Ogres => split Rd01: Angel Centaur Ogre Ogre
Angel, Centaur, 2 Ogres -> Eagle => split Rd01 into Rd02: Angel Centaur Ogre Ogre
Titan, Centaur, 2 Gargoyles / Angel, Centaur, 2 Ogres => split Rd01: Angel Centaur Ogre Ogre
Rd01: Titan, Centaur, 2 Gargoyles => ? Say what leaves
split off Angel, Troll, 2 Ogres => ? Rd01 holds
split Rd01: Titan Ogre Ogre Centaur / Angel Ogre Ogre Centaur => ? Rd01 holds
""",
    "first_move": """\
I'll take a mulligan => mulligan
Rd02 (Eagle): Tower 400 to Marsh 117, recruits Troll w/ 2 Ogres => move Rd02 to 117 muster Troll with Ogre
1) Rd01 - W25 - Cen => move Rd01 to 25 muster Centaur
legion 2 to 117, +1 Troll => move Rd02 to 117 muster Troll
The Angel legion walks to the marsh, where it takes a Troll => move Rd02 to 117 muster Troll
Moves: | Rd02 to 117 | Musters: | Troll in Rd02 => move Rd02 to 117; muster Rd02 Troll
Rd01 to 25 | Rd02 to 117 | muster Centaur => move Rd01 to 25; move Rd02 to 117; muster Rd01 Centaur
Rd01 to 25 | Rd02 to 29 | no muster => move Rd01 to 25; move Rd02 to 29; muster Rd02 none
move both best => move Rd01 to 25 muster Centaur; move Rd02 to 117 muster Troll
Rd01 best | Rd02 to 117 | Rd02 best => move Rd01 to 25 muster Centaur; move Rd02 to 117; muster Rd02 best
Titan to T100 revealing Titan, Warlock => teleport Rd01 to 100 showing Titan muster Warlock
Rd02 to 117, everything else stays => move Rd02 to 117; done
all others stay | Rd02 to 117 => move Rd02 to 117
move to 117 => ? `move Rd01 to 117`, `move Rd02 to 117`
Centaur stack to 25 => ? `move Rd01 to 25`, `move Rd02 to 25`
Rd01 (Eagle) to 25 => ? Rd01 is the Cross
Rd02 to Desert 117 => ? Land 117 is Marsh
Turn 2: | Rd02 to 117 => ? This is turn 1
Rolled 4 | Rd02 to 117 => ? The roll is 6
""",
    "second_move": """\
Rd02 attacks Blue in the jungle => move Rd02 to 114
attack Blue's Bu02 in Jungle 114 with Eagle => move Rd02 to 114
attack 114, from the right => move Rd02 to 114 side right
Rd01 to B24 (Cyc) | Rd02 won't move. That's it, thanks => move Rd01 to 24 muster Cyclops; hold Rd02; done
move Titan and muster a Cyclops => move Rd01 to 24 muster Cyclops
if odd: Rd01 to 24 | else: Rd01 to 20 => if roll 1, 3, 5: move Rd01 to 24; if roll 2, 4, 6: move Rd01 to 20
Rd01 to 24 muster => ? Gargoyle, Cyclops
Rd01 attacks 24 => ? No move fits
Rd01 to 24 via 42 => ? No move fits
Rd01 to the tundra => ? Brush 24, Swamp 28, Desert 118
attack Bu02 in 22 => ? No other seat's legion
move Rd01 to 24 or 28 => ? "or 28"
Rd02 to 22 next turn => ? cannot read
Next turn: | Rd02 to 22 => ? cannot read
I will not | move Rd02 to 22 => ? cannot read
maybe Rd02 to 22 => ? cannot read
Rd02 to 22? => ? cannot read
Eagle could reach the marsh => ? cannot read
Rd01 to 24 | Or | Rd02 to 22 => ? cannot read
""",
    "attacked": """\
We stand and fight! => fight
I concede the battle. Good game! => concede
propose I win losing a Centaur => propose Bu02 wins losing Centaur
A1: Angel => enter Angel at A1
Gargoyles in at B2 and C3, Angel comes on at A1 => enter Gargoyle at B2 C3; enter Angel at A1
Gargoyle #1 @ B2, the other Gargoyle to C3 => enter Gargoyle at B2; enter Gargoyle at C3
Gargoyle x2 B2 C3 | leave the Centaur out => enter Gargoyle at B2 C3; abandon Centaur
Red concedes => ? Your legion in this engagement is Bu02
Troll to A1 => ? Troll
""",
    "strike_back": """\
strike back at the Centaur => strike C3 at D4
Gar(C3) vs Cen(D4) => strike C3 at D4
Gargoyle to C3 | Gargoyle hits Angel | Gargoyle x D4 => strike C3 at C4; move B2 to C3; strike C3 at D4
Gargoyle strikes => ? `strike C3 at C4`, `strike C3 at D4`
Angel C3 hits D4 => ? The character on C3 is the Gargoyle
if Troll D4 stands: C3 x D4 => ? No Troll stands on D4
""",
    "maneuver": """\
Gar flies to C3 and hits Cen | A1-B3xC4 => move B2 to C3; move A1 to B3; strike C3 at D4; strike B3 at C4
B2 to C3, A1 to B3 | both attack the Angel => move B2 to C3; move A1 to B3; strike B3 at C4; strike C3 at C4
A1-B3 | all strike => move A1 to B3; strike B3 at C4
Cyclops stays | nobody moves => hold A2; hold
B2-C3 | A1-B3 | hit C4 => ? `strike B3 at C4`, `strike C3 at C4`
B2-C3 | A1-B3 | C3 x D4 | Angel x Troll C4 => ? The character on C4 is the Angel
""",
}


@pytest.mark.parametrize(
    ("scene", "typed", "meant"),
    [(scene, *row.split(" => ")) for scene, rows in CASES.items() for row in rows.splitlines()],
)
def test_a_line_runs_if_one_legal_action_fits(scene, typed, meant):
    orders, faults = read(guide_at(scene).now, typed)
    if meant.startswith("? "):
        assert meant[2:] in faults[0]
    else:
        assert ("; ".join(orders), faults) == (meant, [])


def as_reports_name(word, state):
    battle = state.game.battle
    if legion := state.game.legions.get(word):
        return f"{word} ({PICTURES[legion.marker]})"
    if word.isdigit():
        return str(STANDARD.lands[int(word)])
    return f"{piece.name} {word}" if battle and (piece := battle.at(word)) else word


@pytest.mark.parametrize("scene", ["first_move", "second_move", "strike_back", "maneuver"])
def test_every_legal_action_reads_back_with_the_names_that_reports_print(scene):
    state = guide_at(scene).now
    actions = list(pending(state.view(state.game.question.seat)).actions)
    for action in random.Random(1).sample(actions, min(len(actions), 15)):
        order = str(order_for(action))
        named, _, details = order.partition(" needing")
        typed = " ".join(as_reports_name(word, state) for word in named.split()) + _ + details
        assert read(state, typed) == ([order], []), typed


NAMES = "Rd01 Eagle Bu02 24 22 114 marsh Titan Angel Gargoyles Troll C3 C4 D4 B2 B3 2 5 , : - > ; + ( ?"
HEDGES = ["maybe {}", "don't {}", "{}?", "should I {}", "{} next turn", "I might {}", "never {}", "not {}"]


def jumbles(seed, count):
    rng, words = random.Random(seed), sorted(GRAMMAR.words)
    for _ in range(count):
        yield " ".join(
            rng.choice(rng.choice([words, *[NAMES.split()] * 2])) for _ in range(rng.randint(2, 5))
        )


@pytest.mark.parametrize("count", [60, pytest.param(6000, marks=pytest.mark.long)])
@pytest.mark.parametrize("scene", CASES)
def test_no_jumble_crashes_and_what_runs_reads_back_as_itself(scene, count):
    for text in jumbles(scene, count):
        orders, faults = read(guide_at(scene).now, text)
        if orders and not faults and not any(order.startswith("if ") for order in orders):
            assert read(guide_at(scene).now, " | ".join(orders)) == (orders, []), text


@pytest.mark.parametrize("scene", CASES)
def test_no_line_that_hedges_is_wholly_read(scene):
    seat = guide_at(scene).now.game.question.seat
    writer = Writer.of(seat, guide_at(scene).now.view(seat))
    lines = [row.split(" => ")[0] for row in CASES[scene].splitlines() if " | " not in row and "#" not in row]
    for hedged in (hedge.format(line) for line in lines for hedge in HEDGES):
        parsed = parse([hedged], writer=writer)
        assert parsed.doubts, hedged


GREETINGS = ["Hi all,", "Dear Judge", "Thanks!", "Best,", "Cheers, Ann", "Good luck everyone", "All the best"]
FIRST = ["Rose", "Angel", "John", "Don", "Dana", "Rolf", "Mark", "Will", "Red", "Max", "Pia", "Tor", "Cross"]
LAST = ["Marsh", "Hill", "Woods", "Tarrow", "Cross", "Towers", "Lyon", "Green", "Holt", "Rolls", "Eagle"]
JOBS = ["Muster Point Warden", "Move Coordinator", "Strike Committee", "Eagle Street 24", "Tower 42, Floor 3"]


@pytest.mark.parametrize("scene", ["first_move", "maneuver"])
def test_greetings_are_courtesies_and_signatures_are_no_orders(scene):
    rng, seat = random.Random(scene), guide_at(scene).now.game.question.seat
    writer = Writer.of(seat, guide_at(scene).now.view(seat))
    for name in (f"{first} {last}" for first in FIRST for last in LAST):
        lines = [rng.choice(GREETINGS), "undo", rng.choice(GREETINGS), "done", name, rng.choice(JOBS)]
        parsed = parse(lines, writer=writer)
        assert [str(line.order) for line in parsed.orders] == ["undo", "done"], lines
        assert parsed.passed_over[:2] == [lines[0], lines[2]]
