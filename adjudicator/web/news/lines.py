"""Every event of a turn or an engagement in the mail's words, with its dice and its motion on the board."""

from collections.abc import Iterator

from adjudicator.drawing.routes import route
from adjudicator.fog import Told, View
from adjudicator.reports.telling import chapters, sentence
from adjudicator.rules import events as e
from adjudicator.web.news.model import Chapter, Character, Line, Motion, Strike
from adjudicator.web.news.parts import Part


def chapters_of(part: Part, view: View) -> list[Chapter]:
    pictured = {line.log: line for line in lines_of(part, view)}

    def line(log: int, text: str) -> Line:
        # The secret events after a public one have its number, so only the first line is that event's.
        return pictured.pop(log, None) or Line(log=log, text=text)

    return [
        Chapter(title=chapter.title, lines=[line(x.log, x.text) for x in chapter.lines])
        for chapter in chapters(part.all.items, view.seat, view.rules, view.has_pairs)
    ]


def lines_of(part: Part, view: View) -> Iterator[Line]:
    """Those that have more to show than words."""
    roll, striker = 0, None
    for item in part.all.items:
        if not isinstance(item, Told):
            continue
        event, line = item.event, Line(log=item.log, text=sentence(item, view.seat, view.rules) or "")
        match event:
            case e.Rolled():
                line.die = roll = event.value
            case e.Moved():
                line.motion = _travel(event, roll, view)
            case e.Mustered() | e.Acquired() | e.Summoned() | e.Reinforced():
                line.character = character(part, event.seat, event.character)
                line.motion = Motion(kind="muster", marker=event.legion, character=event.character)
            case e.Stepped():
                path = (event.origin, event.hex) if event.origin else (event.hex,)
                line.motion = Motion(kind="move", path=path, character=event.character)
            case e.Struck():
                striker = event
                line.strike, line.motion = _blow(part, line, event, event)
            case e.Carried() if striker:
                line.strike, line.motion = _blow(part, line, striker, event)
            case _:
                continue
        line.seat = event.seat
        yield line


def character(part: Part, seat: str, name: str, is_slain: bool = False) -> Character:
    is_defender = any(x.defender == seat for x in part.all.of(e.Engaged))
    return Character(name=name, seat=seat, is_defender=is_defender, is_slain=is_slain)


def _travel(move: e.Moved, roll: int, view: View) -> Motion:
    if move.teleport:
        return Motion(kind="teleport", path=(move.origin, move.land), marker=move.legion)
    return Motion(
        kind="move", path=tuple(route(view.rules, move.origin, move.land, roll)), marker=move.legion
    )


def _blow(part: Part, line: Line, struck: e.Struck, blow: e.Struck | e.Carried) -> tuple[Strike, Motion]:
    enemy = next((x.defender if x.attacker == blow.seat else x.attacker for x in part.all.of(e.Engaged)), "")
    striker = character(part, blow.seat, struck.character)
    victim = character(part, enemy, blow.victim, blow.slain)
    strike = Strike(log=line.log, text=line.text, striker=striker, victim=victim, hits=blow.hits)
    motion = Motion(kind="carry", path=(struck.hex, blow.target), hits=blow.hits)
    if blow is struck:
        strike.dice, strike.needs = struck.rolls, struck.number
        motion.kind = "rangestrike" if struck.ranged else "strike"
    return strike, motion
