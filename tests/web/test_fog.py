"""Non-interference: games that differ only in what somebody may not know answer that person's page alike."""

import pytest

from tests.judge.fog_stories import STORIES
from tests.web.tapping import ends_of

QUICK = ("a_muster_impossible_or_declined",)
TYPED = ("concede", "engage 1", "summon Angel from Rd01", "muster Bu02 Troll", "move Bu01", "undo", "done")


def answers(site, game, who):
    """Every kind of response, with a draft for each choice on offer and for each that follows the first."""
    tab, seen = site.open(game, who), []

    def ask(name, **fields):
        reply = tab.post(name, **fields)
        assert reply.status != 500, (name, fields)
        seen.append((name, fields, reply.status, reply.headers | {"date": ""}, reply.body))
        return reply.json

    look, lines = ask("look"), []
    ask("poll"), ask("film"), ask("look", since=max(look["log"] - 3, 0))
    for _ in range(3):
        menu = ask("draft", lines=lines)["menu"]
        writes = [path[-1]["write"] for path in ends_of(menu.get("choices", ())) if "write" in path[-1]]
        for write in [*writes[:: len(writes) // 6 + 1], menu.get("send", {}).get("adds", [])]:
            ask("draft", lines=[*lines, *write])
        if not writes:
            break
        lines = [*lines, *writes[0]]
    for line in TYPED:
        ask("draft", lines=[line])
    ask("plan", lines=[], roll=6, start="suggested")
    for orders in (["history"], ["preview", *lines], ["summon Angel from Rd01"], ["auto carry off"]):
        ask("send", moment=look["moment"], terms=look["terms"], lines=orders)
    return seen


def assert_same_answers(serve, games, watchers):
    sites = [serve(game) for game in games]
    for who in watchers:
        first, *others = (answers(site, game, who) for site, game in zip(sites, games, strict=True))
        for other in others:
            for one, another in zip(first, other, strict=True):
                assert one == another, who


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.slow] * (x not in QUICK)) for x in STORIES]
)
def test_the_page_keeps_every_secret_that_the_mail_keeps(stage, serve, name):
    play, watchers, variants = STORIES[name]
    stage.collector.text_only = {"Red", "Blue", "Green", "gm", "observer"}
    assert_same_answers(serve, [play(stage, variant) for variant in variants], watchers)


def test_a_draft_that_attacks_learns_nothing_of_its_target(stage, serve):
    red = {"Rd01": "42 Titan Ogre Ogre Troll", "Rd02": "3 Angel Lion Lion", "scores": {"Blue": 450}}
    parts = ["Titan Ogre Ogre", "Angel Ranger Ranger", "Centaur Lion Troll"]
    games = [
        stage.turn(1, **red, Bu01=f"1 {one}", Bu02=f"4 {two}", Bu03=f"500 {three}")
        for one, two, three in (parts, parts[::-1])
    ]
    assert_same_answers(serve, games, ["Red"])
    # Opening the engagement would show the enemy, so the draft stops there.
    tabs = [serve(game).open(game, "Red") for game in games]
    for tab in tabs:
        tab.draft("move Rd01 to 1", "move Rd02 to 4", "engage 1", "concede")
        assert tab.menu["send"]["label"] == "Engage"
    assert tabs[0].answer == tabs[1].answer


def test_steps_that_can_still_be_undone_do_not_stir_anothers_page(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="10 Lion Lion", Bu01="500 Titan Lion")
    blue = serve(game).open(game, "Blue")

    def everything():
        return [blue.ask(name) for name in ("poll", "look", "film")], blue.ask("draft", lines=[])

    before = everything()
    game.play("Red", "move Rd01 to 4", "auto muster", "memo attack Blue")
    assert everything() == before
    game.play("Red", "done")
    assert blue.ask("poll") != before[0][0]


def test_the_comparison_notices_a_difference(stage, serve):
    games = [
        stage.turn(Rd01="3 Titan Ogre", Rd02=f"10 {x}", Bu01="500 Titan") for x in ("Lion Ogre", "Ogre Ogre")
    ]
    with pytest.raises(AssertionError, match="Red"):
        assert_same_answers(serve, games, ["Red"])
