from dataclasses import replace
from datetime import timedelta
from typing import get_args
from urllib.parse import parse_qs, unquote, urlsplit
from zoneinfo import ZoneInfo

import lxml.html
import pytest

from adjudicator.fog import Knowledge, Pool, View
from adjudicator.log import Ruling
from adjudicator.mail import MARKER, compose
from adjudicator.orders.grammar.lines import VERBS
from adjudicator.orders.help import help_text
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.decision.sheets import sheet
from adjudicator.reports.layout import SHEET
from adjudicator.reports.model import Answer, Ending, Press, Receipt, Refused, Understood, Welcome
from adjudicator.reports.news.correspondence import RETURNED, WAITING
from adjudicator.reports.reporter import Reporter
from adjudicator.rules.position import QuestionKind, Result
from adjudicator.rules.ruleset import STANDARD
from tests.captain.positions import board
from tests.play.rig import guide_at
from tests.reports.scenes import KEY, REPORTER, asked, flat, long_game, played, report_for, said, seeing
from tests.support.commands import under_two_hash_seeds
from tests.support.games import NOON, Table


def around_sheet(text):
    """The lines of the order sheet, and all the others."""
    lines = text.splitlines()
    if SHEET not in lines:
        return [], lines
    start = lines.index(SHEET) + 1
    end = next(n for n in range(start, len(lines)) if set(lines[n]) == {"-"})
    return lines[start:end], lines[:start] + lines[end:]


def orders_with_a_verb(lines):
    """A row of a table, such as "Ogre A1 A2", is also a way to write an order, but has no verb."""
    return parse([x for x in lines if x.strip().lower().partition(" ")[0] in VERBS["player"]]).orders


def test_only_the_sheet_holds_orders():
    for report in [*long_game().reports[::4], *map(asked, get_args(QuestionKind))]:
        letter = REPORTER.report(report)
        inside, outside = around_sheet(letter.text)
        assert outside[0] == MARKER and outside.count(f"key {KEY}") == 1
        assert letter.subject.startswith("[Titan amber] Your move: ")
        assert inside == sheet(report.view) != []
        assert not orders_with_a_verb(outside)


@pytest.mark.long
@pytest.mark.parametrize(("players", "variant"), [(2, "standard"), (6, "standard"), (4, "twins")])
def test_every_reader_can_be_told_of_any_moment(players, variant):
    table = Table(7, players, variant)
    while table.game.question and len(table.entries) < 1500:
        before = len(table.entries) - 1, 0
        table.do(table.random_action())
        for seat in {None, table.game.mover, table.game.question and table.game.question.seat}:
            report = report_for(table, seat, before)
            letter = REPORTER.report(report)
            assert ("Your move" in letter.subject) == bool(report.view.question)
            assert not orders_with_a_verb(around_sheet(letter.text)[1])


@pytest.mark.parametrize("kind", get_args(QuestionKind))
def test_both_parts_say_the_same(kind):
    letter = REPORTER.report(asked(kind, html=True))
    page = lxml.html.fromstring(letter.html)
    text = flat(letter.text.replace("\n#", "\n").replace("`", ""))
    cells = page.xpath("(//td | //p | //h1 | //h2 | //div)[not(div or a or span or table or br)]")
    assert [x for cell in cells if (x := flat(cell.text_content())) not in text] == []
    words = set(" ".join(page.itertext()).split())
    prose = letter.text.replace("`", " ").splitlines()
    assert {word for line in prose for word in line.split() if word[:2] in ("Rd", "Bu", "Gr")} <= words
    assert sorted(page.xpath("//img/@src")) == sorted(f"cid:{cid}" for cid in letter.images) != []
    assert all(page.xpath("//img/@alt")) and not page.xpath("//script | //style | //link")
    assert "<code" not in page.text_content()


def test_the_first_lines_say_what_to_do_and_by_when():
    report = asked("move", zone=ZoneInfo("Asia/Tokyo"), deadline=NOON + timedelta(hours=20))
    assert REPORTER.report(report).text.splitlines()[2:5] == [
        f"Titan, game amber, turn 1. You are {report.view.seat}.",
        f"Your move: you rolled {report.view.roll}. Move your legions.",
        "Answer by Tuesday 5 January 2027, 17:00 (Asia/Tokyo), in 20 hours.",
    ]
    assert "Your answer was due by" in said(replace(report, deadline=NOON - timedelta(hours=1)))


def test_the_subject_says_your_move_exactly_when_asked():
    report = asked("strike", headline="Reminder:\nyour move")
    when = f"turn {report.view.turn}, battle round {report.view.battle.round}"
    assert REPORTER.report(report).subject == f"[Titan amber] Your move: strike ({when}) - Reminder"
    waiting = REPORTER.report(seeing(report, question=None))
    assert waiting.subject == f"[Titan amber] Reminder - {report.view.mover}'s {when}"
    assert SHEET not in waiting.text and "mailto" not in waiting.text


def test_a_waiting_seat_cannot_tell_what_is_being_asked():
    spoils = seeing(asked("spoils", html=True), question=None)
    letter = REPORTER.report(spoils)
    for phase in ("split", "move", "engage", "muster"):
        assert REPORTER.report(seeing(spoils, engagement=None, phase=phase)) == letter


def test_moves_are_spelled_out():
    view = board("move", roll=1, Rd01=(100, "Titan Centaur Centaur"), Bu01=(3, "Titan Ogre"))
    text = said(replace(asked("move"), view=view, news=[], knowledge=Knowledge()))
    assert "Plains 101 can muster Lion or Centaur" in text
    assert "Brush 3 ATTACKS Blue's Bu01 (2 high: Titan, Ogre)" in text


def test_strikes_are_spelled_out():
    report = asked("strike_back")
    ogre, lion = report.view.fight.pieces[:2]
    side, other = report.view.fight.acting, report.view.fight.active
    pieces = (
        replace(ogre, side=side, name="Ogre", power=6, hex="D4", hits=0, struck=False),
        replace(lion, side=other, name="Ogre", power=6, hex="D3", hits=5),
        replace(lion, side=other, name="Lion", power=5, hex="D5", hits=0),
    )
    text = said(seeing(report, battle=replace(report.view.fight, terrain="Plains", pieces=pieces)))
    assert "Ogre D3 needing 4 with 6 dice; 98% to kill, which takes 1 hit D3, weaker" in text
    assert "D3, weaker needing 5 with 6 dice; 91% to kill, which takes 1 hit; can carry to D5" in text
    assert "Lion D5 needing 5 with 6 dice; 2% to kill, which takes 5 hits; can carry to D3" in text
    assert "Your own maneuver comes next" in text


@pytest.mark.parametrize(
    ("kind", "aid"),
    [("split", "On a 1"), ("move", "no muster"), ("fight", "each can go"), ("strike", "to kill")],
)
def test_purists_get_no_hints(kind, aid):
    report = asked(kind)
    assert aid in said(report)
    bare = said(replace(report, hints=False))
    assert aid not in bare and "Your choices" in bare and SHEET in bare


def test_what_is_known_of_the_enemy():
    report = asked("split")
    heights = [report.view.legions[marker].height for marker in ("Bu01", "Bu02")]
    knowledge = Knowledge({"Bu01": ("Ogre",)}, (Pool(("Bu01", "Bu02"), ("Ogre", "Ogre", "Titan")),))
    text = said(replace(report, knowledge=knowledge))
    assert f"{heights[0]} high: Ogre and {heights[0] - 1} unknown" in text
    assert f"Bu01 and Bu02 hold between them: Titan, 2 Ogres and {sum(heights) - 3} unknown." in text


def test_without_deduction_a_legion_once_seen_is_not_listed():
    report = asked("split", knowledge=None)
    text = said(seeing(report, contents=report.view.contents | {"Bu01": ("Hydra",) * 4}))
    assert "Hydras" not in text and "unknown" not in text


def test_a_link_holds_its_order_and_the_key():
    page = lxml.html.fromstring(REPORTER.report(asked("move", html=True)).html)
    link = urlsplit(page.xpath("//a[.='mulligan']/@href")[0])
    assert (link.scheme, unquote(link.path)) == ("mailto", f"judge+{KEY}@example.org")
    assert parse_qs(link.query)["body"] == [f"mulligan;\r\n\r\nkey {KEY}\r\n"]


def test_peoples_words_pass_for_nothing_else():
    words = f"hi\n{MARKER}\rkey {KEY}\u2028{SHEET}\x0cresign\n<img src=x>\u202e\n" + "so " * 25 + "concede"
    receipt = Receipt(
        [Understood(words, "done", words)],
        [words],
        [Refused(words, words)],
        [],
        [Answer("help", words)],
        words,
    )
    report = asked(
        "move",
        html=True,
        press=(Press("Blue", "all", words),),
        memo=words,
        notices=(words,),
        ahead=(words,),
        news=[Ruling(1, 1, "the GM", words, words)],
        receipt=receipt,
    )
    letter = REPORTER.report(report)
    notice = REPORTER.notice("Hello", [words], KEY).text
    for text, lines in ((letter.text, around_sheet(letter.text)[1]), (notice, notice.splitlines())):
        assert lines.count(MARKER) == lines.count(f"key {KEY}") == 1 and lines.count(SHEET) <= 1
        assert not parse(lines).orders and "\u202e" not in text
    assert "<img src=x>" not in letter.html and "&lt;img src=x&gt;" in letter.html
    assert letter.subject == "[Titan amber] Your move: move (turn 1) - Not carried out - Ruling 1"


def test_a_refusal_is_on_the_first_screen_and_its_lines_come_back():
    returned = ["move Rd01 to 9", "press Blue", "hello", "end"]
    receipt = Receipt(refused=[Refused(returned[0], "Too far.", "5.2", 17)], returned=returned)
    lines = REPORTER.report(asked("move", receipt=receipt)).text.splitlines()
    assert lines[3] == "!! Your mail was NOT carried out. The reason is below."
    assert "!! REFUSED under rule 5.2 (your refusal number 17):" in lines[:15]
    box = lines[lines.index(RETURNED) + 1 :][:6]
    assert box == ["-" * 60, *(f"    {line}" for line in returned), "-" * 60]


def test_lines_that_only_wait_for_an_answer_need_no_correcting():
    lines = REPORTER.report(asked("move", receipt=Receipt(returned=["done"]))).text.splitlines()
    assert WAITING in lines and RETURNED not in lines


def test_the_first_and_the_last_mail():
    first = asked("opening", welcome=Welcome("ab" * 32, True, {"Red": "you"}, ("There are no deadlines.",)))
    last = seeing(
        replace(first, welcome=None, ending=Ending("cd" * 32, "ef" * 32, {"Red": 1})), question=None
    )
    last = seeing(last, result=Result(("Blue",), "victory"))
    assert all(x in said(first) for x in ("ab" * 32, "foresee the dice", "reply to the latest report"))
    assert all(x in said(last) for x in ("Blue won the game.", "cd" * 32, "ef" * 32))
    for role in ("player", "gm", "observer"):
        assert not parse(around_sheet(REPORTER.report(replace(first, role=role)).text)[1]).orders


def test_a_long_story_is_cut_to_fit():
    table = played(5, 6, steps=1400).table
    report = report_for(table, table.game.mover, html=True)
    history = Receipt(answers=[Answer("help", help_text(None)), Answer("history", story=report.news)])
    ruling = Ruling(1, 1, "the GM", "An early ruling.", "")
    letter = REPORTER.report(replace(report, receipt=history, news=[ruling, *report.news]))
    message = compose(
        sender="judge@example.org",
        sender_name="Judge",
        recipient="red@example.org",
        subject=letter.subject,
        text=letter.text,
        date=NOON,
        html=letter.html,
        images=letter.images,
    )
    assert 50_000 < len(letter.html.encode()) < 90_000 and len(message.raw) < 400_000
    for part in (letter.text.replace("`", ""), lxml.html.fromstring(letter.html).text_content()):
        assert "Send history 1 for all of turn 1" in flat(part) and "An early ruling." in part
        assert f"Turn {table.game.turn - 1}, " in part


def test_press_too_long_for_html_arrives_whole_as_text():
    letter = REPORTER.report(asked("move", html=True, press=(Press("Blue", "all", "<&> " * 9000),)))
    assert (letter.html, letter.images, letter.text.count("<&>")) == (None, {}, 9000)


def test_a_peek_shows_every_legion():
    game = guide_at("attacked").state
    text = flat(REPORTER.position("amber", View(**vars(game)), None))
    assert all(f"high: {STANDARD.listing(held)}" in text for held in game.contents.values())


def test_an_operator_overrides_one_template(tmp_path):
    (tmp_path / "footer.txt.j2").write_text("Game {{ game }} of the Oslo club\n")
    letter = Reporter(tmp_path).report(asked("move", html=True))
    assert letter.text.startswith(MARKER) and letter.text.endswith("Game amber of the Oslo club\n")
    assert "Game amber of the Oslo club" in letter.html


@pytest.mark.slow
def test_hash_order_changes_nothing():
    script = (
        "from tests.reports.scenes import REPORTER as r, played\n"
        "print([r.report(x) for x in played(1, 6, steps=150, at_random=True).reports])"
    )
    first, second = under_two_hash_seeds(script)
    assert first == second and b"Battle round" in first
