"""What an event does on the board, as `Board.play` in templates/board/board.js takes it."""

from dataclasses import dataclass
from typing import Literal

from adjudicator.drawing.routes import route
from adjudicator.rules import events as e
from adjudicator.rules.ruleset import RuleSet


@dataclass
class Motion:
    """What the board plays for an event, and then keeps marked."""

    kind: Literal["move", "teleport", "muster", "strike", "rangestrike", "carry"]
    path: tuple[int | str, ...] = ()
    marker: str = ""
    character: str = ""
    hits: int = 0


def motion_of(event: e.Event, rules: RuleSet, roll: int, striker: str = "") -> Motion | None:
    """`roll` is the mover's, and `striker` the hex from which hits are carried, if that is known."""
    match event:
        case e.Moved(teleport=None):
            return Motion("move", tuple(route(rules, event.origin, event.land, roll)), event.legion)
        case e.Moved():
            return Motion("teleport", (event.origin, event.land), event.legion)
        case e.Mustered() | e.Acquired() | e.Summoned() | e.Reinforced():
            return Motion("muster", marker=event.legion, character=event.character)
        case e.Stepped():
            return Motion("move", tuple(filter(None, (event.origin, event.hex))), character=event.character)
        case e.Struck():
            return Motion(
                "rangestrike" if event.ranged else "strike", (event.hex, event.target), hits=event.hits
            )
        case e.Carried():
            return Motion("carry", tuple(filter(None, (striker, event.target))), hits=event.hits)
    return None
