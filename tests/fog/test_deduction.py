"""Worked examples of what the public can deduce about Blue."""

from adjudicator.fog import Pool, View
from adjudicator.fog.deduction import Ledger
from adjudicator.rules import events as e
from adjudicator.rules.position import Legion
from adjudicator.rules.ruleset import STANDARD

OPENING = (
    e.GameBegan("standard", (), None, (), (Legion("Bu01", "Blue", 100, 8),), STANDARD.starting_legion, {}),
    e.LegionSplit("Blue", "Bu01", "Bu02", 4),
)


def names(text):
    return tuple(sorted(text.split()))


def split(parent, child, height):
    return e.LegionSplit("Blue", parent, child, height)


def muster(marker, name, shown=""):
    return e.Mustered("Blue", marker, 1, name, names(shown))


def seen(marker, text):
    return e.Seen(("Red", "Blue"), marker, names(text))


def deduce(*events):
    ledger = Ledger()
    for event in (*OPENING, *events):
        ledger.observe(event, STANDARD)
    return ledger.knowledge(View(legions=dict.fromkeys(ledger.families[0][0].legions)))


def test_after_the_opening_only_the_pool_is_known():
    knowledge = deduce()
    assert knowledge.certain == {"Bu01": (), "Bu02": ()}
    assert knowledge.pools == (Pool(("Bu01", "Bu02"), STANDARD.starting_legion),)


def test_one_lord_shown_places_the_other():
    knowledge = deduce(e.Moved("Blue", "Bu02", 100, 400, None, "tower", "Angel"))
    assert knowledge.certain == {"Bu01": ("Titan",), "Bu02": ("Angel",)}


def test_three_creatures_shown_leave_only_the_lords_in_doubt():
    knowledge = deduce(muster("Bu01", "Troll", "Ogre Ogre"), muster("Bu01", "Centaur", "Centaur"))
    assert knowledge.certain["Bu02"] == names("Centaur Gargoyle Gargoyle")


def test_a_reinforcement_after_terms_tells_as_much_as_a_muster():
    knowledge = deduce(e.Reinforced("Blue", "Bu01", "Warlock", ("Titan",)))
    assert knowledge.certain == {"Bu01": names("Titan Warlock"), "Bu02": ("Angel",)}


def test_a_legion_seen_gives_away_its_sibling():
    knowledge = deduce(muster("Bu02", "Ogre"), seen("Bu01", "Titan Ogre Ogre Centaur"))
    assert knowledge.certain["Bu02"] == names("Angel Centaur Gargoyle Gargoyle Ogre")
    assert knowledge.pools == ()


def test_a_pool_names_only_the_legions_in_doubt():
    knowledge = deduce(
        seen("Bu01", "Angel Centaur Gargoyle Gargoyle"),
        muster("Bu02", "Troll", "Ogre Ogre"),
        split("Bu02", "Bu05", 2),
    )
    assert knowledge.pools == (Pool(("Bu02", "Bu05"), names("Titan Ogre Ogre Troll Centaur")),)


def test_a_tall_part_must_hold_some_of_a_common_kind():
    knowledge = deduce(
        seen("Bu01", "Titan Ogre Ogre Centaur"), *[muster("Bu01", "Ogre")] * 3, split("Bu01", "Bu03", 2)
    )
    assert (knowledge.certain["Bu01"], knowledge.certain["Bu03"]) == (("Ogre",) * 3, ())


def test_a_rejoin_brings_back_what_was_known():
    before = muster("Bu01", "Troll", "Ogre Ogre"), muster("Bu01", "Troll", "Troll")
    parted = split("Bu01", "Bu03", 4), split("Bu03", "Bu04", 2)
    joined = e.Rejoined("Blue", "Bu03", "Bu01"), e.Rejoined("Blue", "Bu04", "Bu01")
    assert deduce(*before, *parted, *joined) == deduce(*before)


def test_a_legion_handed_over_has_no_titan():
    knowledge = deduce(e.HandedOver("Blue", "Bu02", "Red", "Rd01"))
    assert knowledge.certain == {"Bu01": ("Titan",), "Rd01": ("Angel",)}


def test_a_summoned_angel_may_be_one_that_was_acquired():
    summons = e.Summoned("Blue", "Bu02", "Angel", "Bu01")
    assert deduce(summons).certain["Bu02"] == names("Angel Titan")
    assert deduce(e.Acquired("Blue", "Bu01", "Angel", "Angel"), summons).certain["Bu02"] == ("Angel",)


def test_a_marker_used_again_has_no_past():
    dead = e.Died("Blue", "Bu02", names("Angel Ogre Ogre Centaur"), "concession"), e.Disbanded("Blue", "Bu02")
    knowledge = deduce(*dead, split("Bu01", "Bu02", 2))
    assert knowledge.certain == {"Bu01": (), "Bu02": ()}
    assert knowledge.pools == (Pool(("Bu01", "Bu02"), names("Titan Centaur Gargoyle Gargoyle")),)


def test_a_long_chain_of_splits_gives_only_its_smallest_pools():
    events = []
    for number in range(3, 13):
        events += [muster("Bu01", "Lion"), muster("Bu01", "Troll"), split("Bu01", f"Bu{number:02}", 2)]
    pools = deduce(*events).pools
    assert [len(pool.legions) for pool in pools] == [2, 3, 4, 5]
    assert pools[0] == Pool(("Bu01", "Bu12"), names("Lion Troll"))


def test_events_that_contradict_each_other_leave_only_what_the_view_holds():
    ledger = Ledger()
    for event in (*OPENING, seen("Bu01", "Hydra Hydra Hydra Hydra"), muster("Bu02", "Ogre")):
        ledger.observe(event, STANDARD)
    view = View(legions=dict.fromkeys(["Bu01", "Bu02"]), contents={"Bu01": ("Hydra",) * 4})
    assert ledger.knowledge(view).certain == {"Bu01": ("Hydra",) * 4, "Bu02": ()}
