"""A GM's commands for all their games."""

from datetime import timedelta

import pytest

from adjudicator.store.games import game_named
from tests.support.club import Club

PAUSE = "pause until 2027-01-20"


@pytest.fixture
def club(tmp_path):
    """Ann is the GM of amber and beryl, and plays in beryl. Coral has another GM."""
    club = Club(tmp_path)
    club.start("amber", gm="ann")
    beryl = club.start("beryl", players=["ann", "bob"], gm="ann", away_days=5)
    club.start("coral", gm="cy")
    for seat in ("Red", "Blue"):
        beryl.write(seat, "status")
    return club


def paused(club):
    with club.database.reading() as session:
        rows = [game_named(session, name) for name in ("amber", "beryl", "coral")]
        return [row.name for row in rows if any(span.end > club.now for span in row.pauses)]


def send(club, text):
    return club.game("amber").write("gm", text)


@pytest.mark.parametrize(
    "text",
    [
        "pause until 2027-01-07 in all games because of a move",
        "Pause all my games until 2027-01-07 because of a move.\n\nThanks,\nAnn",
        "all games\npause until 2027-01-07\nbecause of a move",
        "In all games: pause until 2027-01-07 because of a move",
    ],
)
def test_one_mail_pauses_each_of_a_gms_games_by_a_ruling_of_its_own(club, text):
    answer = send(club, text)
    assert paused(club) == ["amber", "beryl"]
    assert answer.says("amber: The clock is paused") and answer.says("counts as 60 hours away for Red")
    for name in ("amber", "beryl"):
        assert club.game(name).latest("Blue").says("of a move")
    club.reply(answer, "resume all games because it is done")
    assert paused(club) == []


def test_a_gm_who_plays_gains_no_more_than_by_a_mail_to_that_game(club):
    answer = send(club, f"{PAUSE} in all games because of a move")
    assert paused(club) == ["amber"] and answer.says("beryl: NOT carried out until another player consents")
    club.game("beryl").write("Blue", "consent 1")
    assert paused(club) == ["amber", "beryl"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{PAUSE} in all games", "That needs a reason"),
        (f"preview\n{PAUSE} in all games", "amber: Only a preview"),
        (f"all games\n{PAUSE}\npeek\nbecause so", "Only `pause`"),
        ("end game in all games because so", "Only `pause`"),
        ("announce We stop in all games.", "announce We stop in all games."),
    ],
)
def test_what_pauses_nothing_says_why(club, text, says):
    assert send(club, text).says(says) and paused(club) == []


def test_the_words_all_games_in_a_reason_are_only_words(club):
    send(club, f"{PAUSE} because I am behind in all games")
    assert paused(club) == ["amber"]


@pytest.mark.parametrize("more", ["Unless the exams are moved.", "extend 1 day because so"])
def test_a_mail_in_doubt_waits_for_a_yes_which_runs_it_once(club, more):
    question = send(club, f"pause until 2027-01-06 in all games because so\n\n{more}")
    assert question.says("Nothing has been done yet") and paused(club) == []
    club.reply(question, "yes")
    assert paused(club) == ["amber", "beryl"]
    send(club, "resume in all games because so")
    club.reply(question, "yes")
    assert paused(club) == []


@pytest.mark.parametrize(("days", "answer"), [(0, "no"), (0, "Yes, but only in amber"), (8, "yes")])
def test_any_other_answer_runs_nothing(club, days, answer):
    question = send(club, f"{PAUSE} in all games because so\n\nUnless the exams are moved.")
    club.now += timedelta(days=days)
    club.reply(question, answer)
    assert paused(club) == []


def test_a_missing_reason_is_asked_for_and_a_long_one_shown_first(club):
    question = send(club, "pause until 2027-01-06 in all games")
    (offer,) = club.reply(question, "because the server moves, and I will be away, but not for long")
    assert paused(club) == [] and offer.says("but not for long")
    club.reply(offer, "yes")
    assert paused(club) == ["amber", "beryl"]


def test_a_sentence_for_all_games_is_offered_for_all(club):
    answer = send(club, "Please pause all my games until 6 January because of a move")
    assert answer.says("in all your games: pause until 2027-01-06 because of a move") and not paused(club)
    club.reply(answer, "yes")
    assert paused(club) == ["amber", "beryl"]


def test_a_players_key_commands_no_game(club):
    club.game("beryl").write("Red", f"{PAUSE} in all games because so")
    assert paused(club) == []
