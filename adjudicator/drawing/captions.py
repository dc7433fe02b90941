"""What a board says of a position, the same on a page and in a mail."""

from adjudicator.rules.position import Position


def chief_of(p: Position, marker: str) -> str:
    """The character that stands for a legion, or nothing if the position does not know what it holds."""
    return next(iter(p.rules.ranked(p.contents.get(marker, ()))), "")


def round_of(p: Position) -> str:
    return f"Round {p.battle.round} of 7" if p.battle else "Before battle"
