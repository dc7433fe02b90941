"""What the page is told of what happened since its reader's last move, and of the end."""

import pytest

from adjudicator.fog import NumberedEvent, View
from adjudicator.rules import events as e
from adjudicator.rules.events import corrections
from adjudicator.web.news.parts import parts_of
from adjudicator.web.news.summaries import summary_of
from tests.play.rig import guide_at
from tests.reports.test_telling import BOOKKEEPING, SAID

LEGIONS = {"Rd01": "3 Titan Ogre Ogre", "Rd02": "10 Centaur Centaur", "Bu01": "500 Titan Lion Ogre"}
GREEN = {"Gr01": "200 Titan Lion"}


@pytest.fixture
def news(serve):
    sites = {}

    def news(game, who, **fields):
        site = sites[game] = sites.get(game) or serve(game)
        return site.open(game, who).ask("look", **fields)["news"]

    return news


def new(news):
    return [x["summary"] for x in news["episodes"] if x["is_new"]]


def words(summary):
    return f"{summary['title']} | {summary.get('text', '')}"


ONLY_IN_FULL = {e.Seen, e.Divided, e.MusterDeclined, e.Disbanded, e.Returned, e.BattleBegan, e.ManeuverBegan}
"""The board shows what these change, and the News panel has their sentences."""
BY_THEIR_RULINGS = {x for x in e.Point.__subclasses__() if x.__module__ == corrections.__name__}


def test_every_kind_of_event_changes_a_summary_or_is_silent_on_purpose():
    view = View(seat="Blue", seats=guide_at("maneuver").state.seats)
    began, engaged = e.TurnBegan(3, "Red"), e.Engaged(1, "bottom", "Red", "Rd02", "Blue", "Bu02")
    struck = next(x for x, _ in SAID if isinstance(x, e.Struck))
    won = e.Resolved(1, "battle", "Red", "Rd02")

    def told(events):
        return [summary_of(x, view) for x in parts_of([NumberedEvent(n, x) for n, x in enumerate(events)], 0)]

    def is_told(event):
        scenes = ([began], []), ([began, engaged, struck], []), ([began, engaged], [won])
        return any(told([*before, event, *after]) != told([*before, *after]) for before, after in scenes)

    samples = [*(x for entry in guide_at("maneuver").entries() for x in entry.events), *(x for x, _ in SAID)]
    samples.append(e.Died("Blue", "Bu02", ("Lion",), "slain"))
    kinds = {x for x in vars(e).values() if isinstance(x, type) and issubclass(x, e.Event)}
    silent = kinds - {type(x) for x in samples if is_told(x)} - {e.Event, e.Public, e.Point, e.Secret}
    assert silent == (ONLY_IN_FULL | BY_THEIR_RULINGS | BOOKKEEPING) - {e.MovesEnded, e.Rewound}


def test_an_enemys_whole_turn_is_one_line_that_outlasts_press_and_the_readers_roll(stage, news):
    game = stage.turn(2, **LEGIONS)
    game.play("Red", "move Rd01 to 5 muster none", "move Rd02 to 12 muster none", "done")
    game.play("Blue", "press Red: hello")
    if game.asked == ("Blue", "split"):
        game.play("Blue", "roll")
    told = news(game, "Blue")
    red = new(told)[-1]
    assert (red["seat"], red["die"], red["title"]) == ("Red", 2, "Rd01 to Jungle 5, Rd02 to Jungle 12")
    assert [x["path"] for x in told["last"]] == [[3, 4, 5], [10, 11, 12]]
    assert not new(news(game, "Red"))[:-1]


def test_many_moves_are_counted_and_an_attack_among_them_is_named(stage, news):
    game = stage.turn(1, **LEGIONS, **GREEN, Rd03="1 Lion Lion", Bu02="4 Lion Troll")
    game.play("Red", "move Rd01 to 4", "move Rd02 to 11 muster none", "move Rd03 to 2 muster none", "done")
    turn, fight = new(news(game, "Green"))[-2:]
    assert turn["title"] == "moved 3 legions, attacking in Hills 4"
    assert turn["text"] == "Rd01 to 4, Rd02 to 11, Rd03 to 2."
    assert fight["title"] == "Rd01 attacked Bu02 in Hills 4"


def test_a_muster_is_pictured(stage, news):
    game = stage.turn(1, **LEGIONS)
    game.play("Red", "move Rd01 to 4 muster Ogre", "done")
    red = new(news(game, "Blue"))[-1]
    assert red["text"].endswith("Mustered an Ogre, showing Ogre.")
    assert red["characters"] == [{"name": "Ogre", "seat": "Red"}]


def test_the_board_is_given_only_the_steps_that_it_has_not_played(stage, serve):
    game = stage.turn(1, **LEGIONS)
    site = serve(game)
    red, blue = site.open(game, "Red"), site.open(game, "Blue")
    watched = blue.look["log"]
    game.play("Red", "move Rd01 to 4 muster Ogre", "done")
    look = blue.ask("look", watched=watched)
    before, moved, *_ = look["news"]["unseen"]
    assert before["changes"]["legions"]["Rd01"]["land"] == 3
    assert moved["changes"]["legions"]["Rd01"]["land"] == 4
    assert blue.ask("look", watched=look["log"])["news"]["unseen"] == []
    own = red.ask("look", watched=watched)["news"]["unseen"]
    assert own[0]["changes"]["legions"]["Rd01"]["land"] == 4, "a player has seen its own move in the draft"


def test_a_refusal_of_terms_is_news_though_it_has_no_log_number(stage, news):
    game = stage.engagement("Ogre Ogre", "Lion Troll")
    game.play("Blue", "propose both die")
    game.play("Red", "reject")
    (fight,) = new(news(game, "Blue"))
    assert words(fight) == "Rd02 attacked your Bu02 in Plains 1 | Red did not take the terms."


def test_only_the_offer_that_stands_is_spelled_out(stage, news):
    game = stage.battle("Ogre:C1 Troll:D1", "Lion:D6 Lion:E5", half=3)
    game.play("Red", "propose both die")
    game.play("Red", "propose Rd02 wins")
    told = news(game, "Blue")
    assert new(told)[-1]["text"].startswith("Red offers new terms: Rd02 wins")
    assert "both" not in new(told)[-1]["text"]
    lines = [x["text"] for each in told["episodes"][-1]["chapters"] for x in each["lines"]]
    assert ["no longer stands" in x for x in lines if "proposed" in x] == [True, False]
    game.play("Blue", "done")
    assert "wins" not in str(new(news(game, "Red")))


@pytest.mark.parametrize("lines", [["concede"], ["accept"]])
def test_a_lost_legion_is_told_as_the_readers_loss(stage, news, lines):
    game = stage.engagement("Ogre Ogre", "Lion Troll", **GREEN)
    game.play("Red", "propose both die")
    game.play("Blue", *lines)
    (loss,) = (x for x in new(news(game, "Blue")) if x.get("is_loss"))
    assert (loss["seat"], loss["title"][:9]) == ("Blue", "lost Bu02")
    assert not any(x.get("is_loss") for x in new(news(game, "Green")))


@pytest.mark.parametrize(("order", "how", "points"), [("flee", "fled", 15), ("concede", "conceded", 31)])
def test_a_battle_is_one_line_with_its_slain_and_its_points(stage, news, order, how, points):
    game = stage.engagement("Ogre Ogre", "Lion Troll", **GREEN)
    game.play("Blue", order)
    (fight,) = (x for x in new(news(game, "Green")) if "beat" in x["title"])
    assert words(fight) == f"Rd02 beat Bu02 in Plains 1 | Blue {how}. {points} points for Red."
    assert [(x["name"], x["is_slain"]) for x in fight["characters"]] == [("Lion", True), ("Troll", True)]


def test_the_last_strikes_have_their_dice_and_their_carries(stage, news):
    game = stage.battle("Colossus:C2 Ranger:A1", "Centaur:C4 Serpent:D4 Ogre:F1")
    stage.face = 6
    game.play("Red", "move Colossus to C3", "done", "strike C3 at C4", "carry D4")
    for reader in ("Red", "Blue"):
        told = news(game, reader)
        (strike,) = new(told)[-1]["volleys"][0]
        (carry,) = strike["carries"]
        assert (strike["dice"], strike["hits"], strike["victim"]["is_slain"]) == ([6] * 10, 3, True)
        assert (carry["victim"]["name"], carry["hits"]) == ("Serpent", 7) and "dice" not in carry
    assert [x["kind"] for x in told["last"]] == ["move", "strike", "carry"]


def test_ending_the_strikes_leaves_their_dice_in_the_news(stage, news):
    game = stage.battle("Ogre:C2 Ranger:C1", "Serpent:C4 Troll:E2")
    game.play("Red", "move Ogre to C3", "done", "strike C3 at C4")
    assert game.asked == ("Red", "strike"), "the Ranger could still shoot"
    game.play("Red", "done")
    told = news(game, "Red", watched=0)
    assert new(told)[-1]["volleys"][0][0]["striker"]["name"] == "Ogre"
    assert "Ogre at C3 struck" in told["unseen"][1]["lines"][0]["text"]


def test_a_ruling_is_a_line_of_its_own_and_rewound_play_is_gone(stage, news):
    game = stage.turn(1, **LEGIONS)
    before = news(game, "Blue")["episodes"][-1]["log"] + 1
    game.play("Red", "move Rd01 to 4 muster Ogre", "done")
    game.operator(f"rewind {before} because of a slip")
    told = " ".join(map(words, new(news(game, "Blue"))))
    assert "a slip" in told
    assert "Rd01 to" not in told and f"rewound to log {before}" in told


def test_a_mail_that_was_refused_or_late_is_news_until_the_next(stage, serve):
    game = stage.turn(1, **LEGIONS)
    red, first = serve(game).open(game, "Red"), game.latest("Red")
    game.refusal("Red", "move Rd01 to 42")
    assert red.ask("poll")["stamp"] != red.look["stamp"]
    (notice,) = red.ask("look")["notices"]
    assert notice.startswith("Your last mail was not carried out in full.") and "Rd01" in notice
    game.play("Red", "move Rd01 to 4 muster none", "done")
    assert red.ask("look")["notices"] == []
    game.club.reply(first, "move Rd02 to 11")
    assert "came too late" in red.ask("look")["notices"][0]


def test_a_dropped_plan_is_told_until_there_is_another(stage, serve):
    game = stage.turn(1, **LEGIONS | {"Bu02": "4 Lion Troll"})
    game.play("Blue", "plan", "if roll 1: move Bu01 to 27", "end")
    game.play("Red", "move Rd01 to 4", "done")
    blue = serve(game).open(game, "Blue")
    for _ in range(2):
        assert [x[:9] for x in blue.ask("look")["notices"]] == ["Your plan"]
        game.play("Blue", "status")
    game.play("Blue", "fight", "enter Lion at C1", "enter Troll at D1", "done")
    assert game.state.battle and not blue.ask("look")["notices"]
    game.play("Blue", "concede")
    assert [x[:9] for x in blue.ask("look")["notices"]] == ["Your plan"]


def test_earlier_news_is_there_for_the_asking(stage, news):
    game = stage.opening(seed=1)
    stage.collector.text_only = {"Red", "Blue"}
    game.play_until(lambda state: state.turn > 3)
    first = news(game, "Red")
    more = news(game, "Red", since=first["earlier"])
    assert len(new(first)) == 1 and new(more) == new(first)
    assert len(more["episodes"]) > len(first["episodes"]) + 3 and more["earlier"] is None


def test_a_slain_titan_ends_the_game_for_each_reader_in_its_own_words(stage, news):
    game = stage.battle("Colossus:C3 Ogre:A1", "Titan:C4:5", options={"gm": "gm"})
    stage.face = 6
    assert news(game, "Red")["ending"] is None
    game.play_until()
    ends = {who: news(game, who)["ending"] for who in ("Red", "Blue", "gm")}
    assert [(x["title"], x["mood"]) for x in ends.values()] == [
        ("You won", "won"),
        ("Your Titan was slain by Red", "slain"),
        ("Red won", "neither"),
    ]
    assert ends["Red"]["lines"][0] == "You slew Blue's Titan. It fell in battle in Plains 1."
    assert all(x["has_replay"] for x in ends.values())


def test_a_seat_that_is_out_is_told_why_while_the_game_goes_on(stage, news):
    def fate(end):
        game = stage.engagement("Ogre Ogre", "Titan Troll", **GREEN)
        end(game)
        assert news(game, "Green")["ending"] is None
        ending = news(game, "Blue")["ending"]
        return f"{ending['title']} | {ending['lines'][0]}"

    conceded = fate(lambda game: game.play("Blue", "concede"))
    assert conceded == "Your Titan fell with its legion | The legion conceded in Plains 1."
    assert fate(lambda game: game.resign("Blue")).startswith("You resigned |")
    ruled = fate(lambda game: game.operator("eliminate Blue because no word for a month"))
    assert ruled.startswith("You were put out | Ruling") and "no word for a month" in ruled


@pytest.mark.parametrize("entering", [[], ["enter Troll at D6"]])
def test_a_titan_that_is_left_outside_was_slain_by_nobody(stage, news, entering):
    game = stage.engagement("Ogre Ogre", "Titan Troll")
    game.play("Blue", "fight", *entering, "abandon Titan" + " Troll" * (not entering), "done")
    assert news(game, "Blue")["ending"]["title"] == "Your Titan was left outside the battle"
    assert news(game, "Red")["ending"]["lines"][0].startswith(
        "Blue's Titan was left outside the battle. It did"
    )


def test_two_titans_that_die_together_share_a_draw(stage, news):
    game = stage.engagement("Titan Ogre", "Titan Troll")
    game.play("Blue", "propose both die")
    game.play("Red", "accept")
    ending = news(game, "Red")["ending"]
    assert (ending["title"], ending["mood"]) == ("The game is drawn", "neither")
    assert (
        ending["lines"][0] == "Your Titan died under agreed terms. They settled the engagement in Plains 1."
    )


def test_a_draw_a_turn_limit_and_a_pair_have_their_endings(stage, news):
    game = stage.turn(**LEGIONS)
    game.operator("end game draw because all agree")
    ending = news(game, "Red")["ending"]
    assert (ending["title"], ending["mood"]) == ("The game is drawn", "neither")
    assert "all agree" in ending["lines"][0]

    game = stage.turn(1, options={"turn_limit": 2}, **LEGIONS)
    game.play_until()
    ending = news(game, "Blue")["ending"]
    assert ending["lines"][0] == "Turn 2 was the last." and "Scores plus legions" in ending["lines"][1]

    game = stage.opening(4, variant="twins")
    winners, losers = game.state.teams
    game.operator(f"end game winner {winners[0]} because the others have gone")
    assert news(game, winners[1])["ending"]["title"] == f"You and {winners[0]} won"
    ending = news(game, losers[0])["ending"]
    assert (ending["title"], ending["mood"]) == (f"{winners[0]} and {winners[1]} won", "neither")
