"""Non-interference: games that differ only in what somebody may not know answer that person's page alike."""

import pytest

from tests.judge.fog_stories import STORIES
from tests.web.site import boxes, naming
from tests.web.tapping import ends_of

TYPED = ("concede", "engage 1", "summon Angel from Rd01", "muster Bu02 Troll", "move Bu01", "undo", "done")


def answers(site, game, who):
    """Every kind of response, with a draft for each choice on offer and for each that follows the first."""
    tab, seen = site.open(game, who), []

    def ask(name, **fields):
        reply = tab.post(name, **fields)
        assert reply.status != 500, (name, fields)
        seen.append((name, fields, reply.status, reply.headers | {"date": ""}, reply.body))
        return reply.json

    def named(draft):
        return naming(
            draft,
            ask("look", roll=0 if draft == "plan" else None).get(draft) or {"revision": 0, "decision": ""},
        )

    def write(lines):
        """An observer is refused."""
        return ask("draft", **named("move"), lines=lines).get("look", look)["move"]["menu"]

    def send_words(name, text):
        look = ask("look")
        revision = next((x["revision"] for x in boxes(look) if x["name"] == name), 0)
        saved = ask("words", draft=name, revision=revision, text=text, stamp=look["stamp"])
        for _ in range(2):
            ask(
                "send",
                draft=name,
                revision=saved.get("draft", {}).get("revision", 0),
                decision=look["decision"],
            )

    look, lines = ask("look"), []
    (
        ask("poll"),
        ask("film"),
        ask("art"),
        ask("guide"),
        ask("film", since=max(look["log"] - 3, 0)),
        ask("look", since=0),
    )
    ask("look", watched=0), ask("look", watched=max(look["log"] - 3, 0))
    for _ in range(3):
        menu = write(lines)
        writes = [path[-1]["write"] for path in ends_of(menu.get("choices", ())) if "write" in path[-1]]
        for more in [*writes[:: len(writes) // 6 + 1], menu.get("send", {}).get("adds", [])]:
            write([*lines, *more])
        if not writes:
            break
        lines = [*lines, *writes[0]]
    for line in TYPED:
        write([line])
    ask("draft", **named("move"), does="undo", stamp=ask("poll")["stamp"])
    ask("draft", **named("plan"), roll=6, does="suggest")
    ask("send", **named("move") | {"decision": "another"})
    for orders in (["history"], ["preview", *lines], ["summon Angel from Rd01"]):
        send_words("typed", "\n".join(orders))
    send_words("press gm", "Hello")
    ask("send", order="auto carry off", decision=ask("look")["decision"])
    return seen


def assert_same_answers(serve, games, watchers):
    sites = [serve(game) for game in games]
    for who in watchers:
        first, *others = (answers(site, game, who) for site, game in zip(sites, games, strict=True))
        for other in others:
            for one, another in zip(first, other, strict=True):
                assert one == another, who


@pytest.mark.slow
@pytest.mark.parametrize("name", STORIES)
def test_the_page_keeps_every_secret_that_the_mail_keeps(stage, serve, name):
    play, watchers, variants = STORIES[name]
    stage.collector.text_only = {"Red", "Blue", "Green", "gm", "observer"}
    assert_same_answers(serve, [play(stage, variant) for variant in variants], watchers)


@pytest.mark.slow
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
        assert tab.menu["send"]["label"] == "Concede"
        assert "“concede” is tried." in tab.menu["send"]["final"]
    assert tabs[0].answer == tabs[1].answer


def test_steps_that_can_still_be_undone_do_not_stir_anothers_page(stage, serve):
    game = stage.turn(1, Rd01="3 Titan Ogre Ogre", Rd02="10 Lion Lion", Bu01="500 Titan Lion")
    blue = serve(game).open(game, "Blue")

    def everything():
        return (
            [blue.ask(name) for name in ("poll", "look", "film")],
            blue.plan(1),
            blue.ask("look", watched=0),
        )

    before = everything()
    serve(game).open(game, "Red").ask("look", watched=0)
    game.play("Red", "move Rd01 to 4", "auto muster", "memo attack Blue")
    assert everything() == before
    game.play("Red", "done")
    assert blue.ask("poll") != before[0][0]


@pytest.mark.slow
def test_the_comparison_notices_a_difference(stage, serve):
    games = [
        stage.turn(Rd01="3 Titan Ogre", Rd02=f"10 {x}", Bu01="500 Titan") for x in ("Lion Ogre", "Ogre Ogre")
    ]
    with pytest.raises(AssertionError, match="Red"):
        assert_same_answers(serve, games, ["Red"])
