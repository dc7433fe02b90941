"""What comes first, and how briefly the rest is told."""

from dataclasses import replace
from datetime import timedelta

import pytest

import adjudicator.rules.events as e
from adjudicator.fog import NumberedEvent
from adjudicator.log import Ruling
from adjudicator.reports.layout import SHEET
from adjudicator.reports.news.headlines import headlines
from adjudicator.reports.news.summary import in_short
from adjudicator.reports.telling import chapters, sentence
from adjudicator.rules.position import Result
from adjudicator.rules.ruleset import STANDARD
from tests.play.rig import Rig, guide_at
from tests.reports.scenes import REPORTER, asked, long_game, report_for, report_on, said, seeing
from tests.support.games import NOON

GREEN = {"Gr01": "600 Titan Angel Ogre Ogre"}
BOARD = {"Rd01": "4 Titan Ogre Ogre", "Rd02": "11 Lion Lion", "Bu01": "500 Titan Lion"}
PAIRS = (("Red", "Green"), ("Blue", "Gold"))


def news(*events):
    return [x if isinstance(x, Ruling) else NumberedEvent(n, x) for n, x in enumerate(events, 1)]


def texts(story):
    return [line.text for chapter in story for line in chapter.lines]


def test_a_titans_death_leads_every_mail_and_the_dice_go_only_to_those_who_fought(stage):
    game = stage.battle("Troll:C3 Ranger:A3", "Titan:C4:5", **GREEN)
    stage.face = 6
    game.play("Red", "auto strike", "strike C3 at C4", "reinforce none")
    own = next(x for x in game.club.mail_to("Blue") if x.says("slain by"))
    other = game.write("Green", "status")
    assert "Your Titan was slain" in own.subject
    assert "Your Titan was slain by Red. You are out of the game." in "".join(own.text.splitlines()[:10])
    assert own.says("and rolled 6 6")
    told = " ".join(mail.subject + mail.text for mail in game.club.mail_to("Green"))
    assert (
        "Blue is out" in told
        and "rolled 6 6" not in told
        and "Bu02 was wiped out: Titan" in " ".join(told.split())
    )
    assert not other.says("rolled 6 6") and game.write("Green", "history").says("and rolled 6 6")


def test_the_subject_carries_the_gravest_news():
    report = asked("move")
    events = [Ruling(3, 1, "the GM", "Mind the clock.", ""), e.Eliminated("Blue", None)]
    events.append(e.Died("Red", "Rd01", ("Titan",), "slain"))
    for count, gravest in enumerate(["Ruling 3", "Blue is out", "Your Titan was slain"], 1):
        letter = REPORTER.report(replace(report, news=news(*events[:count])))
        assert letter.subject == f"[Titan amber] Your move: move (turn 1) - {gravest}"
    assert letter.text.index("Your Titan was slain. Blue is out of the game.") < letter.text.index("Mind the")
    assert letter.text.index("Mind the") < letter.text.index(SHEET)


def test_rewound_play_makes_no_headline():
    view = asked("move").view
    fallen = news(e.Rolled("Red", 1), e.Eliminated("Blue", None))
    assert headlines(view, fallen) and not headlines(view, [*fallen, NumberedEvent(3, e.Rewound(1, False))])


def test_the_map_the_sheet_and_the_choices_follow_each_other(tmp_path):
    (tmp_path / "report.txt.j2").write_text("{{ sections | map(attribute='name') | join(' ') }}")
    names = type(REPORTER)(tmp_path).report
    assert "map sheet choices news legions others supply" in names(asked("move", html=True)).text
    assert "news battleland sheet choices battleland ground legend" in names(asked("strike")).text


def test_another_seats_turn_is_one_line_and_its_battle_one_paragraph():
    report = report_for(long_game().table, None)
    story, events = in_short(report), [x.event for x in report.news]
    battles = [text for text in texts(story) if " attacked " in text]
    assert len(battles) == sum(isinstance(x, e.Engaged) for x in events) > 3
    assert not any("rolled" in text for text in battles)
    turns = sum(isinstance(x, e.TurnBegan) for x in events)
    assert len(texts(story)) <= turns + 2 * len(battles) + 4
    whole = " ".join(texts(story))
    for event in events:
        if isinstance(event, e.Resolved | e.Scored | e.Summoned | e.Reinforced | e.Acquired | e.Eliminated):
            assert sentence(NumberedEvent(0, event), None, STANDARD) in whole
        elif isinstance(event, e.Moved):
            assert f"{event.legion} to {event.land}" in whole
    assert whole.count("+") == sum(isinstance(x, e.Mustered) for x in events)


def test_without_deduction_a_short_turn_names_what_was_shown():
    turn = news(e.TurnBegan(2, "Blue"), e.Rolled("Blue", 3), e.Moved("Blue", "Bu01", 100, 41))
    turn.append(NumberedEvent(4, e.Mustered("Blue", "Bu01", 41, "Troll", ("Ogre", "Ogre"))))
    report = asked("move", news=turn)
    assert texts(in_short(report)) == ["Blue rolled 3 and moved Bu01 to 41 (+Troll)."]
    assert "(+Troll, showing 2 Ogres)" in said(replace(report, knowledge=None))
    assert "Bu01 moved from Tower 100 to Marsh 41" in said(replace(report, full_detail=True))


def test_a_mail_that_asks_nothing_is_short_and_has_no_map(stage):
    game = stage.turn(1, **BOARD, options={"html": True})
    answer = game.write("Red", "move Rd01 muster Troll\ndone")
    assert len(answer.text.splitlines()) < 50 and b"image/png" not in answer.raw
    status = game.write("Red", "status")
    assert b"image/png" in status.raw and status.says("Bu01 Tower 500, 2 high")


def test_hits_are_counted_as_rolled():
    struck = e.Struck("Blue", "Ogre", "C3", "Lion", "D4", False, False, 4, (5, 3, 6, 5, 4, 2), 2, True)
    assert sentence(NumberedEvent(1, struck), "Red", STANDARD).endswith(
        "5 3 6 5 4 2: 4 hits, slain with 2 to spare."
    )


@pytest.mark.parametrize(
    ("left", "words"),
    [
        (timedelta(days=3, seconds=-5), "in 3 days."),
        (timedelta(hours=60), "in 2 days and 12 hours."),
        (timedelta(hours=23, minutes=58), "in 1 day."),
        (timedelta(minutes=75), "in 75 minutes."),
    ],
)
def test_the_time_left_is_not_rounded_away(left, words):
    assert words in said(asked("move", deadline=NOON + left))


def test_a_half_round_in_which_nothing_happened_is_told(stage):
    game = stage.battle("Ogre:A1", "Lion:F4")
    game.play("Red", "hold")
    assert game.latest("Blue").says("Red moved nobody, and nobody struck.")
    assert game.write("Red", "history").says("Battle round 1, Red [")


def test_a_turn_blocked_by_a_partner_is_explained():
    blocked = news(e.TurnBegan(3, "Red"), e.Rolled("Red", 2), e.MovesEnded("Red"))
    why = "A seat whose every move is blocked by its partner moves nothing (rule 11.4)."
    assert texts(chapters(blocked, "Red", STANDARD, partners=True))[-1] == f"You moved no legion. {why}"
    for seat, words in (("Red", "You moved no legion."), ("Blue", "Red rolled 2. Red moved no legion.")):
        report = seeing(
            report_on(guide_at("second_turn"), seat, news=blocked),
            teams=PAIRS,
            question=None,
        )
        assert f"{words} {why}" in said(replace(report, hints=False))


def test_a_pairs_loss_is_explained():
    report = report_on(Rig().opening(4, variant="twins"), "Red")
    view = report.view
    losers, winners = view.teams
    view.result = Result(winners, "victory")
    del view.legions[view.legions_of(losers[0])[0].marker]
    assert "lost, since they are down to one legion between them" in said(report)
    for seat in losers:
        view.change_seat(seat, has_titan=False)
    assert said(report).count("lost, since") == said(report).count("both their Titans are dead") == 1


def test_whoever_owes_an_answer_is_not_told_that_nothing_is_asked(stage):
    game = stage.turn(1, **BOARD, options={"gm": "gm"})
    game.play("Red", "appeal that was unfair")
    for mail, task in ((game.latest("gm"), "on appeal 1."), (game.write("Blue", "new key"), "to confirm")):
        assert mail.says(task) and not mail.says("Nothing is asked")
    assert game.write("gm", "deny 1 because it was fair").says("Nothing is asked")


def test_resigning_is_explained_before_it_is_confirmed(stage):
    game = stage.engagement("Ogre Ogre", "Titan Lion", **GREEN)
    assert game.write("Blue", "resign").says("Your Titan is engaged, so it counts as slain")
    assert game.write("Green", "resign").says("on your next turn: your legions are shown and removed")
    assert stage.opening(4, variant="twins").write("Red", "resign").says("Your legions stay")


def test_a_settled_muster_notice_does_not_come_again(stage):
    game = stage.turn(1, **BOARD)
    game.play("Red", "move Rd01 muster Troll")
    game.operator("remove Ogre from Rd01 because of a slip")
    assert game.write("Red", "done").says("Rd01 can no longer muster as you ordered")
    assert not game.write("Red", "muster Rd01 Ogre").says("muster as you ordered")
    assert not game.write("Red", "status").says("muster as you ordered")


def test_the_last_mail_says_how_to_open_the_replay(stage):
    game = stage.opening()
    game.operator("end game because it is late")
    last = game.latest("Red")
    assert [x.get_filename() for x in last.message.iter_attachments()] == ["amber.zip"]
    assert last.says("amber.zip") and last.says("replay") and last.says("index.html")
