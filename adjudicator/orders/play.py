"""Orders that answer a decision in play.

Legions are marker ids (`Rd01`), lands numbers, hexes labels (`C3`) and characters singular names. Where an
order picks out a character in battle, it holds either a hex or a name, for the judge to resolve.
"""

from typing import Literal

from adjudicator.orders.base import BaseOrder
from adjudicator.orders.spelling import clause, spell
from adjudicator.rules.masterboard import EntrySide

BEST = "best"
NONE = "none"


class _Turn(BaseOrder):
    GROUP = "Your turn"


class _Engagement(BaseOrder):
    GROUP = "Engagements"


class _Battle(BaseOrder):
    GROUP = "Battles"


class Split(_Turn):
    legion: str
    characters: tuple[str, ...]
    into: str | None = None
    PHASE, DRAWN = "split", True
    HELP = {
        "split Rd01 into Rd03: Ogre Ogre": "move these characters to a new legion",
        "split Rd01: Centaur Centaur": "the same, under any free marker",
    }
    NOTE = "Split before you roll. The opening four and four is a split too."

    def words(self) -> str:
        return f"{spell('split', self.legion, clause('into', self.into))}: {spell(self.characters)}"


class Roll(_Turn):
    FINAL = "Roll", "The die is rolled."
    HELP = {"roll": "end your splits and roll for movement"}


class Mulligan(_Turn):
    SUBJECT = "play/"
    FINAL = "Roll again", "This roll is given up."
    HELP = {"mulligan": "roll again, once, on your first turn"}


class Move(_Turn):
    legion: str
    land: int | None = None
    """None stands for the legion's only destination."""
    side: EntrySide | None = None
    muster: "Muster | None" = None
    PHASE, DRAWN = "move", True
    FORM = "move {legion} [to {land}] [side {side}]"
    HELP = {
        "move Rd01 to 42": "move a legion",
        "move Rd01 to 42 side left": "attack from that side: left, right or bottom",
        "move Rd02 to 105 muster Lion": "move, and muster there",
        "move Rd01 muster best": "move to its only destination, and muster",
    }
    KEYWORDS = "side"

    def words(self) -> str:
        return spell(super().words(), self.muster and self.muster.after_a_move)


class MoveBest(_Turn):
    """A move to the best muster in reach, but never an attack or a teleport. With none, the legion stays."""

    legion: str
    PHASE = "move"
    FORM = "move {legion} best"
    HELP = {"move Rd01 best": "go to the best muster in reach, without attacking"}


class Teleport(_Turn):
    legion: str
    land: int
    showing: str | None = None
    side: EntrySide | None = None
    muster: "Muster | None" = None
    PHASE, DRAWN = "move", True
    FORM = "teleport {legion} to {land} [showing {showing}] [side {side}]"
    HELP = {"teleport Rd01 to 300 showing Angel": "teleport, showing that lord"}
    NOTE = 'It also takes "side" and "muster", as a move does.'
    KEYWORDS = "showing"

    def words(self) -> str:
        return spell(super().words(), self.muster and self.muster.after_a_move)


class Muster(_Turn):
    legion: str
    character: str
    """A character's name, `BEST` or `NONE`."""
    using: str | None = None
    PHASE, DRAWN = "muster", True
    FORM = "muster {legion} {character} [with {using}]"
    SUBJECT = "play/{legion}/"
    FINAL = "End turn", "Your musters become final, and your turn ends."
    HELP = {
        "muster Rd01 Troll": "muster, showing what gives away least",
        "muster Rd01 Troll with Ogre": "muster, showing these",
        "muster Rd01 best": "take the most valuable",
        "muster Rd01 none": "take nothing for this legion",
    }
    NOTE = "Musters given among your moves are held until the muster phase."
    KEYWORDS = "best none recruit"

    @property
    def after_a_move(self) -> str:
        return spell("muster", self.character, clause("with", self.using))


class MusterNone(_Turn):
    HELP = {"muster none": "take nothing for all the rest"}


class Engage(_Engagement):
    land: int
    SUBJECT = "play/Engage/"
    FINAL = "Engage", "Each of the two legions is shown to the other's player."
    HELP = {"engage 42": "settle this engagement next"}
    NOTE = "Several lines set the order."


class Flee(_Engagement):
    FINAL = "Flee", "Your legion dies."
    GIVES_UP = True
    HELP = {"flee": "give up the legion; the attacker scores half"}


class Fight(_Engagement):
    DRAWN = True
    HELP = {"fight": "stand and fight"}


class Concede(_Engagement):
    FINAL = "Concede", "Your legion dies."
    GIVES_UP = UNASKED = True
    HELP = {"concede": "give up the legion; the enemy scores in full"}


class Propose(_Engagement):
    winner: str | None
    """None proposes that both legions die."""
    losing: tuple[str, ...] = ()
    FORM = "propose {winner:/both} {winner:wins/die} [losing {losing}]"
    SUBJECT = "play/Propose/"
    FINAL = "Offer terms", "If they are accepted, the engagement ends on these terms."
    GIVES_UP = UNASKED = True
    HELP = {
        "propose Rd01 wins losing Ogre Ogre": "offer terms",
        "propose both die": "offer that both legions are lost",
    }
    KEYWORDS = "terms"


class Accept(_Engagement):
    FINAL = "Accept", "The engagement ends on these terms."
    GIVES_UP = True
    HELP = {"accept": "take the terms that your report shows"}
    TOPIC = "propose"


class Reject(_Engagement):
    HELP = {"reject": "turn the terms down"}
    TOPIC = "propose"


class Enter(_Battle):
    character: str
    hexes: tuple[str, ...]
    PHASE, DRAWN = "maneuver", True
    FORM = "enter {character} at {hexes}"
    HELP = {
        "enter Ogre at C1": "bring a character on, ending its move there",
        "enter Cyclops at B2 B3 A3": "bring on three of a kind",
    }
    NOTE = "A defender who enters has chosen to fight. A maneuver's moves may be written in any order."

    @property
    def mover(self) -> str:
        return self.character

    def one_by_one(self) -> list["Enter"]:
        return [Enter(self.character, (hex,)) for hex in self.hexes]


class Abandon(_Battle):
    characters: tuple[str, ...]
    PHASE, GIVES_UP = "maneuver", True
    HELP = {"abandon Ogre": "leave a character outside, to die"}
    TOPIC = "enter"


class BattleMove(_Battle):
    mover: str
    to: str
    PHASE, DRAWN = "maneuver", True
    FORM = "move {mover} to {to}"
    HELP = {"move C3 to D4": "move a character in battle"}

    @property
    def hexes(self) -> tuple[str, ...]:
        return (self.to,)

    def one_by_one(self) -> list["BattleMove"]:
        return [self]


class Hold(_Battle):
    HELP = {"hold": "move nobody"}


class Stay(_Battle):
    who: str
    """A marker or a hex."""
    HELP = {"hold Rd02": "leave this legion where it is"}
    KEYWORDS = "stay"


class Summon(_Battle):
    angel: str | None
    source: str | None = None
    at: str | None = None
    UNASKED = True
    FORM = "summon {angel:/none} [from {source}] [at {at}]"
    HELP = {
        "summon Angel from Rd02 at A1": "summon into the battle",
        "summon Angel from Rd02": "summon after a win",
        "summon none": "do not summon",
    }
    NOTE = "It may be sent ahead, from the attacking move on, and waits for the offer."

    @property
    def character(self) -> str | None:
        return self.angel


class Reinforce(_Battle):
    character: str | None
    using: str | None = None
    at: str | None = None
    UNASKED = True
    FORM = "reinforce {character:/none} [with {using}] [at {at}]"
    HELP = {
        "reinforce Lion at A1": "muster into the battle",
        "reinforce Lion with Centaur at A1": "the same, showing these",
        "reinforce Lion": "muster after a win",
        "reinforce none": "do not reinforce",
    }


class Strike(_Battle):
    striker: str
    targets: tuple[str, ...]
    needing: int | None = None
    dice: int | None = None
    carry: tuple[str, ...] | None = None
    """None leaves the carry open; empty is `carry none`."""
    PHASE = "strike"
    FINAL = "Roll the dice", "The strike is final."
    HELP = {
        "strike D4 at E3": "strike or rangestrike",
        "strike D4 at E3 or E4": "strike the first that it can",
        "strike D4 at E3 needing 6 with 6 dice carry E4 D5": "strike more weakly, so as to carry",
    }
    NOTE = 'Name a character by its hex, or by name if only one fits. "shoot" is the same as "strike".'
    SYNONYMS, KEYWORDS = "shoot rangestrike", "needing attack"

    def words(self) -> str:
        dice = None if self.dice is None else f"with {self.dice} {'die' if self.dice == 1 else 'dice'}"
        carry = None if self.carry is None else Carry(self.carry)
        options = (clause("needing", self.needing), dice, carry)
        return spell("strike", self.striker, "at", " or ".join(self.targets), options)


class Carry(_Battle):
    targets: tuple[str, ...]
    FORM = "carry {targets:/none}"
    HELP = {"carry E4 D5": "carry spare hits to these, in this order", "carry none": "let the spare hits go"}


class Heading(_Battle):
    part: Literal["strike back", "maneuver", "strikes"]
    FORM = "{part}:"
    HELP = {
        "strike back:": "your strike-backs follow",
        "maneuver:": "your battle moves follow",
        "strikes:": "your strikes follow",
    }
    NOTE = (
        "These headings divide a mail. Without them, a character's first strike is its strike-back if it "
        "owes one."
    )
    TOPIC, SYNONYMS, KEYWORDS = "maneuver", "manoeuvre strike-back", "heading"


class Acquire(_Battle):
    angels: tuple[str, ...] = ()
    FORM = "acquire {angels:/none}"
    HELP = {
        "acquire Angel": "take the Angel that your score has earned",
        "acquire Archangel Angel": "take several",
        "acquire none": "take none",
    }


class Take(BaseOrder):
    count: int
    HELP = {"take 2": "ask for 1, 2 or 3 of your partner's legions"}
    GROUP = "Titan Twins"


class Give(BaseOrder):
    legions: tuple[str, ...]
    GIVES_UP = True
    HELP = {"give Rd03 Rd05": "hand these legions to your partner"}
    GROUP = Take.GROUP


class Done(BaseOrder):
    HELP = {"done": "end your moves, your maneuver or your strikes"}
    NOTE = (
        'It passes up a carry that "auto carry" does not take, but never a muster, an Angel, a summons or a '
        "reinforcement."
    )
    GROUP = "Your own move"


class Undo(BaseOrder):
    all: bool = False
    FORM = "undo {all:all}"
    SUBJECT = "play/"
    FINAL = "Take back", "The steps that you sent earlier are taken back."
    HELP = {
        "undo": "take back the last step that you typed",
        "undo all": "take back all that can be taken back",
    }
    NOTE = "Nothing can be undone once dice have fallen, something hidden was shown or play has passed on."
    GROUP = Done.GROUP


# Orders that most code treats alike. Such code names the family, so a new member needs no change there.
LegionMove = Move | Teleport
"""Each has a `legion`, a `land`, a `side` and a `muster`."""
PieceMove = Enter | BattleMove
"""Each has a `mover`, which is a hex or a name, and the `hexes` that it goes to."""
Newcomer = Summon | Reinforce
"""Each has a `character`, which is None to decline, and the hex that it enters `at`."""
TermsAnswer = Accept | Reject
Settlement = Flee | Concede | Propose | Accept
"""These end an engagement without a fight to the finish, or offer to."""
Ending = Roll | Hold | Done
"""These end a phase."""

DECLINING: dict[str, "PlayOrder"] = {
    "acquire": Acquire(()),
    "summon": Summon(None),
    "reinforce": Reinforce(None),
    "carry": Carry(()),
}

# Unions, so that mypy finds a `match` that leaves an order out.
TurnOrder = Split | Roll | Mulligan | Move | MoveBest | Stay | Teleport | Muster | MusterNone | Engage | Done
"""What a plan may hold."""
BattleOrder = (
    Enter | BattleMove | Hold | Stay | Abandon | Summon | Reinforce | Strike | Carry | Concede | Done
)
"""What may follow `if E3 slain:`."""
_Other = Flee | Fight | Propose | Accept | Reject | Heading | Acquire | Take | Give | Undo
PlayOrder = TurnOrder | BattleOrder | _Other
