"""What an event does on the board, as `Board.play` in templates/board/board.js takes it."""

from typing import Any

from adjudicator.drawing.routes import route
from adjudicator.rules import events as e
from adjudicator.rules.position import Position


def motion_of(event: e.Event, p: Position) -> dict[str, Any] | None:
    """`p` is the position just before or after the event. Most events move nothing."""
    match event:
        case e.Moved(teleport=None):
            return {
                "kind": "move",
                "marker": event.legion,
                "path": route(p.rules, event.origin, event.land, p.roll),
            }
        case e.Moved():
            return {"kind": "teleport", "marker": event.legion, "path": [event.origin, event.land]}
        case e.Mustered() | e.Acquired() | e.Summoned() | e.Reinforced():
            return {"kind": "muster", "marker": event.legion, "character": event.character}
        case e.Stepped():
            return {"kind": "move", "path": [event.origin, event.hex]}
        case e.Struck():
            throw = {"dice": event.rolls, "needs": event.number, "hits": event.hits}
            return {
                "kind": "rangestrike" if event.ranged else "strike",
                "path": [event.hex, event.target],
                **throw,
            }
        case e.Carried():
            return {"kind": "carry", "path": [event.target], "hits": event.hits}
    return None
