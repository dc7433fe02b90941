"""Every event of a turn or an engagement in the mail's words, with its dice and its motion on the board."""

from collections.abc import Iterator

from adjudicator.drawing.motions import motion_of
from adjudicator.fog import NumberedEvent, View
from adjudicator.judge.members.delivery import terms_in
from adjudicator.reports.telling import chapters, sentence
from adjudicator.rules import events as e
from adjudicator.web.news.model import Chapter, Character, NewsLine, Strike
from adjudicator.web.news.parts import Part


def chapters_of(part: Part, view: View) -> list[Chapter]:
    pictured = {line.log: line for line in lines_of(part, view)}
    void = _void_offers(part, view)

    def line(log: int, text: str) -> NewsLine:
        text += " That offer no longer stands." * (text in void)
        # The secret events after a public one have its number, so only the first line is that event's.
        return pictured.pop(log, None) or NewsLine(log=log, text=text)

    return [
        Chapter(title=chapter.title, lines=[line(x.log, x.text) for x in chapter.lines])
        for chapter in chapters(part.all.items, view.seat, view.rules, view.has_pairs)
    ]


def _void_offers(part: Part, view: View) -> set[str | None]:
    """The sentences of offers that can no longer be accepted, while the engagement lasts."""
    offers = [] if part.all.has(e.Resolved) else part.all.of(e.Proposed)
    void = (x for x in offers if x.terms != terms_in(view))
    return {sentence(NumberedEvent(0, x), view.seat, view.rules) for x in void}


def lines_of(part: Part, view: View) -> Iterator[NewsLine]:
    """Those that have more to show than words."""
    roll, striker = 0, None
    for item in part.all.items:
        if not isinstance(item, NumberedEvent):
            continue
        event, line = item.event, NewsLine(log=item.log, text=sentence(item, view.seat, view.rules) or "")
        match event:
            case e.Rolled():
                line.die = roll = event.value
            case e.Mustered() | e.Acquired() | e.Summoned() | e.Reinforced():
                line.character = character(part, event.seat, event.character)
            case e.Moved() | e.Stepped():
                pass
            case e.Struck():
                striker = event
                line.strike = _blow(part, line, event, event)
            case e.Carried() if striker:
                line.strike = _blow(part, line, striker, event)
            case _:
                continue
        line.seat = event.seat
        line.motion = motion_of(event, view.rules, roll, striker.hex if striker else "")
        yield line


def character(part: Part, seat: str, name: str, is_slain: bool = False) -> Character:
    is_defender = any(x.defender == seat for x in part.all.of(e.Engaged))
    return Character(name=name, seat=seat, is_defender=is_defender, is_slain=is_slain)


def _blow(part: Part, line: NewsLine, struck: e.Struck, blow: e.Struck | e.Carried) -> Strike:
    enemy = next((x.defender if x.attacker == blow.seat else x.attacker for x in part.all.of(e.Engaged)), "")
    striker = character(part, blow.seat, struck.character)
    victim = character(part, enemy, blow.victim, blow.slain)
    strike = Strike(log=line.log, text=line.text, striker=striker, victim=victim, hits=blow.hits)
    if blow is struck:
        strike.dice, strike.needs = struck.rolls, struck.number
    return strike
