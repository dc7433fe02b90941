"""Orders that may be sent at any time, whoever is to move."""

from datetime import date
from typing import Literal, NoReturn, Self

from adjudicator.orders import play
from adjudicator.orders.base import EVERYONE, IN_A_GAME, BaseOrder
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.spelling import with_text
from adjudicator.rules.ruleset import RuleSet


class AnytimeOrder(BaseOrder):
    pass


class _AlsoForGm(AnytimeOrder):
    ROLES = IN_A_GAME


class Preview(_AlsoForGm):
    SYNTAX = "preview"
    HELP = {"preview": "as the first line: check the mail and change nothing"}
    GROUP = play.Done.GROUP


class Status(_AlsoForGm):
    SYNTAX = "status"
    HELP = {"status": "get the present report"}


class History(_AlsoForGm):
    turn: int | None = None
    SYNTAX = "history [turn] [turn:NUMBER`the number of a turn`]"
    HELP = {"history": "see what has happened", "history 12": "see turn 12"}


class Help(AnytimeOrder):
    topic: str | None = None
    """An order's word in lower case, or a character's name as the rule set spells it."""
    SYNTAX = "help [[on/with/for] topic:TOPIC]"
    HELP = {"help": "list the orders", "help confirm": "explain one"}
    ROLES = EVERYONE


class Rule(_AlsoForGm):
    number: str
    SYNTAX = "rule number:RULE"
    HELP = {
        "rule 7.6": "quote a rule",
        "rule H5.2": "quote a hazard rule",
        "rule house": "quote the house rules",
    }


class ShowMap(_AlsoForGm):
    terrain: str | None = None
    """A battleland's. None asks for the masterboard."""
    land: int | None = None
    """If the battleland was asked for by the number of a land."""
    SYNTAX = "map [of] [the] [terrain:TERRAIN | land:LAND]"
    HELP = {"map": "see the masterboard", "map Marsh": "see a battleland"}

    @classmethod
    def read(cls, rules: RuleSet, terrain: str | None = None, land: int | None = None) -> Self:
        return cls(rules.lands[land].terrain if land else terrain, land)

    def words(self) -> str:
        return f"map {self.land or self.terrain or ''}".strip()


class Chart(_AlsoForGm):
    SYNTAX = "chart"
    HELP = {"chart": "see what musters what"}


class Show(_AlsoForGm):
    legion: str
    SYNTAX = "show legion:LEGION"
    HELP = {"show Gr01": "see all that you know of a legion"}


class Odds(AnytimeOrder):
    legion: str
    enemy: str
    SYNTAX = "odds [for/of] legion:LEGION [against/vs/v/versus/attacking/at/on/and] enemy:LEGION"
    HELP = {"odds Rd01 Bu03": "see your chance and likely losses if the first attacks"}


class Press(_AlsoForGm):
    to: str
    """A colour, "all" or "gm"."""
    text: str
    HELP = {
        "press Blue: Shall we leave each other alone?": 'write to colours, to "all" or to "gm"',
        "press all\nGood luck, everyone.\nYou will need it.\nend": "write several lines",
    }
    NOTE = "Press takes its whole paragraph: leave an empty line below it. Press that holds a key is refused."

    def words(self) -> str:
        return f"press {self.to}\n{self.text}\nend" if "\n" in self.text else f"press {self.to}: {self.text}"


class Memo(AnytimeOrder):
    text: str
    SUBJECT = "memo/"
    HELP = {"memo Bu03 holds the Titan": "keep a private note in your reports"}

    def words(self) -> str:
        return with_text("memo", self.text)


class MemoOff(AnytimeOrder):
    SUBJECT = "memo/"
    HELP = {"memo off": "drop the note"}


class Away(AnytimeOrder):
    first: date
    last: date
    all_games: bool = False
    FORM = "away {first} to {last} {all_games:in all games}"
    SYNTAX = "away [DIGITS_AHEAD ^] [from] first:DATE [to/until] last:DATE"
    SUBJECT = "away/{first}/"
    HELP = {
        "away 2027-01-10 to 2027-01-20": "stop your clock for these days (year-month-day)",
        "away 2027-01-10 to 2027-01-20 in all games": "the same, wherever you play",
    }

    @classmethod
    def read(cls, first: date, last: date) -> Self:
        if last < first:
            raise Misread(f"The absence ends on {last}, before it begins on {first}.")
        return cls(first, last)


class AwayOff(AnytimeOrder):
    all_games: bool = False
    FORM = "away off {all_games:in all games}"
    SYNTAX = "away off"
    SUBJECT = "away/"
    HELP = {"away off": "you are back"}


class Appeal(AnytimeOrder):
    text: str
    HELP = {"appeal my move to 42 was legal": "ask the GM for a ruling"}

    def words(self) -> str:
        return with_text("appeal", self.text)


class Draw(AnytimeOrder):
    agree: bool = False
    FORM = "draw {agree:yes/no}"
    SYNTAX = "draw (yes {agree} | no)"
    SUBJECT = "Draw/"
    GIVES_UP = True
    HELP = {"draw yes": "agree to a draw", "draw no": "refuse one"}


class SetAddress(_AlsoForGm):
    address: str
    all_games: bool = False
    FORM = "set address {address} {all_games:in all games}"
    SYNTAX = "set [the] address ^ [to] address:ADDRESS"
    HELP = {
        "set address ann@example.org": "change your address, once confirmed",
        "set address ann@example.org in all games": "move all your games",
    }
    KEYWORDS = "address timezone reports detail updates board name"


class SetTimezone(_AlsoForGm):
    zone: str
    all_games: bool = False
    FORM = "set timezone {zone} {all_games:in all games}"
    SYNTAX = "set [the] [time] timezone/zone ^ [to] zone:ZONE"
    SUBJECT = "SetTimezone/"
    HELP = {"set timezone Europe/Oslo": "see deadlines in this zone"}


class SetReports(_AlsoForGm):
    form: Literal["text", "html"]
    FORM = "set reports {form}"
    SYNTAX = "set [the] reports ^ [to] form:(text | html)"
    SUBJECT = "SetReports/"
    HELP = {"set reports text": "get plain text only", "set reports html": "get reports with maps"}


class SetDetail(_AlsoForGm):
    full: bool = False
    FORM = "set detail {full:full/brief}"
    SYNTAX = "set [the] detail ^ [to] (full {full} | brief/short)"
    SUBJECT = "SetDetail/"
    HELP = {
        "set detail full": "be told every die of others' battles",
        "set detail brief": "be told only how they ended",
    }


class SetUpdates(_AlsoForGm):
    on: bool
    FORM = "set updates {on:on/off}"
    SYNTAX = 'set [the] updates ^ [to] [after] (on:SWITCH | (every/each turn {on})`"every turn"`)'
    SUBJECT = "SetUpdates/"
    HELP = {
        "set updates on": "get a short mail after every turn of the others",
        "set updates off": "get mail only when it concerns you",
    }


class SetBoard(_AlsoForGm):
    on: bool
    FORM = "set board {on:on/off}"
    SYNTAX = "set [the] board ^ [to] on:SWITCH"
    SUBJECT = "SetBoard/"
    HELP = {"set board off": "get no links to the board page"}


class SetName(_AlsoForGm):
    name: str
    """As typed, or empty for none."""
    all_games: bool = False
    FORM = "set name {name:/off} {all_games:in all games}"
    SYNTAX = "set name"
    SUBJECT = "SetName/"
    HELP = {"set name Ann": "be known by this name, or with off by none"}

    @classmethod
    def read(cls) -> NoReturn:
        """A name is free text, which `grammar/lines.py` has taken if the line begins with this order."""
        raise Misread('Begin the line with "set name".')


class NewKey(_AlsoForGm):
    SYNTAX = "new key"
    HELP = {"new key": "replace your keys, once confirmed"}
    NOTE = "A reply to a report carries its key by itself. Never forward a report."
    TOPIC = "key"


class Resign(AnytimeOrder):
    SYNTAX = "resign"
    HELP = {"resign": "leave the game, once confirmed"}


class Confirm(AnytimeOrder):
    SYNTAX = "confirm"
    GIVES_UP = True
    HELP = {"confirm": "say yes when the judge asks whether you mean it"}
    NOTE = (
        "A mail with a sentence that the judge cannot read does not run. The judge offers its reading "
        'instead. Reply to that very mail with "yes" or the number of a choice to run it, or with "no" to '
        "drop it. Other orders replace it."
    )
    KEYWORDS, ROLES = "yes no offer", EVERYONE


class Consent(AnytimeOrder):
    ruling: int
    SYNTAX = "consent [END ^] [to] [ruling] ruling:NUMBER`the number of the ruling that asks for it`"
    HELP = {"consent 3": "let a GM who plays have what ruling 3 asks for"}


class Standby(AnytimeOrder):
    on: bool = True
    FORM = "standby {on:on/off}"
    SYNTAX = "standby [on:SWITCH]"
    SUBJECT = "standby/"
    HELP = {"standby on": "be offered the seats of players who fall silent", "standby off": "leave that list"}
    ROLES = EVERYONE


ForAllGames = Away | AwayOff | SetAddress | SetTimezone | SetName
Query = Status | History | Help | Rule | ShowMap | Chart | Show | Odds
"""These change nothing, and are answered whatever becomes of a mail's other orders."""
Setting = SetTimezone | SetReports | SetDetail | SetUpdates | SetBoard | SetName
