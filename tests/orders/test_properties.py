"""Every order survives being written and read, and no text breaks the parser."""

import cProfile
from dataclasses import fields, replace
from datetime import date, timedelta
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from adjudicator.orders import ahead, anytime, events, gm, lobby, play
from adjudicator.orders.catalog import KINDS
from adjudicator.orders.help.topics import TOPICS
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.spelling import word_set
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import COLOURS, PICTURES
from adjudicator.rules.masterboard import ENTRY_SIDES
from adjudicator.rules.ruleset import STANDARD


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def pick(choices):
    return st.sampled_from(list(choices))


def some(items, least=1):
    return st.lists(items, min_size=least, max_size=4).map(tuple)


def maybe(items):
    return st.none() | items


legion, land, hexes, character, seat = map(
    pick, (PICTURES, STANDARD.lands, HEXES, STANDARD.characters, COLOURS)
)
fighter, die, number, flag = hexes | character, st.integers(1, 6), st.integers(1, 999), st.booleans()
side = maybe(pick(ENTRY_SIDES))
text = pick(["Bu03 is weak.", "to do: #1", "- roll", "Why? Ask Zoë!", "Big Trouble", "end it all"])
address = pick(["ann@example.org", "o'neil+titan@mail.example.org"])
game = pick(["amber", "7", "twins", "a-1"])
event, entrant = pick(["Spring Cup 2027", "Zoë's League"]), address | pick(["Ann Smith", "7"])
time = st.integers(0, 999).map(lambda hours: timedelta(hours=hours))
muster = st.builds(play.Muster, legion, character, maybe(character)) | st.builds(
    play.Muster, legion, pick([play.BEST, play.NONE])
)


def mustering(moves):
    return st.builds(
        lambda move, m: replace(move, muster=m and replace(m, legion=move.legion)), moves, maybe(muster)
    )


DETAILS = {
    play.Split: (legion, some(character), maybe(legion)),
    play.MoveBest: (legion,),
    play.Stay: (legion,),
    play.Engage: (land,),
    play.Propose: (legion, some(character, 0)),
    play.Enter: (character, some(hexes)),
    play.BattleMove: (fighter, hexes),
    play.Abandon: (some(character),),
    play.Summon: (pick(STANDARD.angels), maybe(legion), maybe(hexes)),
    play.Reinforce: (character, maybe(character), maybe(hexes)),
    play.Strike: (fighter, some(fighter), maybe(die), maybe(die), maybe(some(fighter, 0))),
    play.Carry: (some(fighter, 0),),
    play.Heading: (pick(["strike back", "maneuver", "strikes"]),),
    play.Acquire: (some(pick(STANDARD.angels), 0),),
    play.Take: (st.integers(1, 3),),
    play.Give: (some(legion),),
    play.Undo: (flag,),
    anytime.History: (maybe(number),),
    anytime.Help: (maybe(pick(topic.name for topic in TOPICS)),),
    anytime.Rule: (pick(["7", "7.6", "H5.2", "11.8"]),),
    anytime.ShowMap: (maybe(pick(STANDARD.terrains)), st.none()),
    anytime.Show: (legion,),
    anytime.Odds: (legion, legion),
    anytime.SetName: (pick(["Ann", "Zoë O'Neil, Jr.", "Tom"]), flag),
    anytime.Memo: (text,),
    anytime.Away: (st.dates(max_value=date(2027, 1, 1)), st.dates(min_value=date(2027, 1, 1))),
    anytime.Appeal: (text,),
    anytime.Draw: (flag,),
    anytime.SetAddress: (address, flag),
    anytime.SetTimezone: (pick(["UTC", "America/Port-au-Prince", "Etc/GMT-3"]),),
    anytime.SetReports: (pick(["text", "html"]),),
    anytime.Press: (pick([*COLOURS, "all", "gm"]), some(text).map("\n".join)),
    ahead.Auto: (pick(get_args(ahead.Habit)), flag),
    ahead.AutoFlee: (legion | st.just(ahead.ALL), maybe(pick([0.5, 1.25, 2.0]))),
    ahead.AutoBattle: (maybe(legion | st.just(ahead.ALL)), flag),
    ahead.AutoBattleOver: (maybe(pick([1.5, 2.0])),),
    gm.Rewind: (number, flag),
    gm.RewindTurn: (number, seat, flag),
    gm.Allow: (seat, number),
    gm.PlaceLegion: (legion, land),
    gm.PlaceCharacter: (hexes, hexes),
    gm.Add: (character, legion),
    gm.Remove: (character, legion),
    gm.RemoveAt: (hexes, maybe(character)),
    gm.Slay: (hexes, maybe(character)),
    gm.CreateLegion: (legion, land, some(character)),
    gm.Disband: (legion,),
    gm.Correct: (some(st.tuples(legion, some(character))),),
    gm.Score: (seat, number),
    gm.Hits: (hexes, number),
    gm.Dice: (some(die),),
    gm.Uphold: (number,),
    gm.Deny: (number,),
    gm.Resend: (seat,),
    gm.Replace: (seat, address | st.just(gm.CAPTAIN)),
    gm.Eliminate: (seat,),
    gm.SetBank: (time, st.none() | time, st.none() | time.filter(bool)),
    gm.Extend: (number.map(lambda hours: timedelta(hours=hours)),),
    gm.Pause: (st.dates(),),
    gm.EndGame: (flag, some(seat, 0)),
    gm.GrantLeave: (seat, die),
    gm.Approve: (number, flag),
    anytime.Consent: (number,),
    lobby.Fill: (game,),
    lobby.Cancel: (game,),
    lobby.Standings: (pick(["", "spring cup 2027"]),),
    gm.Announce: (text,),
    gm.Log: (maybe(number),),
    gm.Peek: (maybe(legion), st.just(False)),
    gm.ShowMail: (seat, number),
    gm.AddObserver: (address,),
    gm.RemoveObserver: (address,),
    lobby.Create: (
        game,
        flag,
        maybe(st.just(4)),
        maybe(time),
        some(pick(["no-draw", "reroll-2-5"]), 0),
        st.lists(address, unique=True).map(tuple),
        st.just(timedelta(days=7)),
        maybe(time),
        maybe(time.filter(bool)),
        maybe(st.just(True)),
        maybe(st.just(90)),
    ),
    lobby.Join: (game, maybe(seat)),
    lobby.Leave: (game,),
    lobby.Watch: (game,),
    **{kind: (event,) for kind in KINDS if issubclass(kind, events.EventOrder)},
    **dict.fromkeys((events.Withdraw, events.Challenge, events.Replay), (event, entrant)),
    events.EnterEvent: (event, some(entrant | st.just('"Smith, Ann" <ann@example.org>'), 0)),
    events.NewEvent: (event, some(pick(["heats", "table 4", "deadline 2 days"]), 0)),
    events.ConsentToRequest: (event, number.map(str)),
    events.Swap: (event, entrant, entrant),
    events.RoundLastDay: (event, st.dates()),
    events.Forfeit: (event, entrant, pick(["Ann asked", "of bug #2, because it hurt"])),
    events.VoidTable: (event, game, st.just("of a leak"), flag),
    events.WriteToAll: (event, some(text).map("\n".join)),
}
ORDERS = {kind: st.builds(kind, *DETAILS.get(kind, ())) for kind in KINDS}


def any_of(family):
    return st.one_of([ORDERS[kind] for kind in get_args(family)])


ORDERS[play.Muster] = muster
ORDERS[lobby.Create] |= ORDERS[lobby.Create].map(lambda x: replace(x, bank=None, increment=None, cap=None))
ORDERS[gm.SetClock] = st.one_of(
    st.builds(gm.SetClock, pick(settings), value)
    for settings, value in [
        (["deadline", "reminder", "grace", "appeal time", "replacement time"], time),
        (["when late"], pick(["captain", "wait"])),
        (["standbys", "skip weekends"], maybe(st.just("on"))),
        (["misses", "away days"], die),
        (["last day"], maybe(st.dates())),
    ]
)
ORDERS[play.Move] = mustering(st.builds(play.Move, legion, maybe(land), side))
ORDERS[play.Teleport] = mustering(
    st.builds(play.Teleport, legion, land, maybe(pick(sorted(STANDARD.lords))), side)
)
rolls = some(die).map(lambda dice: tuple(sorted(set(dice))))
ORDERS[ahead.IfRoll] = st.builds(ahead.IfRoll, rolls, any_of(play.TurnOrder))
ORDERS[ahead.IfSlain] = st.builds(ahead.IfSlain, fighter, flag, any_of(play.BattleOrder))
ORDERS[ahead.Plan] = st.builds(ahead.Plan, some(any_of(play.TurnOrder | ahead.IfRoll)))
ORDERS[gm.As] = st.builds(gm.As, seat, any_of(play.PlayOrder | ahead.StandingOrder | anytime.Memo))


@pytest.mark.parametrize("kind", [kind for kind in ORDERS if fields(kind)], ids=lambda kind: kind.__name__)
@seeded(8)
@given(data=st.data())
def test_the_canonical_form_reads_back(kind, data):
    order = data.draw(ORDERS[kind])
    role = (
        "gm"
        if isinstance(order, gm.Command)
        else "lobby"
        if isinstance(order, lobby.LobbyOrder)
        else "player"
    )
    if role == "gm":
        order = replace(order, reason=data.draw(pick(["", "Ann asked.", "of bug #2, because it hurt"])))
    parsed = parse(str(order).splitlines(), role=role)
    assert ([line.order for line in parsed.orders], parsed.passed_over, parsed.doubts) == ([order], [], [])


@pytest.mark.parametrize("kind", [kind for kind in ORDERS if not fields(kind)])
def test_orders_without_details_read_back(kind):
    role = "lobby" if issubclass(kind, lobby.LobbyOrder) else "player"
    assert [line.order for line in parse([str(kind())], role=role).orders] == [kind()]


WORDS = sorted({word for topic in TOPICS for example in topic.forms for word in example.split()})
jumble = st.lists(pick(WORDS) | st.text(max_size=3), max_size=7).map(" ".join)


@seeded(150)
@given(st.lists(jumble | st.text(st.characters(codec=None)), max_size=6))
@pytest.mark.slow
def test_any_text_is_sorted_without_a_crash(lines):
    for role in ("player", "gm", "lobby"):
        parsed = parse(lines, role=role)
        assert all(1 <= item.number <= len(lines) for item in (*parsed.orders, *parsed.doubts))
        assert parse([f"> {line}" for line in lines], role=role).orders == []


CHATTER = word_set("the my dog thinks that we should not go home after all so please wait for it thanks yes")


@seeded(100)
@given(
    st.lists(pick(sorted(CHATTER)), max_size=6),
    pick(["dog", "wait", "thinks"]),
    pick([". ", ", ", "\n", "\n\n", " - "]),
    flag,
)
def test_no_mail_with_a_strange_word_in_it_is_wholly_read(words, strange, gap, below):
    prose = " ".join([*words[:3], strange, "home", "should", *words[3:]])
    for role, order in (("player", "concede"), ("gm", "resume"), ("lobby", "join amber")):
        assert parse(gap.join([order, prose] if below else [prose, order]).splitlines(), role=role).doubts


@pytest.mark.parametrize(
    "line", ["if roll 1: " * 2000, "take " + "9" * 5000, "take \u00b2\u0663", "as Red: " * 2000]
)
def test_monstrous_lines_are_no_orders(line):
    assert parse([line]).orders == parse([line], role="gm").orders == []


def calls_to_read(lines, role="player"):
    """A measure of work that does not depend on the machine."""
    with cProfile.Profile() as profile:
        parse(lines, role=role)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize(
    "unit",
    ["Ogre C3 ", "Rd01 to 42 ", "move Rd01 zz ", "strike Titan 42 Ogre, ", "if 1 ", "Thanks, ", "Hm. "],
)
def test_work_grows_no_faster_than_the_text(unit):
    calls_to_read([unit])
    assert calls_to_read([unit * 400]) < 15 * calls_to_read([unit * 40])
    assert calls_to_read([unit * 24]) < 6 * calls_to_read([unit * 6])
    assert calls_to_read([unit * 20_000]) < calls_to_read(["status"]) * 2


@pytest.mark.parametrize(
    ("role", "start", "unit"),
    [("lobby", "create amber house ", "no-draw and "), ("gm", "create Rd01 at 42: ", "Ogre x 2 ")],
)
def test_a_long_list_in_a_fixed_form_costs_little(role, start, unit):
    calls_to_read([start + unit], role)
    assert calls_to_read([start + unit * 40], role) < 12 * calls_to_read([start + unit * 10], role)
