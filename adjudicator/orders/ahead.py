"""Orders given ahead: conditions, plans and standing orders."""

from typing import Literal

from adjudicator.orders.base import BaseOrder
from adjudicator.orders.loose import Loose
from adjudicator.orders.play import BattleOrder, TurnOrder

ALL = "all"
Habit = Literal["roll", "muster", "acquire", "carry", "strike", "reinforce", "summon"]


class AheadOrder(BaseOrder):
    GROUP = "Orders given ahead"


class Plan(AheadOrder):
    orders: tuple["PlanStep", ...] = ()
    SYNTAX = "plan"  # the mail's reader fills it from the lines that follow
    SUBJECT = "plan/"
    HELP = {"plan\nroll\nif roll 3: move Rd01 to 42 muster Troll\nif roll 3: done\nend": "for your next turn"}
    NOTE = (
        "A plan replaces an earlier one, and runs at once if your turn is waiting at its very start. It "
        "stops and asks you if a step has become illegal, a target has left, or a move would start an "
        "engagement that you could not foresee. An attack on you drops it."
    )
    KEYWORDS = "end"

    def words(self) -> str:
        return "\n".join(["plan", *map(str, self.orders), "end"])


class CancelPlan(AheadOrder):
    SYNTAX = "cancel [my/the] plan"
    SUBJECT = "plan/"
    HELP = {"cancel plan": "drop your plan"}
    TOPIC = "plan"


class IfRoll(AheadOrder):
    rolls: tuple[int, ...]
    order: TurnOrder | Loose
    HELP = {"if roll 1, 4: move Rd01 to 42": "only on these movement rolls"}
    NOTE = 'A condition alone on its line holds down to the next "if", "else" or "end if".'

    def words(self) -> str:
        return f"if roll {', '.join(map(str, self.rolls))}: {self.order}"


class IfSlain(AheadOrder):
    target: str
    """A hex or a character's name."""
    slain: bool
    order: BattleOrder | Loose
    FORM = "if {target} {slain:slain/stands}: {order}"
    HELP = {
        "if E3 slain: strike D4 at E4": "only if that character has fallen",
        "if E3 stands: strike D4 at E3": "only if it has not",
    }
    KEYWORDS = "slain stands else"


class Auto(AheadOrder):
    habit: Habit
    on: bool = True
    FORM = "auto {habit} {on:/off}"
    SYNTAX = """auto habit:(roll | muster/recruit | acquire | carry | strike | reinforce/reinforcement
        | summon)`a standing order such as "roll", "muster", "strike"` ^ [on:SWITCH]"""
    SUBJECT = "auto/{habit}/"
    HELP = {
        "auto roll": "roll for me unless a legion is seven high",
        "auto muster": "take the best muster where I order none",
        "auto acquire": "take the Angels that are due",
        "auto summon": "summon the best Angel whenever I may",
        "auto reinforce": "take the best reinforcement whenever I may",
        "auto carry": "carry when only one enemy can take the hits (on at first)",
        "auto strike": "let the captain make the strikes that I leave open",
        "auto roll off": "end a standing order",
    }
    NOTE = (
        'Standing orders hold until you change them. "status" lists them. Straight after an attacking move, '
        '"auto battle" is for that one battle.'
    )
    KEYWORDS = "standing battle"


class AutoFlee(AheadOrder):
    legion: str = ALL
    over: float | None = None
    """How many times the legion's value an attacker must exceed. None ends the standing order."""
    SYNTAX = "auto flee ^ (legion:(LEGION | all) (over over:RATIO | off) | off)"
    GIVES_UP = True
    HELP = {
        "auto flee Rd05 over 2x": "flee from an attacker worth more than twice as much",
        "auto flee all over 1.5x": "the same for every legion",
    }

    def words(self) -> str:
        if self.over is None:
            return "auto flee off" if self.legion == ALL else f"auto flee {self.legion} off"
        return f"auto flee {self.legion} over {self.over:g}x"


class AutoBattle(AheadOrder):
    legion: str | None = None
    """A marker, `ALL`, or None for the present battle."""
    on: bool = True
    FORM = "auto battle {legion} {on:/off}"
    SYNTAX = "auto battle ^ [legion:(LEGION | all)] [on:SWITCH]"
    HELP = {
        "auto battle": "let the captain fight the present battle",
        "auto battle Rd05": 'let it fight that legion\'s battles, or those of "all"',
    }


class AutoBattleOver(AheadOrder):
    over: float | None = None
    """How many times the other's value one side must exceed. None ends the standing order."""
    SYNTAX = "auto battle over (over:RATIO | off)"
    HELP = {"auto battle over 2x": "let it fight uneven battles that have no Titan of mine"}

    def words(self) -> str:
        return "auto battle over off" if self.over is None else f"auto battle over {self.over:g}x"


PlanStep = TurnOrder | Loose | IfRoll
Conditional = IfRoll | IfSlain
StandingOrder = Auto | AutoFlee | AutoBattle | AutoBattleOver
