from typing import get_args

import pytest

import adjudicator.rules.events as e
from adjudicator.fog import NumberedEvent
from adjudicator.log import Ruling, Source
from adjudicator.reports.telling import chapters, sentence
from adjudicator.rules.position import Result, Seat, Terms
from adjudicator.rules.ruleset import STANDARD
from tests.play.rig import guide_at
from tests.reports.scenes import long_game, report_for

BOOKKEEPING = {
    e.Asked,
    e.Answered,
    e.ContentsSet,
    e.MovesEnded,
    e.MustersBegan,
    e.Offered,
    e.StrikesBegan,
    e.StrikesEnded,
    e.SpoilsDue,
    e.EngagementClosed,
}
RED = ("Red",)
SAID = [
    (e.Carried("Red", "Ogre", "F3", 2, False), "You carried 2 hits to the Ogre at F3."),
    (e.Summoned("Blue", "Bu03", "Angel", "Bu01", 6), "Bu03 summoned an Angel from Bu01."),
    (e.Scored("Blue", 42, 42, False), "Blue scored 42 points, making 42."),
    (e.Disbanded("Red", "Rd03"), "Your legion Rd03 left the board."),
    (
        e.Reinforced("Blue", "Bu01", "Ranger", ("Ranger",), 4),
        "Bu01 was reinforced by a Ranger, showing Ranger.",
    ),
    (e.Acquired("Green", "Gr02", "Angel", "Angel"), "Gr02 acquired an Angel."),
    (e.Returned(("Angel",) * 3), "Back to the supply: 3 Angels."),
    (e.Rolled("Red", 4), "You rolled 4."),
    (e.Rolled("Blue", 2, True, True), "Blue took a mulligan and rolled 2, as fixed by the GM."),
    (
        e.Moved("Blue", "Bu01", 100, 42, None, "tower", "Angel"),
        "Bu01 teleported from Tower 100 to Swamp 42, showing Angel.",
    ),
    (
        e.Struck("Blue", "Ogre", "C3", "Lion", "D4", False, False, 5, (6, 1, 5), 2, True),
        "Blue's Ogre at C3 struck the Lion at D4, needing 5, and rolled 6 1 5: 2 hits, slain.",
    ),
    (e.Drifted("Red", "Ogre", "C3", True), "Your Ogre at C3 took a hit from the drift and was slain."),
    (
        e.Proposed(RED, Terms("Blue", "Bu01", ("Ogre",) * 2)),
        "Blue proposed terms: Bu01 wins, losing 2 Ogres.",
    ),
    (e.Rejected(RED, "Red"), "You did not take the terms."),
    (e.Conceding("Blue"), "Blue conceded, with effect from the end of the strike phase."),
    (e.Rejoined("Red", "Rd03", "Rd01"), "Rd03 rejoined Rd01, since neither moved."),
    (e.MusterDeclined(RED, "Rd01"), "Rd01 did not muster."),
    (e.Declined(RED, "summon"), "You did not summon."),
    (e.SentBack("Red", "Rd01", "Angel", "Rd02"), "The Angel did not enter, and went back to Rd02."),
    (e.Resolved(42, "flight", "Red", "Rd01"), "You won in Swamp 42: the defender fled."),
    (e.Resigning(RED, "Red"), "You resigned."),
    (e.Vacated("Blue"), "Blue's player has left the game, and the captain plays on."),
    (e.Reinstated(RED, "Red"), "Your seat has a new player, so its resignation no longer counts."),
    (e.Eliminated("Blue", "Red"), "Blue was eliminated, and you got its markers."),
    (e.TakeNamed("Blue", 1), "Blue asked the partner for 1 legion."),
    (e.HandedOver("Red", "Rd03", "Blue", "Bu01"), "You gave Rd03 to Blue. It is now Bu01."),
    (e.GameEnded(Result((), "draw")), "The game ended in a draw."),
    (
        e.GameEnded(Result(RED, "stopped", {"Red": 300, "Blue": 200})),
        "The game was stopped with Red ahead. Scores plus legions: Red 300, Blue 200.",
    ),
    (e.LegionPlaced("Rd01", 42, None), "The GM placed Rd01 in Swamp 42."),
    (e.CharacterAdded("Rd01", "Ogre"), "The GM added an Ogre to Rd01."),
    (e.CharacterRemoved("Rd01", "Unicorn"), "The GM removed a Unicorn from Rd01."),
    (
        e.LegionCreated("Blue", "Bu05", 42, ("Ogre", "Ogre")),
        "The GM created Blue's legion Bu05 in Swamp 42, with 2 Ogres.",
    ),
    (e.LegionRemoved("Red", "Rd05", ("Ogre",)), "The GM disbanded Rd05. Back to the supply: Ogre."),
    (
        e.ArmyCorrected("Blue", {"Bu01": 2}, ("Troll",), ()),
        "The GM corrected Blue's legions, so any of them may have changed.",
    ),
    (e.PieceSlain("Ogre", "C3", None), "The GM ruled the Ogre at C3 slain."),
    (e.TieBroken(5, "Blue"), "A die broke the tie in Blue's favour: it showed 5."),
    (e.GameEnded(Result(RED, "awarded")), "The GM awarded the game to Red."),
    (
        e.GameEnded(Result((), "draw", drawn=("Red", "Blue"))),
        "The game ended in a draw between Red and Blue.",
    ),
    (
        e.PositionSet(
            "standard",
            (),
            None,
            (Seat("Red", 0, ()),),
            (),
            (),
            {},
            {},
            {"Red": ("Titan", "Ogre")},
            {"Rd02": ("Ogre",)},
        ),
        "A game of Titan was taken up from a position. Red held in all: Titan, Ogre. Rd02 had shown Ogre.",
    ),
    (e.ScoreSet("Red", 215), "The GM set your score to 215."),
    (e.HitsSet("Ogre", "C3", 1), "The GM gave the Ogre at C3 1 hit in all."),
    (e.PiecePlaced("Ogre", "C3", "D4"), "The GM moved the Ogre from C3 to D4."),
    (e.DiceFixed((6, 6)), "The GM fixed the next roll: 6 6."),
    (e.Rewound(412, True), "Play was rewound to log 412, with fresh dice."),
]


@pytest.mark.parametrize(("event", "words"), SAID, ids=lambda x: type(x).__name__)
def test_an_event_is_told(event, words):
    assert sentence(NumberedEvent(1, event), "Red", STANDARD) == words


def test_every_kind_of_event_has_a_sentence_or_is_bookkeeping():
    events = [event for entry in guide_at("maneuver").entries() for event in entry.events]
    told = {
        type(x)
        for x in [*events, *(event for event, _ in SAID)]
        if sentence(NumberedEvent(1, x), "Red", STANDARD)
    }
    kinds = {x for x in vars(e).values() if isinstance(x, type) and issubclass(x, e.Event)}
    assert kinds - told == BOOKKEEPING | {e.Event, e.Public, e.Point, e.Secret}


def test_a_seat_is_told_what_ran_without_its_asking():
    said = {
        source: sentence(NumberedEvent(1, e.Rolled("Red", 4), source), "Red", STANDARD)
        for source in get_args(Source)
    }
    assert said.pop("order") == said.pop("judge") == "You rolled 4."
    assert said["plan"] == "You rolled 4 (by your plan)."
    assert len({"You rolled 4.", *said.values()}) == len(said) + 1
    assert (
        sentence(NumberedEvent(1, e.MovesEnded("Red"), "plan"), "Red", STANDARD)
        == "Your moves ended (by your plan)."
    )
    assert sentence(NumberedEvent(1, e.MovesEnded("Red"), "order"), "Red", STANDARD) is None


def test_a_ruling_gives_its_reason():
    ruling = Ruling(2, 40, "the GM", "Rd01 was changed.", "a slip", "It holds an Ogre.", "Red")
    assert (
        sentence(ruling, "Red", STANDARD)
        == "Ruling 2 by the GM: Rd01 was changed. It holds an Ogre. Reason: a slip."
    )


def test_the_parts_of_a_ruling_do_not_run_together():
    ruling = Ruling(1, 40, "the GM", "Allowed despite rule 7.3.", "why not?", "enter Cyclops at C4", "Red")
    assert sentence(ruling, "Red", STANDARD).endswith(
        "despite rule 7.3. enter Cyclops at C4. Reason: why not?"
    )


def test_news_is_grouped_by_turn_and_battle_round():
    story = chapters(report_for(long_game().table, None).news, None, STANDARD)
    titles = [chapter.title for chapter in story]
    assert titles[0] == "" and titles[1].startswith("Turn 1, ")
    assert titles[titles.index("After the battle") - 1].startswith("Battle round ")
    numbers = [line.log for chapter in story for line in chapter.lines]
    assert numbers == sorted(set(numbers))
