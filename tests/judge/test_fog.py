"""Non-interference: games that differ only in what somebody may not know send that person the same bytes.

Each story is played once for each of its variants. Then everybody who may not know the difference asks for
all that can be asked, and their whole mailboxes are compared with nothing but keys masked.
"""

from dataclasses import replace
from datetime import timedelta

import pytest

from adjudicator.mail import mask_keys
from tests.judge.fog_stories import BYSTANDERS, STORIES

LOOK_UPS = "status\nhistory\nchart\nhelp Angel\nshow Rd01\nshow Rd02\nshow Bu01\nshow Bu02"


def mailboxes(stage, game, watchers):
    """Each message, with all that its templates were given, since an operator may write others."""
    game.club.wait(days=1, step=timedelta(days=1))  # the observer's digest
    for who in watchers:
        game.write(who, f"{LOOK_UPS}\nlog" if who == "gm" else LOOK_UPS)
    game.write(watchers[0], "preview\nroll")
    game.write(watchers[0], "summon Angel from Rd01")
    return {
        who: [
            mask_keys(
                mail.raw.decode().replace("=\r\n", "") + repr(stage.reports[mail.key]).replace("), ", "\n")
            )
            for mail in game.club.mail_to(game.member(who).address)
        ]
        for who in watchers
    }


def assert_same_mail(stage, play, watchers, variants):
    first, *others = (mailboxes(stage, play(stage, variant), watchers) for variant in variants)
    for other in others:
        for who in watchers:
            for one, another in zip(first[who], other[who], strict=False):
                assert one.splitlines() == another.splitlines(), who
            assert len(first[who]) == len(other[who]), who


@pytest.mark.parametrize("maps", ["for one", pytest.param("for all", marks=pytest.mark.long)])
@pytest.mark.parametrize("name", STORIES)
@pytest.mark.slow
def test_nothing_hidden_changes_a_byte(stage, name, maps):
    play, watchers, variants = STORIES[name]
    if maps == "for one":
        stage.collector.text_only = {"Red", "Blue", "Gold", *BYSTANDERS} - {watchers[0]}
    assert_same_mail(stage, play, watchers, variants)


@pytest.mark.parametrize(
    ("name", "watcher", "leak"),
    [
        ("how_a_split_divided", "Blue", lambda game: game.state.contents.get("Rd02")),
        ("steps_not_yet_past_a_point", "Green", lambda game: game.log.head.number),
    ],
)
def test_a_leak_would_be_caught(stage, name, watcher, leak):
    play, _, variants = STORIES[name]
    stage.collector.text_only = {"Red", "Blue", *BYSTANDERS}
    stage.collector.alter = lambda report: replace(report, notices=(str(leak(stage.game)),))
    with pytest.raises(AssertionError, match=watcher):
        assert_same_mail(stage, play, [watcher], variants[:2])
