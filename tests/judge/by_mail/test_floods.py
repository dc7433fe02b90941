"""One mail cannot keep every game waiting."""

import pytest

from adjudicator.judge.by_mail import incoming, receiving, visitors
from adjudicator.judge.commands.gm import MAX_REASON
from adjudicator.mail.limits import MAX_OWN_LINES
from adjudicator.orders.reading.parser import parse
from tests.support.capped import capped
from tests.support.club import Club
from tests.support.commands import run

SETTINGS = "lobby = true\nkeyless_answers_per_hour = 2"


def digits(count):
    return "\n".join(f"we 3 1 4 1 5 9 2 6 5 3 5 8 9 7 9 3 2 3 8 {number}" for number in range(count))


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, SETTINGS)


@pytest.fixture
def parsed(monkeypatch):
    """The number of lines in each text that is parsed for somebody without a member's key."""

    def counting(lines, **options):
        counts.append(len(lines))
        return parse(lines, **options)

    counts = []
    for module in (incoming, receiving, visitors):
        monkeypatch.setattr(module, "parse", counting)
    return counts


def test_a_players_flood_is_refused_quickly(club):
    game = club.start()
    game.write("Red", "status")
    club.database.close()  # a connection must not cross a fork
    assert capped(lambda: game.write("Red", digits(1990)).says("more than 500 lines"), 1)


def test_reading_stops_after_so_many_lines_that_are_no_orders():
    lines = ["Lovely weather today"] * 20_000
    assert "at most 200 lines" in capped(lambda: parse(lines).mistakes[0].message)


def test_a_strangers_flood_is_dropped_quickly(club):
    club.database.close()
    floods = [digits(1990), digits(MAX_OWN_LINES), digits(MAX_OWN_LINES).replace("we", "we help")]
    assert capped(lambda: [club.write_afresh("eve", flood) for flood in floods], 1) == [[], [], []]


def test_a_long_press_is_no_flood(club):
    answer = club.start().write("Red", "\n".join(["press Blue", *["Line of a poem"] * 400, "end"]))
    assert not answer.says("at most")
    assert any(mail.says("Line of a poem") for mail in club.mail_to("Blue"))


def test_keyless_mail_is_not_parsed_without_a_lobby(tmp_path, parsed):
    club = Club(tmp_path)
    club.start()
    assert [len(club.write_afresh(who, "games")) for who in ("eve", "Red")] == [0, 1]
    assert parsed == []


def test_keyless_mail_is_parsed_only_while_its_mailbox_may_be_answered(club, parsed):
    assert club.write_afresh("eve", "Buy now") == parsed == []
    spellings = ("eve@gmail.com", "e.ve@gmail.com", "eve+more@googlemail.com")
    assert [len(club.write_afresh(who, "Hello\ngames")) for who in spellings] == [1, 1, 0]
    assert parsed == [2, 2]


def test_a_stray_key_is_parsed_only_while_its_owner_may_be_warned(club, parsed):
    report = club.start().latest("Red")
    assert [len(club.reply(report, "roll", "eve")) for _ in range(3)] == [1, 1, 0]
    assert parsed == [1, 1]


def test_a_gms_long_words_are_refused(club):
    game, words = club.start(gm="gm"), "it is so " * (MAX_REASON // 9 + 1)
    assert game.write("gm", f"score Red 5 because {words}").says("A reason holds at most 2,000 characters")
    assert game.write("gm", f"announce: {words * 5}").says("An announcement holds at most 10,000")
    said = run(club.config_path, "gm", "amber", "score Red 5", "--reason", words, status=1)
    assert said == "Error: A reason holds at most 2,000 characters.\n"
    assert not any(entry.ruling for entry in game.entries())
