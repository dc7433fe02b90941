"""Orders as people type them, blocks, keys and reasons."""

from datetime import timedelta

import pytest

from adjudicator.orders import Line, Parsed, ahead, anytime, gm, lobby, play
from adjudicator.orders.reading.parser import parse

KEY = "tk" + "abcdefgh234567abcdefgh"

TYPED = """\
MOVE RD01 TO 42. => move Rd01 to 42
move rd1 42 => move Rd01 to 42
Move Cross to Swamp 42! => move Rd01 to 42
move Rd 01 to 42 (swamp) => move Rd01 to 42
move Rd01 -> 42 # safe => move Rd01 to 42
\uff4d\uff4f\uff56\uff45\u3000Rd\uff10\uff11 to \uff14\uff12\u3002 => move Rd01 to 42
\ufeffmove\u00a0Rd01\u200b to\t42 => move Rd01 to 42
\u2022 move Rd01 to 42, muster tro => move Rd01 to 42 muster Troll
12) move Die to 42 muster Lions side left => move Bk03 to 42 side left muster Lion
1. roll => roll
(2) roll => roll
1.roll => roll
a) roll => roll
o roll => roll
- 3. *roll* => roll
\u201croll\u201d => roll
Done\u2026 => done
Fight! :) => fight
split rd1 rd3 2 ogres, centaur => split Rd01 into Rd03: Ogre Ogre Centaur
Split Cross into Fist \u2013 Ogre x2 and Gar \u00d72 => split Rd01 into Rd03: Ogre Ogre Gargoyle Gargoyle
split Rd01:2x cen+Ogre => split Rd01: Centaur Centaur Ogre
split Rd01: two Colossi, six Hydras => split Rd01: Colossus Colossus Hydra Hydra Hydra Hydra Hydra Hydra
muster Rd01 Troll with 2 Ogres => muster Rd01 Troll with Ogre
teleport rd1 300 side left showing ang => teleport Rd01 to 300 showing Angel side left
propose die wins, losing 2 ogres => propose Bk03 wins losing Ogre Ogre
enter 3 Cyclopes at b2, b3 and a3 => enter Cyclops at B2 B3 A3
move c3-d4 => move C3 to D4
move lion d4 => move Lion to D4
shoot ran tro or e4 => strike Ranger at Troll or E4
strike d4 e3 with 6 dice, needing 6, carry none => strike D4 at E3 needing 6 with 6 dice carry none
Manoeuvre: => maneuver:
Strike back => strike back:
if roll 4,1: Move rd1 muster best => if roll 1, 4: move Rd01 muster best
if roll 1\u20133 or 6 then done => if roll 1, 2, 3, 6: done
Auto strike on => auto strike
auto flee all off => auto flee off
auto flee all over 1.5\u00d7 => auto flee all over 1.5x
rule h5.2. => rule H5.2
Help? => help
help strike back => help strike
away 2027\u201101\u201110 \u2013 2027-1-20 => away 2027-01-10 to 2027-01-20
set timezone america/new york => set timezone America/New_York
set timezone etc/gmt+5 => set timezone Etc/GMT+5
set address Ann@example.org<mailto:Ann@example.org> => set address ann@example.org
set address <ann+titan@example.org>. => set address ann+titan@example.org
Memo off. => memo off
Memo: Bu03 has #1, I think. => memo Bu03 has #1, I think.
memo: to do, split => memo: to do, split
Appeal: Order #17 was legal? => appeal Order #17 was legal?
- Press blue: Don\u2019t move Bu01 to 42! # really => press Blue: Don\u2019t move Bu01 to 42! # really
"""


def orders(text, role="player"):
    parsed = parse(text.splitlines(), role=role)
    assert parsed.doubts == []
    return [line.order for line in parsed.orders]


def faults(text, role="player"):
    return [(mistake.number, mistake.message) for mistake in parse(text.splitlines(), role=role).mistakes]


@pytest.mark.parametrize(("typed", "canonical"), [row.split(" => ") for row in TYPED.splitlines()])
def test_typed_orders_read_as_clean_ones(typed, canonical):
    assert list(map(str, orders(typed))) == [canonical]


def test_lines_keep_their_number_and_text():
    assert parse(["Hi", "", "# a comment", "Move cross to 42.", "-----", "move C3 to D4"]) == Parsed(
        orders=[
            Line(4, "Move cross to 42.", play.Move("Rd01", 42)),
            Line(6, "move C3 to D4", play.BattleMove("C3", "D4")),
        ],
        passed_over=["Hi"],
    )


def test_press_keeps_its_text_and_holds_no_orders():
    text = "Dear Blue,\n\n- concede\n# or else\n- end\nmvoe Rd01 to 5"
    assert orders(f"Press blue:\n{text}\nEnd.\nroll") == [anytime.Press("Blue", text), play.Roll()]


def test_a_plan_holds_its_orders():
    assert orders("plan # next turn\nroll\nWish me luck\nif roll 1, 4: move Rd01\nend\nstatus") == [
        ahead.Plan((play.Roll(), ahead.IfRoll((1, 4), play.Move("Rd01")))),
        anytime.Status(),
    ]


@pytest.mark.parametrize(
    ("text", "number", "hint"),
    [
        ("press all\nhello", 1, "never closed"),
        ("press all\nend", 1, "no text"),
        ("press Ann\nhello\nend", 3, "No plan or press is open"),
        ("plan\nroll", 1, "never closed"),
        ("plan\nend", 1, "cancel plan"),
        ("plan\nflee\nend", 2, "A plan holds only"),
        ("plan\nrol\nend", 1, 'Did you mean "plan"'),
    ],
)
def test_faulty_blocks(text, number, hint):
    [(found, message)] = faults(text)
    assert found == number
    assert hint in message


@pytest.mark.parametrize("line", [f"key {KEY}", f"Key: {KEY.upper()}.", f"- key {KEY} # keep", KEY])
def test_key_lines_vanish(line):
    assert parse([line]) == Parsed()


@pytest.mark.parametrize(
    "text", [f"press Blue: {KEY}", f"press all\nkey {KEY}\nend", f"appeal my key is {KEY}", f"memo {KEY}"]
)
def test_text_that_holds_a_key_is_refused(text):
    parsed = parse(text.splitlines())
    assert parsed.orders == []
    assert "holds a key" in parsed.mistakes[0].message
    assert KEY not in repr(parsed)


def test_a_key_in_prose_is_not_echoed():
    (unread,) = parse([f"Judge <judge+{KEY}@example.org> wrote:"]).unread
    assert unread.text == "Judge <judge+[key]@example.org> wrote:"


def test_a_reason_serves_the_commands_just_above_it():
    text = (
        "resume\nThanks\nhits c3 2 because Miscounted\nextend 36 hours\n\ndice 6, 1\nBecause Rule #7 says so."
    )
    assert orders(text, "gm") == [
        gm.Resume(),
        gm.Hits("C3", 2, reason="Miscounted"),
        gm.Extend(timedelta(hours=36), reason="Rule #7 says so."),
        gm.Dice((6, 1), reason="Rule #7 says so."),
    ]


def test_the_gm_acts_for_a_seat():
    assert orders("As red: move cross 42, because Ann phoned", "gm") == [
        gm.As("Red", play.Move("Rd01", 42), reason="Ann phoned")
    ]


def test_an_announcement_is_not_cut_at_because():
    assert orders("announce We wait because Ann is ill", "gm") == [
        gm.Announce("We wait because Ann is ill", reason="Ann is ill")
    ]


def test_the_lobby():
    assert orders("Create Amber-2 twins for four players.\nJoin AMBER-2", "lobby") == [
        lobby.Create("amber-2", twins=True, players=4),
        lobby.Join("amber-2"),
    ]


@pytest.mark.parametrize(
    ("role", "typed", "canonical"),
    [
        ("gm", "Freeze the game because of a dispute", "freeze because of a dispute"),
        ("gm", "resume play", "resume"),
        ("gm", "pause the game until 2027-01-05", "pause until 2027-01-05"),
        ("gm", "end the game with winner Red", "end game winner Red"),
        ("gm", "end game as a draw between Red and Blue", "end game draw between Red and Blue"),
        ("gm", "set the grace period to 1 day", "set grace 1 day"),
        ("gm", "extend the deadline by 2 days", "extend 2 days"),
        ("gm", "grant 2 weeks of extra leave to Red", "grant Red 14 days"),
        ("gm", "approve application 1", "approve 1"),
        ("gm", "replace Red by the captain", "replace Red with captain"),
        ("gm", "replace Red with <a@x.org>", "replace Red with a@x.org"),
        ("gm", "replace Red with Ann <a@x.org<mailto:a@x.org>>", "replace Red with Ann <a@x.org>"),
        ("lobby", "create a new game called amber with no deadline", "create amber deadline off"),
        ("lobby", "create game for 3 players", "create game for 3 players"),
        ("lobby", "create amber with a@x.org and\nb@x.org", "create amber invite a@x.org b@x.org"),
        (
            "lobby",
            "create amber\n- 3 players\n- deadline 2d\n- no-draw\n- invite a@x.org\nb@x.org\nAnn",
            "create amber for 3 players deadline 2 days house no-draw invite a@x.org b@x.org",
        ),
        ("lobby", "join game amber Red", "join amber as Red"),
        ("lobby", "fill amber with captains", "fill amber"),
    ],
)
def test_club_commands_as_people_type_them(role, typed, canonical):
    assert [str(line.order) for line in parse(typed.splitlines(), role=role).orders] == [canonical]
