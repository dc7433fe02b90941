"""The GM's commands."""

from dataclasses import field
from datetime import date, timedelta
from typing import Any, Self

from adjudicator.orders.ahead import AheadOrder
from adjudicator.orders.anytime import AnytimeOrder
from adjudicator.orders.base import BaseOrder
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.loose import Loose
from adjudicator.orders.play import PlayOrder
from adjudicator.orders.spelling import clause, spell, with_text

PlayerOrder = PlayOrder | Loose | AnytimeOrder | AheadOrder
CAPTAIN = "captain"
CLOCK_SETTINGS = {
    "deadline": "allowed",
    "reminder": "reminder",
    "grace": "grace",
    "when late": "when_late",
    "misses": "misses",
    "away days": "away_days",
    "appeal time": "appeal_time",
    "replacement time": "replacement_time",
    "last day": "last_day",
    "skip weekends": "skip_weekends",
    "standbys": "standbys",
}
"""What `set` calls each of a game's options."""


class Command(BaseOrder):
    reason: str = field(default="", kw_only=True)
    GROUP, ROLES = "The GM", ("gm",)

    def __str__(self) -> str:
        return spell(self.words(), clause("because", self.reason))


class Rewind(Command):
    entry: int
    fresh_dice: bool = False
    FORM = "rewind {entry} {fresh_dice:fresh dice}"
    SYNTAX = "rewind [to] entry:NUMBER`a log number` [[with] fresh dice {fresh_dice}]"
    HELP = {
        "rewind 412": "go on from that log number, with the same dice",
        "rewind 412 fresh dice": "go on with new dice",
    }


class RewindTurn(Command):
    turn: int
    seat: str
    fresh_dice: bool = False
    FORM = "rewind turn {turn} {seat} {fresh_dice:fresh dice}"
    SYNTAX = (
        "rewind [to] turn turn:1..9999`the number of a turn` seat:COLOUR [[with] fresh dice {fresh_dice}]"
    )
    HELP = {"rewind turn 12 Red": "go on from the start of that turn"}


class Allow(Command):
    seat: str
    number: int
    SYNTAX = "allow seat:COLOUR number:NUMBER`the number of a refused order`"
    HELP = {"allow Red 17": "carry out Red's refused order 17 after all"}


class PlaceLegion(Command):
    legion: str
    land: int
    FORM = "place {legion} at {land}"
    SYNTAX = "place legion:LEGION [at/to/on/in] land:LAND"
    SUBJECT = "place/{legion}/"
    HELP = {"place Rd01 at 42": "put a legion there"}


class PlaceCharacter(Command):
    origin: str
    to: str
    FORM = "place {origin} at {to}"
    SYNTAX = "place origin:HEX [at/to/on] to:HEX"
    HELP = {"place C3 at D4": "put a character there"}


class Add(Command):
    character: str
    legion: str
    FORM = "add {character} to {legion}"
    SYNTAX = "add character:CHARACTER [to/into] legion:LEGION"
    HELP = {"add Troll to Rd01": "add a character from the supply"}


class Remove(Command):
    character: str
    legion: str
    FORM = "remove {character} from {legion}"
    SYNTAX = "remove character:CHARACTER [from] legion:LEGION"
    HELP = {"remove Ogre from Rd01": "put a character back in the supply"}


class RemoveAt(Command):
    hex: str
    character: str | None = None
    FORM = "remove [{character} at] {hex}"
    SYNTAX = "remove <piece>"
    HELP = {"remove C3": "the same, in a battle"}


class Slay(Command):
    hex: str
    character: str | None = None
    FORM = "slay [{character} at] {hex}"
    SYNTAX = "slay <piece>"
    HELP = {"slay C3": "rule a character in battle slain"}


class CreateLegion(Command):
    legion: str
    land: int
    characters: tuple[str, ...]
    FORM = "create {legion} at {land}: {characters}"
    SYNTAX = "create [legion] legion:LEGION ^ [at/on/in] land:LAND [with/holding] characters:<Characters>"
    HELP = {"create Rd05 at 42: Troll Troll": "make a legion from the supply"}


class Disband(Command):
    legion: str
    SYNTAX = "disband [legion] legion:LEGION ^"
    HELP = {"disband Rd05": "put a legion back in the supply"}


class Correct(Command):
    """Only the seat that owns the legions may be told this command's words."""

    contents: tuple[tuple[str, tuple[str, ...]], ...]
    SYNTAX = "correct contents:<Contents> ([and] contents:<Contents>)*"
    HELP = {
        "correct Rd01: Titan Troll Troll": "set what a legion holds, in private",
        "correct Rd01: Troll Troll; Rd02: Titan Ogre": "the same for several of one seat",
    }
    NOTE = "The other seats see your reason, the heights and the supply, but not which legions you named."

    def words(self) -> str:
        return "correct " + "; ".join(spell(f"{legion}:", names) for legion, names in self.contents)


class Score(Command):
    seat: str
    points: int
    SYNTAX = "score seat:COLOUR points:NUMBER`a score`"
    SUBJECT = "Score/{seat}/"
    HELP = {"score Red 215": "set a score"}


class Hits(Command):
    hex: str
    hits: int
    SYNTAX = "hits hex:HEX hits:NUMBER`a number of hits`"
    HELP = {"hits C3 2": "set a character's hits"}


class Dice(Command):
    rolls: tuple[int, ...]
    SYNTAX = "dice ([and] rolls:1..6`a roll from 1 to 6`)+"
    HELP = {"dice 6": "fix the next roll, in public", "dice 6 6 1": "fix several dice"}


class Uphold(Command):
    appeal: int
    SYNTAX = "uphold [appeal ^ | END ^] appeal:NUMBER`the number of an appeal`"
    HELP = {"uphold 3": "grant an appeal"}


class Deny(Command):
    appeal: int
    SYNTAX = "deny [appeal ^ | END ^] appeal:NUMBER`the number of an appeal`"
    HELP = {"deny 3": "turn one down"}
    TOPIC = "uphold"


class As(Command):
    seat: str
    order: PlayerOrder
    FORM = "as {seat}: {order}"
    HELP = {"as Red: move Rd01 to 42": "give one order for a seat"}


class Resend(Command):
    seat: str
    SYNTAX = "resend seat:COLOUR"
    HELP = {"resend Red": "send a seat its report again"}


class Replace(Command):
    seat: str
    player: str
    """An address, `CAPTAIN`, or a member's name or id."""
    name: str = ""
    SYNTAX = "replace seat:COLOUR [with/by] [the] player:(ADDRESS ^ | captain)"
    SUBJECT = "Replace/{seat}/"
    HELP = {
        "replace Red with ann@example.org": "give a seat to a newcomer",
        "replace Red with Ann Smith": "give it to a member of the club",
        "replace Red with captain": "give it to the computer",
    }

    def words(self) -> str:
        return f"replace {self.seat} with {f'{self.name} <{self.player}>' if self.name else self.player}"


class Eliminate(Command):
    seat: str
    SYNTAX = "eliminate seat:COLOUR"
    HELP = {"eliminate Red": "take a seat out of the game"}


class Extend(Command):
    by: timedelta
    SYNTAX = "extend [the] [deadline ^] [by] by:TIME"
    HELP = {"extend 2 days": "put the deadline off", "extend 12 hours": "the same, in hours"}


class Pause(Command):
    until: date
    FORM = "pause until {until}"
    SYNTAX = "pause <the_game> [until/to ^] until:DATE"
    SUBJECT = "pause/"
    HELP = {"pause until 2027-01-05": "stop every clock"}


class Resume(Command):
    SYNTAX = "resume <the_game>"
    SUBJECT = "pause/"
    HELP = {"resume": "start them again"}
    TOPIC = "pause"


class Freeze(Command):
    SYNTAX = "freeze <the_game> [until/for ^ {timed}]"
    SUBJECT = "pause/"
    HELP = {"freeze": "stop all play until `resume`"}

    @classmethod
    def read(cls, timed: bool = False) -> Self:
        if timed:
            raise Misread(
                'A freeze lasts until "resume". To stop the clock alone, write "pause until" and a date.'
            )
        return cls()


class SetClock(Command):
    setting: str
    value: timedelta | date | int | str | None
    SYNTAX = """set [the] (setting:(deadline/deadlines | reminder | grace | appeal time | appeal-time
            | replacement time | replacement-time) ^ [period] [to] value:TIME_OR_OFF
        | setting:(when late | when-late) ^ [to] value:(captain | wait)
        | setting:misses ^ [to] value:1..1000`a number from 1 to 1000`
        | setting:(away days | away-days) ^ [to] value:0..366`a number of days up to 366` [days]
        | setting:(last day | last-day) ^ [to] value:(DATE | off/none)
        | setting:(skip weekends | skip-weekends | standbys) ^ [to] value:(on | off)
        | setting:(turn/turn-limit | house | late | away) ^
        )`a setting of the clock ("help clock" lists them)`"""
    SUBJECT = "clock/{setting}/"
    HELP = {
        "set deadline 5 days": "change the time for a decision",
        "set deadline off": "play without a clock",
        "set reminder 12 hours": "how long before the deadline",
        "set grace 1 day": "how long after it",
        "set when late wait": "or captain",
        "set misses 2": "how many in a row before a seat is offered",
        "set standbys off": "offer no seats",
        "set skip weekends on": "no clock runs on Saturday and Sunday",
        "set away days 40": "everybody's yearly allowance",
        "set appeal time 2 days": "how long an appeal stops a clock",
        "set replacement time 7 days": "how long a resignation waits",
        "set last day 2027-06-30": "or off",
    }
    TOPIC, KEYWORDS = "clock", "deadline grace reminder"

    @classmethod
    def read(cls, setting: tuple[str, ...], value: Any = None) -> Self:
        if (name := " ".join(setting).replace("-", " ")) not in CLOCK_SETTINGS:
            raise Misread(f'"{name}" is not one of the clock\'s settings: {", ".join(CLOCK_SETTINGS)}.')
        return cls(name, None if value == "off" else value)

    def words(self) -> str:
        return f"set {self.setting} off" if self.value is None else super().words()


class SetBank(Command):
    bank: timedelta
    """Zero goes back to fixed deadlines."""
    increment: timedelta | None = None
    cap: timedelta | None = None
    FORM = "set bank {bank} [plus {increment}] [up to {cap}]"
    SYNTAX = """set [the] [time] bank/banks ^ [to] bank:TIME_OR_OFF
        [plus ^ increment:TIME_OR_OFF [a/per/each decision]] [up ^ to cap:TIME]"""
    SUBJECT = "clock/deadline/"
    HELP = {
        "set bank 7 days plus 12 hours up to 14 days": "give each player a time bank in place of deadlines",
        "set bank off": "go back to deadlines",
    }
    TOPIC, KEYWORDS = "clock", "bank increment"


class GrantLeave(Command):
    seat: str
    days: int
    FORM = "grant {seat} {days} days"
    SYNTAX = """grant <leave> (seat:COLOUR ^ time:TIME <leave>
        | [DIGITS_AHEAD ^] time:TIME <leave> seat:COLOUR)"""
    HELP = {"grant Red 10 days": "add to a seat's days away this year"}

    @classmethod
    def read(cls, seat: str, time: timedelta) -> Self:
        if time.days > 366 or time.seconds:
            raise Misread('Leave is granted in whole days, from "1 day" to "366 days".')
        return cls(seat, time.days)


class EndGame(Command):
    draw: bool = False
    seats: tuple[str, ...] = ()
    """The winner, or those who draw."""
    SYNTAX = """end [the] game [as/in/with ^ [a/the]] [draw/drawn {draw} [[between/among/for ^] <seats>]
        | winner/winners/win/won ^ [is/for/by] <seats> | <seats> wins/win]"""
    HELP = {
        "end game": "stop the game, once confirmed",
        "end game winner Red": "name its winner",
        "end game draw": "stop it as a draw",
        "end game draw between Red and Blue": "or as one among these",
    }
    NOTE = "Ending a game publishes every secret."
    TOPIC = "game"

    def words(self) -> str:
        named = clause("between" if self.draw else "winner", " and ".join(self.seats))
        return spell("end game", "draw" if self.draw else None, named)


class Announce(Command):
    text: str
    """Whole, even where it ends in the `because ...` that gave the reason."""
    HELP = {"announce Play resumes on Monday.": "write to all players"}

    def words(self) -> str:
        return with_text("announce", self.text)

    def __str__(self) -> str:
        return self.words() if self.reason in self.text else f"{self.words()}\nbecause {self.reason}"


class Log(Command):
    entry: int | None = None
    SYNTAX = "log [entry:NUMBER`a log number`]"
    HELP = {"log": "see the public log", "log 400": "see it from that number"}


class Peek(Command):
    legion: str | None = None
    position: bool = False
    appeal: int | None = None
    FORM = "peek {legion} {position:position} [appeal {appeal}]"
    SYNTAX = "peek [legion:LEGION | position {position} | appeal ^ appeal:NUMBER`the number of an appeal`]"
    HELP = {
        "peek": "see all that is hidden",
        "peek Rd01": "see one legion",
        "peek appeal 3": "see the refusal that goes with an appeal",
        "peek position": "get it all as a position file",
    }
    NOTE = "If the GM also plays, every peek is announced."


class ShowMail(Command):
    seat: str
    number: int
    SYNTAX = "mail seat:COLOUR number:NUMBER`the number of a message`"
    HELP = {"mail Red 17": "see a message as received and as understood"}


class AddObserver(Command):
    address: str
    FORM = "observer add {address}"
    SYNTAX = "observer add ^ address:ADDRESS"
    SUBJECT = "observer/{address}/"
    HELP = {"observer add ann@example.org": "send the public story to this address"}


class RemoveObserver(Command):
    address: str
    FORM = "observer remove {address}"
    SYNTAX = "observer remove ^ address:ADDRESS"
    SUBJECT = "observer/{address}/"
    HELP = {"observer remove ann@example.org": "stop sending it"}


class Roster(Command):
    SYNTAX = "players"
    HELP = {"players": "see who has each seat, with addresses"}


class Approve(Command):
    application: int
    declined: bool = False
    FORM = "{declined:decline/approve} {application}"
    SYNTAX = """(approve | decline {declined}) [application ^ | END ^]
        application:NUMBER`the number of an application`"""
    HELP = {"approve 1": "give an applicant the vacant seat", "decline 1": "turn one down"}
