"""Entrants and organisers by mail, in a club without a lobby."""

from datetime import timedelta

import pytest

from adjudicator.judge.members import people
from tests.support.season import Season


@pytest.fixture
def cup(tmp_path):
    season = Season(tmp_path, "heats", 3)
    with season.club.database.transaction() as session:
        people.rename(session, people.at(session, "di@example.org"), "Di")
    return season


def answer(mails):
    (found,) = [x for x in mails if x.headers["Auto-Submitted"] == "auto-replied"]
    return found


def confirmed(club, who, text):
    return answer(club.reply(answer(club.write_afresh(who, text)), "confirm"))


def test_an_organiser_opens_fills_and_starts_an_event_in_one_mail(tmp_path):
    cup = Season(tmp_path, "")
    orders = """Hello,

        event new Cup: heats, table 4, rounds 2, round days 90, deadline 2
        days, house no-draw

        event enter Cup:
        Ann Smith <ann@example.org>
        "Jones, Bob" <bob@example.org>

        event start Cup

        Thanks"""
    orders = orders.replace("        ", "")
    (asked,) = cup.club.write_afresh("op", orders)
    assert asked.says("Table 1: Ann Smith, Jones, Bob") and not cup.games()
    assert "no such event" in cup.refusal("event show Cup")
    cup.club.reply(asked, "Yes")
    assert cup.games() == ["cup-1-1"] and "2 days a decision" in cup.view.about


@pytest.mark.parametrize(
    "text",
    [
        "event enter Cup",
        "Event enter",
        "event enter the cup, please!",
        "enter cup",
        "Hi! Could you sign me up for the Cup, please?\n\nDi",
    ],
)
def test_a_member_enters_only_by_confirming(cup, text):
    (asked,) = cup.club.write_afresh("Di", text)
    assert asked.says("`event enter Cup`") and cup.view.entries == 3
    assert answer(cup.club.reply(asked, "confirm")).says("You are in Cup, as Di.")
    assert cup.view.entries == 4


def test_a_void_and_its_replay_can_be_confirmed_together(cup):
    cup.do("event start Cup")
    confirmed(cup.club, "op", "event void Cup: cup-1-1 because of a leak\nevent replay Cup: cup-1-1")
    assert (cup.games("void"), cup.games("running")) == (["cup-1-1-void-1"], ["cup-1-1"])


def test_from_proves_nothing(cup):
    (asked,) = cup.club.write_afresh("op", "event start Cup\nconfirm")
    cup.club.reply(asked, "confirm", sender="ann")
    cup.club.write_afresh("op", "confirm")
    assert not cup.games()


@pytest.mark.parametrize("reply", ["no", "confirm, but only next week", "I am out of the office."])
def test_anything_but_a_plain_yes_runs_nothing(cup, reply):
    cup.club.reply(answer(cup.club.write_afresh("op", "event start Cup")), reply)
    assert not cup.games()


def test_a_confirmation_serves_once(cup):
    asked = answer(cup.club.write_afresh("op", "event write Cup: The prize is a cake.\n\nIt has nuts.\nend"))
    cup.club.reply(asked, "confirm")
    for again in ("confirm", "Yes"):
        assert answer(cup.club.reply(asked, again)).says("carried out already")
    (letter,) = [x for x in cup.club.mail_to("Ann") if "From the organiser" in x.subject]
    assert letter.says("The prize is a cake. It has nuts.")


@pytest.mark.parametrize(
    "order",
    [
        "start Cup",
        "withdraw Cup: Bob",
        "enter Cup: zed@example.org",
        "write Cup: buy pills",
        "new Pills",
        "end Cup",
    ],
)
def test_an_entrant_cannot_give_the_organisers_orders(cup, order):
    (refusal,) = cup.club.write_afresh("Ann", f"event {order}")
    assert refusal.says("was refused. Only the o") and "pills" not in refusal.text.lower()


def test_a_stranger_learns_nothing_unless_there_is_a_lobby(tmp_path, cup):
    assert cup.club.write_afresh("stranger", "event show Cup") == []
    public = Season(tmp_path / "public", "heats", 3, config="lobby = true")
    assert confirmed(public.club, "stranger", "set name Zed\nevent enter Cup").says("as Zed.")
    assert answer(public.club.reply(public.last_letter("Ann"), "games")).says("There are no games.")


def test_an_event_by_invitation_takes_no_entries_by_mail(cup):
    cup.do("event new Masters: by invitation")
    assert answer(cup.club.write_afresh("Di", "event enter Masters")).says("Only its organiser enters")


def test_a_reply_to_an_events_letter_is_about_that_event_and_shows_no_address(cup):
    letter = cup.last_letter("Ann")
    cup.do("event new Other")
    cup.do("event enter Other: Ann")
    cup.do("event enter Cup: nameless@example.org")
    for request in ("standings", "event show", "Can I see the tables?"):
        shown = answer(cup.club.reply(letter, request))
        assert shown.says("Entrant 4") and "nameless" not in shown.text
    asked = answer(cup.club.reply(letter, "Sorry, I have to drop out."))
    assert answer(cup.club.reply(asked, "yes")).says("Ann is withdrawn from Cup.")


def test_a_game_report_gives_the_standings_and_says_where_other_orders_go(cup):
    cup.do("event start Cup")
    game = cup.club.game("cup-1-1")
    assert game.write("Red", "standings").says("Rank Player No. Wins Points Titans")
    for seat in game.state.seats:
        answer = game.write(seat, "event withdraw Cup")
        assert answer.says("in a new mail") and not answer.says("Did you mean")


def test_a_challenge_by_mail_starts_a_game(tmp_path):
    ladder = Season(tmp_path, "ladder", 3)
    ladder.do("event start Cup")
    assert confirmed(ladder.club, "Cy", "challenge Ann").says("the game starts at once")
    assert list(ladder.seats("cup-1")) == ["Cy", "Ann"]


def test_a_pair_is_entered_once_both_have_agreed(tmp_path):
    pairs = Season(tmp_path, "twins, knockout", config="lobby = true")
    assert answer(pairs.club.write_afresh("Ann", "event enter Cup")).says("played in pairs")
    confirmed(pairs.club, "Ann", "set name Ann\nevent enter Cup with bob@example.org")
    assert pairs.view.entries == 0
    pairs.club.reply(pairs.last_letter("Bob"), "confirm")
    assert pairs.column("Player") == ["Ann & bob@example.org"]


def test_an_automatic_responder_is_soon_left_unanswered(tmp_path):
    cup = Season(tmp_path, "heats", 2)
    mails = [cup.last_letter("Ann")]
    for _ in range(12):
        mails = mails and cup.club.reply(mails[0], "I am on leave until Monday.")
    assert not mails


def test_an_order_that_was_mailed_twice_runs_once(tmp_path):
    cup = Season(tmp_path, "table 2", 4)
    first, second = (answer(cup.club.write_afresh("op", "event swap cup: ANN, bob")) for _ in range(2))
    cup.club.reply(first, "confirm")
    assert answer(cup.club.reply(second, "confirm")).says("carried out already")
    assert cup.seating() == [["Bob", "Di"], ["Ann", "Cy"]]


@pytest.mark.parametrize("order", ["swap Cup: Ann, Bob", "start Cup"])
def test_a_confirm_that_would_do_something_else_asks_afresh(tmp_path, order):
    cup = Season(tmp_path, "table 2", 4)
    asked = answer(cup.club.write_afresh("op", f"event {order}"))
    cup.do("event swap Cup: Bob, Ann")
    before = cup.view
    again = answer(cup.club.reply(asked, "confirm"))
    assert again.says("Things have changed") and again.says("Its answer would be") and cup.view == before
    cup.club.reply(again, "confirm")
    assert cup.view != before


def test_a_start_can_be_confirmed_on_a_later_day(tmp_path):
    cup = Season(tmp_path, "round days 30", 3)
    asked = answer(cup.club.write_afresh("op", "event start Cup"))
    cup.club.wait(timedelta(days=1), days=2)
    assert answer(cup.club.reply(asked, "confirm")).says("The round has 30 days") and cup.games()


def test_a_mistyped_event_is_offered_by_mail_and_never_guessed_elsewhere(cup):
    cup.do("event new Spring Cup")
    assert "Did you mean Spring Cup?" in cup.refusal("event enter sprng cup", "Di")
    asked = answer(cup.club.write_afresh("Di", "event enter sprng cup"))
    assert asked.says("`event enter Spring Cup`")
    assert answer(cup.club.reply(asked, "confirm")).says("You are in Spring Cup")


def test_entrants_of_like_names_are_told_apart_by_number(cup):
    cup.do("event enter Cup: Jo Ash <ash@example.org>, Jo Elm <elm@example.org>")
    assert "Jo Ash (No. 4) or Jo Elm (No. 5). Give the number" in cup.refusal("event withdraw Cup: Jo")
    assert "Jo Elm is withdrawn" in cup.do("event withdraw Cup: No. 5")


def test_a_forfeit_lapses_when_another_game_has_taken_the_name(tmp_path):
    cup = Season(tmp_path, "knockout", 2)
    cup.do("event start Cup")
    (name,) = cup.games()
    asked = answer(cup.club.write_afresh("op", "event forfeit Cup: ann because she has left"))
    assert asked.says("the game of Ann and Bob") and asked.says("That decides Cup")
    cup.do(f"event void Cup: {name} and replay because of a leak")
    again = answer(cup.club.reply(asked, "confirm"))
    assert again.says("Things have changed") and cup.games("running") == [name]
    assert answer(cup.club.reply(again, "confirm")).says("That decides Cup") and not cup.games("running")


def test_a_forfeit_outlasts_a_result_at_another_table(tmp_path):
    cup = Season(tmp_path, "knockout", 4)
    cup.do("event start Cup")
    asked = answer(cup.club.write_afresh("op", "event forfeit Cup: ann because she has left"))
    cup.award(next(x for x in cup.games() if "Bob" in cup.seats(x)), "Bob")
    done = answer(cup.club.reply(asked, "confirm"))
    assert not done.says("decides") and not cup.games("running")


@pytest.mark.parametrize(("config", "order"), [("", "event list"), ("lobby = true", "games")])
def test_the_last_answer_to_new_mail_points_to_replies(tmp_path, config, order):
    club = Season(tmp_path, "heats", 2, config=config).club
    *earlier, last = (answer(club.write_afresh("op", order)) for _ in range(10))
    assert last.says("no answer for up to an hour") and not any(x.says("no answer for") for x in earlier)
    assert not club.write_afresh("op", order)
    assert answer(club.reply(last, "confrim"))
    for text in ("event new Shield", "event start Cup", "event write Cup: Hello", "event end Cup"):
        asked = answer(club.reply(last, text))
        assert asked.says("Its answer would be")
        last = answer(club.reply(asked, "confirm"))


@pytest.mark.parametrize(
    ("who", "text"),
    [("op", "event withdraw Cup: Ann because she has moved"), ("Ann", "event withdraw Cup, because I moved")],
)
def test_a_withdrawal_may_give_a_reason(cup, who, text):
    assert "withdrawn" in cup.do(text, who)


def test_a_refused_order_stops_those_below_it(cup):
    asked = answer(cup.club.write_afresh("op", "event withdraw Cup: Zed\nevent start Cup"))
    assert asked.says("`event start` was left out")
    cup.club.reply(asked, "confirm")
    assert not cup.games()


@pytest.mark.parametrize("order", ["forfeit Cup: {}", "void Cup: cup-1-1"])
@pytest.mark.parametrize("step", ["move", "resign", "resign in secret"])
def test_a_forfeit_or_void_lapses_when_play_moves_on(tmp_path, order, step):
    cup = Season(tmp_path, "heats", 4)
    cup.do("event start Cup")
    game = cup.club.game("cup-1-1")
    stays = next(name for name, seat in cup.seats("cup-1-1").items() if seat != game.state.mover)
    asked = answer(cup.club.write_afresh("op", f"event {order.format(stays)} because so"))
    if step == "move":
        game.first_moves(1)
    else:
        # A resignation is secret until the seat's turn comes.
        others = (x for name, x in cup.seats("cup-1-1").items() if name != stays and x != game.state.mover)
        seat = game.state.mover if step == "resign" else next(others)
        game.write(seat, "resign")
        game.write(seat, "confirm")
    mails = cup.club.reply(asked, "confirm")
    assert any(x.says("Things have changed") for x in mails) == (step != "resign in secret")


def test_a_letter_may_tell_its_readers_what_to_send(cup):
    confirmed(cup.club, "op", "event write Cup: To leave, send\nevent end Cup\nEvents start in May.\nend")
    assert cup.last_letter("ann").says("To leave, send event end Cup Events start in May.")
    assert cup.view.status == "open"


def test_the_last_warning_about_a_key_says_that_it_is_the_last(tmp_path):
    club = Season(tmp_path, "").club
    club.start()
    warnings = [x for _ in range(11) for x in club.write_afresh("red", "done") if "No valid key" in x.subject]
    assert [x.says("get no answer for up to an hour") for x in warnings] == [False] * 9 + [True]
