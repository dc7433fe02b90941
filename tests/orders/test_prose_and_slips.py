"""Which lines are courtesies, prose or mistyped orders. The labels are model-labelled."""

import pytest

from adjudicator.orders import Parsed
from adjudicator.orders.reading.parser import parse

COURTESIES = """\
Take care
Take care,
Take it easy
Good fight
Good move!
Nice roll
Well done
Accept my apologies for the delay
Sent from my iPhone
Get Outlook for iOS
Hi,
Hello
Thanks
Thanks again!
Night!
OK
Best
Best, Ann
Don
Dana
Rolf
Alan
Lee
Red
Right
Let\u2019s try this \u2014 fingers crossed...
> move Rd01 to 42
> roll
"""

PROSE = """\
Take 5 minutes
Room B2
Room B2, Floor 3
Rooms B2 and B3
Move fast, I'm bored!
Move Coordinator | Harbour & Finch Ltd
Move along, nothing to see
Move fast
Move on
Give up
Roll Lane 42, Exampleton
Roll on Friday!
What a fight that was
Done with work, finally
Fight to the death!
Hold on
Hold on a minute
Hold my beer
Carry on
Strike while the iron is hot
Split decision, that one
Give me a day
Enter at your own risk
Plan B
Plan: win
New York, NY 10001
New phone, sorry
Set in my ways
Auto Parts Ltd
Away from my desk
Draw your own conclusions
Status: Confidential
History Department
Department of Art, History
Rule 7.6 says that I may do this
If you are not the intended recipient, please delete this message.
Help me
Help me out here
Help Desk
Press on!
Press Office
Press contact: news@example.org
Press enquiries: 020 7946 0000
Memo Rodriguez
Appeal Coordinator
Join us
Watch out
Log off
Resume tomorrow
Resume
Leave it
Games Night Organiser
Announce it when you like
As Red, I feel hard done by
End of message
On Tue, Mar 10, 2026, 9:05 AM Titan Judge <judge@example.org> wrote:
Le 10 mars 2026 à 09:05, Titan Judge <judge@example.org> a écrit :
Subject: [Titan amber] Turn 3: Red to split
== Write your orders above this line ==
enter into a contract for Harbour & Finch Ltd, and it changes no legal
and then move it to your deleted items. Nothing in it allows anyone to
status of any kind.
12 Mill Rd, Bromley BR1 3UH
BR1 3UH
Birmingham B2 4QA
100 Sun Street
Red Lion Square 12
Tel: +44 20 7946 0000
555-0142
https://example.org/move?to=42
Angel
Rose
Gone
Rd01 is in trouble now
Nice move with Bu03!
That Ogre was lucky
I hate Trolls and Ogres with a passion
"""

SLIPS = """\
mvoe Rd02 to 5 => "move Rd02 to 5"
muster Rd01 Trol1 => "muster Rd01 Troll"
muster Rd01 Griffin => "muster Rd01 Griffon"
muster Rd01 War => Warbear or Warlock
muster Rd01 Dog => "Dog"
muster => stops short
rol => "roll"
Rolll => "roll"
dnoe => "done"
figth => "fight"
conceed => "concede"
staus => "status"
autoroll => "auto roll"
away of => "away off"
draw yse => "draw yes"
muster R01 best => "R01
engage42 => "engage 42"
auto rol => "auto roll"
move Rd01 to 4 2 => "move Rd01 to 42"
move Rd01 to 43 => not the number of a land
move Rd01 to -42 => not the number of a land
move Rd01 to 4O => needs the number of a land
move Rd01 to Desert 42 => Land 42 is Swamp
move Rd01 to => needs the number of a land
move Rd13 to 42 => not a legion
move RdO1 to 42 => "move Rd01 to 42"
move Crss to 42 => "move Rd01 to 42"
move C3 to A6 => not a hex
move Rd01 to 42 side top => needs a side
split Rd01 => needs a character
split Rd01: 9 Ogres => cannot hold 9
split Rd01: Ogre 2 => stops short
enter Ogre => needs a hex
enter 3 Cyclops at B2 B3 => one hex for each
strike D4 at E3 needing 7 => not a roll
summon Ogre => summon Angel
take 4 => "take 2"
none => muster none
end => "done"
draw => "yes" or "no"
if roll 7: done => not a roll
if roll 3 => needs an order
if roll 3: flee => can follow
if roll 3: if roll 3: done => can follow
if E3 slain: roll => battle order
auto flee Rd05 => "over"
auto flee Rd05 over 1,5x => not part of the order
away 01/02/2027 to 05/02/2027 => year-month-day
away 2027-02-30 to 2027-03-01 => no such day
away 2027-01-20 to 2027-01-10 => before it begins
set timezone Oslo => "set timezone Europe/Oslo"
set timezone Mars/Olympus => not a time zone
set address ann => not a mail address
set address ann@example.org<mailto:bob@example.org> => not part of the order
set reports pdf => "text" or "html"
press Blue hello there => "press Blue: hello there"
press Bleu: hello => meant for Blue
press Ann: hello => goes to colours
pres Blue: hello => "press Blue: hello"
apeal my move was legal => "appeal my move was legal"
memo => needs its text
Memo to self: buy milk => colon
Appeal to his pride => colon
rewind 412 because the judge erred => GM's key
as Blue: concede => GM's key
end game => GM's key
"""


def rows(table):
    return [row.split(" => ") for row in table.splitlines()]


@pytest.mark.parametrize("line", COURTESIES.splitlines())
def test_a_courtesy_is_passed_over(line):
    assert parse([line]) == Parsed(passed_over=[line])


@pytest.mark.parametrize("line", PROSE.splitlines())
def test_other_prose_is_unread_and_no_slip(line):
    parsed = parse([line])
    assert (parsed.orders, parsed.mistakes, bool(parsed.unread)) == ([], [], True)


@pytest.mark.parametrize(("line", "hint"), rows(SLIPS))
def test_a_slip_is_refused_with_a_hint(line, hint):
    parsed = parse(["Hello", line])
    assert (parsed.orders, parsed.passed_over) == ([], ["Hello"])
    [mistake] = parsed.mistakes
    assert (mistake.number, mistake.text) == (2, line)
    assert hint in mistake.message


@pytest.mark.parametrize("role", ["gm", "lobby"])
@pytest.mark.parametrize(
    "line",
    ["Join us", "Watch out", "Log off", "Resume tomorrow", "Leave it with me", "As you like"],
)
def test_prose_is_unread_in_every_role(role, line):
    assert [x.text for x in parse([line], role=role).unread] == [line]


@pytest.mark.parametrize(
    ("role", "line", "hint"),
    [
        ("gm", "rewnd 412 because of a bug", '"rewind 412 because of a bug"'),
        ("gm", "rewind turn 12", "a colour"),
        ("gm", "score Red -5", "not a score"),
        ("gm", "create Rd05 at 42: Ogres", "Say how many"),
        ("gm", "create Rd05 at 42: " + "99 Ogres " * 6, "more characters than the game has"),
        ("gm", "place 42", "a hex (A1-A3, B1-B4, C1-C5, D1-D6, E1-E5, F1-F4) or a legion"),
        ("gm", "rewind 412 with dice", '"dice" is not "fresh"'),
        ("gm", "dice 7", "not a roll"),
        ("gm", "resume becuase Ann is back", "because"),
        ("gm", "pause", "year-month-day"),
        ("gm", "pause until 01/02/2027", "year-month-day"),
        ("gm", "extend 2", '"days" or "hours"'),
        ("gm", "replace Red with ann@", "not a mail address"),
        ("gm", "move Rd01 to 42", "as Red: move Rd01 to 42"),
        ("gm", "as Red: mvoe Rd01 to 42", "not an order"),
        ("gm", "as Red: plan", "one order"),
        ("gm", "unfreeze because it is settled", '"resume because it is settled"'),
        ("gm", "deadline 5 days", '"set deadline 5 days"'),
        ("gm", "freeze until 2027-01-05", 'lasts until "resume"'),
        ("gm", "set turn limit 20", "the clock's settings"),
        ("gm", "grant Red 36 hours", "whole days"),
        ("gm", "approve #1", "begins a comment"),
        ("player", "consent", "the number of the ruling"),
        ("lobby", "create amber deadline 9999 weeks", "a year at most"),
        ("lobby", "create amber anonymous", "not part of the order"),
        ("lobby", "jion amber", '"join amber"'),
        ("lobby", "join amber_2", "letters, digits and hyphens"),
        ("lobby", "create " + "a" * 33, "up to 32"),
        ("lobby", "create amber for 9 players", "from 2 to 6"),
        ("lobby", "create amber twins for 3 players", "for 4 players"),
        ("lobby", "move Rd01 to 42", "belongs to a game"),
    ],
)
def test_slips_in_other_roles(role, line, hint):
    parsed = parse([line], role=role)
    assert parsed.orders == []
    assert hint in parsed.mistakes[0].message


def test_the_wrapped_end_of_a_disclaimer_is_no_order():
    lines = ["enter into a contract for Harbour & Finch Ltd, and it changes no legal", "status."]
    assert [x.text for x in parse(lines).unread] == [" ".join(lines)]


@pytest.mark.parametrize("last", ["concede.", "appeal against it, though"])
def test_the_wrapped_end_of_a_sentence_is_never_played(last):
    above = "That was a dreadful turn for me, but I do not think that I will ever"
    assert parse([above, last]).unread
    assert len(parse([above, "", last]).orders) == 1


def test_an_order_under_a_long_line_of_prose_counts():
    parsed = parse(["Sorry for the long wait everybody, here are my orders for this turn", "roll"])
    assert [str(line.order) for line in parsed.orders] == ["roll"]


def test_a_wrapped_order_is_not_cut_short():
    parsed = parse(["split Rd01 into Rd03: Gargoyle Gargoyle Centaur", "Ogre"])
    assert [x.number for x in parsed.doubts] == [2]


@pytest.mark.parametrize(
    "order", ["move Rd01 to 42", "muster Rd01 best", "enter Ogre at C1", "strike D4 at E3", "auto roll off"]
)
def test_no_single_slip_of_the_fingers_loses_an_order(order):
    for at in range(len(order)):
        head, tail = order[:at], order[at:]
        for typed in (head + tail[1:], head + tail[0] + tail, head + tail[:2][::-1] + tail[2:]):
            assert parse([typed]).passed_over == []
