"""An operator who plays may read the daemon's log and `mail list`."""

import logging

from adjudicator.daemon import Daemon
from adjudicator.mail import compose_reply, maildir
from tests.support.club import Club, address_of
from tests.support.commands import run


def test_press_leaves_no_trace_in_the_log(tmp_path, caplog):
    club = Club(tmp_path)
    game = club.start(players=3)
    daemon = Daemon(club.config, club.database, club.judge, lambda: club.now)
    daemon.run_once()
    for seat in ("Red", "Blue"):
        orders = "press Green: Let us be friends\n\nstatus"
        maildir.deliver(
            club.config.maildir.inbox,
            compose_reply(game.latest(seat).raw, address_of(seat), orders, club.now),
        )
    with caplog.at_level(logging.INFO, "adjudicator"):
        daemon.run_once()
    assert [x.sender for x in game.member("Green").delivery.press_sent] == ["Red", "Blue"]
    assert caplog.text == ""


def test_mail_that_only_waits_is_listed_without_its_address(tmp_path):
    club = Club(tmp_path)
    report = club.start(players=3).latest("Red")
    club.sending = False
    club.reply(report, "press Green: Let us be friends")
    listing = run(club.config_path, "mail", "list")
    assert ("queued" in listing, "@" in listing, "amber" in listing) == (True, False, False)
