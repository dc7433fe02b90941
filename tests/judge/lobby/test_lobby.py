from datetime import timedelta

import pytest
from sqlmodel import select

from adjudicator.store.games import GameRow
from tests.support.club import Club, ClubGame
from tests.support.commands import run


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, 'lobby = true\noperator = "gm@example.org"')


def ask(club, who, orders):
    (answer,) = club.write_afresh(who, orders)
    return answer


def confirmed(club, who, orders):
    asking = ask(club, who, orders)
    assert "Please confirm" in asking.subject
    return club.reply(asking, "confirm")


def games(club):
    with club.database.reading() as session:
        return {row.name: row.status for row in session.exec(select(GameRow))}


def test_the_lobby_is_closed_unless_the_operator_opens_it(tmp_path):
    assert Club(tmp_path).write_afresh("ann", "create amber") == []


def test_a_game_is_formed_by_mail(club):
    assert ask(club, "ann", "games").says("There are no games")
    confirmed(club, "ann", "create Amber for 2 players")
    assert ask(club, "bob", "Games").says("amber: Titan, 3 days a decision; 1 of 2 seats taken")
    assert confirmed(club, "ann", "join amber")[0].says("cannot hold two seats")
    first = confirmed(club, "bob", "join amber")
    assert sorted(x.to[:2] for x in first if "[Titan amber]" in x.subject) == ["an", "bo", "gm"]
    assert ClubGame(club, "amber").play_until(lambda state: state.turn == 2).turn == 2
    assert ask(club, "eve", "join amber").says("already begun")


def test_nothing_happens_until_the_address_itself_has_confirmed(club):
    asking = ask(club, "ann", "create amber for 2 players")
    assert club.reply(asking, "confirm", sender="eve") == []
    assert club.write_afresh("ann", "confirm") == []
    club.now += timedelta(days=8)
    assert club.reply(asking, "confirm")[0].says("over a week ago")
    assert games(club) == {}


def test_what_cannot_be_done_is_refused_before_it_is_confirmed(club):
    club.start()
    for orders, cause in [
        ("create amber", "already a game named"),
        ("create beryl for 9 players", "Nothing was done"),
        ("join beryl", "no such game"),
        ("leave amber", "already begun"),
    ]:
        answer = ask(club, "ann", orders)
        assert answer.says(cause)
        assert "Please confirm" not in answer.subject


def test_a_game_that_everybody_leaves_is_gone(club):
    confirmed(club, "ann", "create amber twins")
    assert games(club) == {"amber": "forming"}
    confirmed(club, "ann", "leave amber")
    assert games(club) == {}


def test_one_address_cannot_fill_the_lobby(club):
    (answer,) = confirmed(club, "ann", "\n".join(f"create game{n}" for n in range(5)))
    assert answer.says("already waiting for 3") and len(games(club)) == 3


def test_a_game_is_watched_after_a_confirmation(club):
    game = club.start()
    confirmed(club, "eve", "watch amber")
    assert game.member("observer").address == "eve@example.org"
    assert "[Titan amber]" in game.latest("observer").subject


def test_forged_mail_cannot_make_the_lobby_pester_anybody(club):
    mails = [x for _ in range(8) for x in club.write_afresh("victim", "games\nBuy pills\njion now")]
    assert len(mails) == 5 and not any(mail.says("pills") for mail in mails)
    mails += [x for n in range(40) for x in club.write_afresh(f"victim{n}", "games")]
    assert len(mails) == 30


def test_a_responder_that_sends_the_lobbys_words_back_starts_no_loop(club):
    mails = club.write_afresh("ann", "help")
    while mails and len(club.sent) < 20:
        mails = club.reply(mails[0], f"We have received your message:\n{mails[0].text}")
    assert len(club.sent) <= 5


def test_a_list_of_members_keeps_others_out(tmp_path):
    club = Club(tmp_path, 'lobby = true\nmembers = ["Ann@example.org"]')
    assert ask(club, "eve", "create amber\ngames").says("for the club's members")
    assert ask(club, "ann", "create amber invite eve@example.org").says("not a member")
    confirmed(club, "ann", "create amber")
    assert games(club) == {"amber": "forming"}


def test_a_game_is_created_with_a_deadline_house_rules_and_invited_players(club):
    order = "create amber for 3 players, deadline 2 days, "
    order += "with house rules No Draw and no-mulligan, invite bob@example.org"
    asking = ask(club, "ann", f"{order}\nset name Ann")
    assert not club.mail_to("bob")
    club.reply(asking, "confirm")
    (invitation,) = club.mail_to("bob")
    assert (
        invitation.says("Ann has kept you a seat")
        and invitation.says("2 days a decision")
        and "ann@" not in invitation.text
    )
    confirmed(club, "cat", "join amber")
    assert confirmed(club, "eve", "join amber")[0].says("kept for players who were invited")
    club.reply(invitation, "confirm")
    first = ClubGame(club, "amber").latest("Green")
    assert (
        first.to == "bob@example.org" and first.says("2 days for each decision") and first.says("no-mulligan")
    )


def test_a_refused_create_does_not_go_on_to_join_a_strangers_game(club):
    confirmed(club, "ann", "create amber for 2 players")
    answer = ask(club, "bob", "create amber\njoin amber")
    assert answer.says("already a game named") and "Please confirm" not in answer.subject
    asking = ask(club, "bob", "create beryl\njoin beryl")
    confirmed(club, "cat", "create beryl for 2 players")
    club.reply(asking, "confirm")
    assert games(club) == {"amber": "forming", "beryl": "forming"}


@pytest.mark.parametrize("by_mail", [True, False])
def test_the_operator_fills_or_cancels_a_forming_game(club, by_mail):
    for name in ("amber", "beryl"):
        confirmed(club, "ann", f"create {name} for 3 players")
    assert ask(club, "bob", "cancel amber").says("Only the operator")
    for order in ("fill amber", "cancel beryl"):
        confirmed(club, "gm", order) if by_mail else run(club.config_path, "game", *order.split())
    club.tick()
    assert games(club) == {"amber": "running"}
    assert any(mail.says("cancelled the game beryl") for mail in club.mail_to("ann"))
    assert "already begun" in run(club.config_path, "game", "cancel", "amber", status=1)


def test_a_vacant_seat_is_listed_and_taken_with_the_gms_approval(club):
    game = club.start(players=3, replacement_time=timedelta(days=7))
    game.write("Blue", "resign")
    game.write("Blue", "confirm")
    assert ask(club, "ann", "games").says("Blue is vacant")
    confirmed(club, "ann", "set name Ann\njoin amber")
    confirmed(club, "bob", "join amber as Blue")
    assert game.member("Blue").address == "blue@example.org"
    assert game.latest("gm").says("Application 1: Ann asks for Blue") and "ann@" not in game.latest("gm").text
    assert game.write("gm", "players").says("Application 1: Ann <ann@example.org>")
    game.write("gm", "approve 1")
    assert (game.member("Blue").address, game.person("Blue").name) == ("ann@example.org", "Ann")
    assert club.mail_to("bob")[-1].says("no longer vacant")
    assert not ask(club, "cat", "games").says("vacant")


def test_a_lobby_order_in_a_reply_to_a_report_is_pointed_to_the_lobby(club):
    game = club.start()
    confirmed(club, "ann", "create beryl")
    assert game.write("Red", "join beryl").says("`join beryl` was not carried out. Send it to judge@")
    assert not game.write("Red", "status\njoin forces").says("was not carried out")


def test_an_invitation_ends_with_its_game(club):
    confirmed(club, "ann", "create amber invite bob@example.org")
    (invitation,) = club.mail_to("bob")
    confirmed(club, "gm", "cancel amber")
    assert club.mail_to("bob")[-1].says("has cancelled the game amber")
    confirmed(club, "eve", "create amber for 2 players")
    club.reply(invitation, "confirm")
    assert games(club) == {"amber": "forming"}


def test_requests_in_sentences_are_offered(club):
    def confirmed(who, text, order):
        (asked,) = club.write_afresh(f"{who}@example.org", text)
        assert asked.says("Did you mean this?") and asked.says(f"To `{order}`")
        return club.reply(asked, "yes")

    asking = "Hello,\n\nCould you create a game called jade for 3 players and invite dan@example.org?\n\nCat"
    confirmed("cat", asking, "create jade for 3 players invite dan@example.org")
    confirmed("eve", "Hi, I would like to join jade please.", "join jade")
    (left,) = confirmed("eve", "Sorry, something came up, please take me out of jade.", "leave jade")
    assert left.says("You have left jade")
    assert not club.write_afresh("spam@example.org", "We invite you to join our webinar.")
