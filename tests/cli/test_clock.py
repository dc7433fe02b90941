"""A new game's clock from the options and the config, and the operator's standby list."""

from datetime import timedelta

import pytest

from adjudicator.config import ConfigError
from adjudicator.store.games import game_named
from tests.cli.test_game import TWO, run
from tests.support.club import Club

DAY, NONE = timedelta(days=1), timedelta()
CLOCK = '[clock]\nbank = "7d"\nincrement = "1d"\nbank_cap = "2 weeks"\nskip_weekends = true'


@pytest.mark.parametrize(
    ("config", "options", "expected"),
    [
        (CLOCK, "", (3 * DAY, 7 * DAY, DAY, 14 * DAY, True)),
        (CLOCK, "--bank 9d --count-weekends", (3 * DAY, 9 * DAY, DAY, 14 * DAY, False)),
        (CLOCK, "--deadline 2d", (2 * DAY, NONE, DAY / 2, NONE, True)),
        (CLOCK, "--bank off", (3 * DAY, NONE, DAY / 2, NONE, True)),
        (CLOCK, "--deadline off", (NONE, NONE, DAY / 2, NONE, True)),
        ("", "--deadline off --bank 5d", (3 * DAY, 5 * DAY, DAY / 2, NONE, False)),
    ],
)
def test_an_option_goes_before_the_configs_clock(tmp_path, config, options, expected):
    club = Club(tmp_path, config)
    assert run(club, f"game new amber {TWO} {options}").output.startswith("Started")
    with club.database.reading() as session:
        x = game_named(session, "amber").options
    assert (x.allowed, x.bank, x.increment, x.bank_cap, x.skip_weekends) == expected


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--increment 1d", "needs a bank"),
        ("--bank 7d --bank-cap 2d", "cannot be less"),
        ("--bank 60w", "a year"),
    ],
)
def test_a_bank_that_makes_no_sense_is_refused(tmp_path, options, says):
    assert says in run(Club(tmp_path), f"game new amber {TWO} {options}").output


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("bank = 7", "a time in quotes"),
        ('increment = "1d"', "needs a bank"),
        ('bnk = "1d"', "did you mean bank"),
    ],
)
def test_a_fault_in_the_configs_clock_is_named(tmp_path, line, says):
    with pytest.raises(ConfigError, match=says):
        Club(tmp_path, f"[clock]\n{line}")


def test_the_operator_keeps_the_standby_list(tmp_path):
    club = Club(tmp_path)
    assert "Added bob@" in run(club, "standby add", "Ann Lee <ann@example.org>", "bob@example.org").output
    assert "is not a standby" in run(club, "standby remove cy@example.org bob@example.org").output
    assert run(club, "standby list").output.split() == ["ann@example.org", "Ann", "Lee", "bob@example.org"]
    run(club, "standby remove", "Ann Lee")
    club.tick()
    club.reply(club.mail_to("bob")[0], "standby off")
    assert run(club, "standby list").output == "Nobody is a standby.\n"
