"""A silent player's seat: the warning, the captain's hold on it, and the standby list."""

from datetime import timedelta

import pytest

from adjudicator.judge.across_games import forgetting
from adjudicator.judge.across_games.overview import overview
from adjudicator.judge.by_mail import receiving
from adjudicator.judge.members import people
from adjudicator.judge.standbys import roster
from adjudicator.log import Ruling
from tests.support.club import START, address_of

DAY, STEP = timedelta(days=1), timedelta(hours=12)


def enlist(club, *who):
    """As a member does: a new mail, and a yes to its answer."""
    for each in who:
        with club.database.transaction() as session:
            people.at(session, address_of(each))
        (question,) = club.write_afresh(each, "standby on")
        assert question.says("Nothing has been done yet")
        assert club.reply(question, "yes")[0].says("you are on the standby list")


def listed(club):
    with club.database.reading() as session:
        return [person.standby.partition("@")[0] for person in roster.everybody(session)]


def offers(club, who):
    return [mail for mail in club.mail_to(who) if "A seat for a standby" in mail.subject]


def is_offered(game, seat="Red"):
    return bool(game.member(seat).attendance.offered_at)


def rulings(game, who="Blue"):
    return " ".join(item.text for item in game.report(who).news if isinstance(item, Ruling))


@pytest.fixture
def heard(stage):
    def start(players=2, **options):
        game = stage.opening(players, towers=(600, 300, 200, 100), **{"gm": "gm", "misses": 1} | options)
        for seat in game.state.seats:
            if game.member(seat).address:
                game.send(seat, "status")
        return game

    return start


@pytest.fixture
def game(heard):
    """Red's seat has just been offered to Ann and Bob."""
    game = heard()
    enlist(game.club, "ann", "bob")
    game.club.wait(STEP, days=3.5)
    return game


def test_by_default_the_third_miss_is_warned_of_and_then_costs_the_seat(heard):
    game = heard(misses=3)
    for miss in (1, 2, 3):
        game.club.wait(STEP, days=3)
        assert game.latest("Red").says("it is then offered to a standby") == (miss == 3)
        assert not is_offered(game)
        game.club.wait(STEP, hours=12)
        game.play_until(lambda state: state.question.seat == "Red" or is_offered(game))
    assert is_offered(game) and "Red has missed 3 deadlines in a row" in rulings(game)
    assert game.latest("Red").says("any reply gives it back to you")
    assert game.latest("gm").says("Nobody on the standby list can take it yet")
    red, blue = (game.member(seat).attendance for seat in ("Red", "Blue"))
    assert (red.kept, red.missed, blue.missed) == (0, 3, 0) and blue.kept >= 4


def test_the_captain_holds_the_seat_and_nobody_waits_for_it(game):
    mails, now = len(game.club.mail_to("Red")), game.club.now
    game.play_until(lambda state: state.turn == 3)
    assert game.asked[0] == "Blue" and game.club.now == now
    assert len(game.club.mail_to("Red")) == mails
    with game.club.database.reading() as session:
        assert overview(game.club.open(session, game.name)).flags["offered"] == ["Red"]


def test_of_two_who_accept_at_once_one_gets_the_seat(game):
    club, old = game.club, game.latest("Red")
    club.sending = False
    for who in ("bob", "ann"):
        club.reply(offers(club, who)[0], "Yes please!")
    club.sending = True
    club.tick()
    red = game.member("Red")
    assert (red.address, red.attendance.offered_at) == ("bob@example.org", None)
    assert club.mail_to("ann")[-1].says("You have NOT been given Red in amber")
    assert game.report("Red").welcome and game.report("Red").view.contents["Rd01"]
    assert club.mail_to("red")[-1].says("a standby has taken Red")
    assert not any(mail.says("Rd01") for mail in club.reply(old, "status"))
    game.play_until(lambda state: state.mover == "Red")
    assert game.asked == ("Red", "split")


@pytest.mark.parametrize("words", ["status", "Sorry, I was ill."])
def test_the_player_can_come_back_until_the_seat_is_taken(game, words):
    game.send("Red", words)
    assert not is_offered(game) and "Red's player has the seat again" in rulings(game)
    (answer,) = game.club.reply(offers(game.club, "ann")[0], "yes")
    assert answer.says("no longer on offer") and game.member("Red").address == "red@example.org"
    game.play_until(lambda state: state.mover == "Red")
    assert game.asked == ("Red", "split")


@pytest.mark.parametrize("words", ["no", "Yes, if it can wait until March", "I am out of the office."])
def test_only_a_plain_yes_takes_a_seat(game, words):
    game.club.reply(offers(game.club, "ann")[0], words)
    assert is_offered(game)


def test_an_offer_is_only_for_the_address_that_got_it(game):
    game.club.reply(offers(game.club, "ann")[0], "yes", sender="Blue")
    assert is_offered(game)


def test_one_who_has_left_the_list_cannot_take_an_earlier_offer(game):
    (offer,) = offers(game.club, "ann")
    game.club.reply(offer, "standby off")
    assert listed(game.club) == ["bob"]
    assert game.club.reply(offer, "yes")[0].says("NOT been given")


def test_whoever_joins_later_is_offered_the_open_seats(game):
    enlist(game.club, "cy")
    game.club.reply(offers(game.club, "cy")[0], "confirm")
    assert game.member("Red").address == "cy@example.org"


def test_nobody_who_has_had_a_part_in_the_game_is_offered_a_seat(stage, heard):
    stage._settings += 'operator = "op@example.org"'
    game = heard(4)
    game.operator("replace Green with dee@example.org because so\neliminate Gold because so")
    game.operator("as Green: set address eve@example.org because so\nobserver add watcher@example.org")
    for seat in ("Blue", "gm"):
        assert game.play(seat, "standby on") == ["done"]
    insiders = ("green", "gold", "dee", "eve", "op", "red")
    enlist(game.club, *insiders, "watcher")
    game.club.wait(STEP, days=3.5)
    assert [x for x in (*insiders, "blue", "gm", "watcher") if offers(game.club, x)] == ["watcher"]


def test_one_who_has_come_to_see_a_seat_since_the_offer_is_refused(heard):
    game = heard(3)
    enlist(game.club, "ann")
    game.club.wait(STEP, days=3.5)
    game.operator("replace Green with ann@example.org because so")
    game.operator("replace Green with captain because so")
    assert game.club.reply(offers(game.club, "ann")[0], "yes")[0].says("no part in that game")


def test_a_forgotten_player_who_returns_is_not_offered_a_seat_in_the_same_game(heard):
    game = heard(3)
    game.operator("replace Green with captain because so")
    with game.club.database.transaction() as session:
        forgetting.forget(game.club.context(session), "green@example.org")
    enlist(game.club, "green", "ann")
    game.club.wait(STEP, days=3.5)
    assert offers(game.club, "ann") and not offers(game.club, "green")


def test_a_player_who_never_answers_is_warned_and_then_the_game_begins(stage):
    game = stage.opening(gm="gm")
    enlist(game.club, "ann")
    game.send("Blue", "status")
    game.club.wait(STEP, days=5.5)
    assert game.latest("Red").says("If none comes within 3 days") and not is_offered(game)
    game.club.wait(STEP, hours=12)
    assert "Red has never answered" in rulings(game) and offers(game.club, "ann")
    assert game.asked == ("Blue", "split") and game.report("Blue").deadline == START + 9 * DAY


def test_no_seat_is_lost_to_an_unsent_warning_or_an_unread_mailbox(stage):
    game = stage.opening(gm="gm")
    game.send("Blue", "status")
    game.club.sending = False
    game.club.wait(DAY, days=10)
    game.club.sending = True
    game.club.wait(DAY, days=2)
    game.club.wait(DAY, mailbox_readable=False, days=3)
    assert not is_offered(game)
    game.club.wait(hours=1)
    assert is_offered(game)


@pytest.mark.parametrize(
    "options", [{"standbys": False}, {"when_late": "wait"}, {"players": ["Red", "captain"]}], ids=str
)
def test_no_seat_is_offered_if_the_game_says_so_or_nobody_waits(heard, options):
    game = heard(**options)
    game.club.wait(STEP, days=4)
    assert game.member("Red").attendance.misses == 1 and not is_offered(game)


def test_the_last_player_keeps_the_seat_so_the_captain_never_finishes_a_game_alone(game):
    game.club.wait(STEP, days=4)
    assert game.member("Blue").attendance.misses and not is_offered(game, "Blue")


def test_the_gm_can_end_the_offers_and_nobody_loses_a_seat_unwarned(game):
    game.play("gm", "set standbys off because Red is in hospital")
    assert not is_offered(game)
    game.play_until(lambda state: state.mover == "Red")
    game.club.wait(STEP, days=3)
    game.play("gm", "set standbys on because Red is out again")
    game.club.wait(STEP, days=3)
    assert game.latest("Red").says("it is then offered to a standby") and not is_offered(game)


def test_only_people_whom_the_club_knows_join_and_only_by_their_own_word(heard):
    game = heard()
    assert game.club.write_afresh("stranger", "standby on") == []
    game.club.write_afresh("Blue", "standby on")
    game.refusal("gm", "as Blue: standby on because so")
    game.send("Blue", "preview", "standby on")
    assert listed(game.club) == []


def test_the_list_follows_a_change_of_address_and_forgets_a_person(game):
    game.play("Blue", "standby on")
    game.operator("as Blue: set address bea@example.org because so")
    with game.club.database.transaction() as session:
        forgetting.forget(game.club.context(session), "ann@example.org")
    assert listed(game.club) == ["bea", "bob"]


@pytest.mark.parametrize(
    ("text", "takes"),
    [
        ("Yes please, happy to!", True),
        ("Hi,\n\nSure, I\u2019ll take it. Thanks!\n\nAnn", True),
        ("Yes. I'd be glad to help out.", True),
        ("Yes, but only next week", False),
        ("Not sure I can take it", False),
        ("I can take it?", False),
        ("No. Happy to help", False),
    ],
)
def test_a_standby_can_accept_in_their_own_words(game, text, takes):
    game.club.reply(offers(game.club, "ann")[0], text)
    assert (game.member("Red").address == address_of("ann")) == takes


@pytest.mark.parametrize("standbys", [True, False])
def test_a_seat_whose_mail_bounces_is_offered_after_as_long_as_a_silent_one(heard, standbys):
    game = heard(misses=2, standbys=standbys)
    with game.club.database.transaction() as session:
        red = game.club.open(session, game.name).player("Red")
        receiving.undeliverable(game.club.judge.context(session), red)
    game.club.wait(STEP, days=6.5)
    assert not is_offered(game)
    game.club.wait(STEP, days=1)
    assert is_offered(game) == standbys and not game.member("Red").attendance.missed


def test_a_newcomer_is_silent_only_once_it_has_had_time_to_answer(stage):
    game = stage.opening(gm="gail", when_late="wait")
    club = game.club
    club.wait(days=4)
    game.operator("replace Blue with dan@example.org because Blue has gone")

    def silent():
        with club.database.reading() as session:
            return overview(club.open(session, game.name)).flags.get("silent")

    assert silent() == ["Red"]
    club.wait(days=4)
    assert silent() == ["Red", "Blue"]
