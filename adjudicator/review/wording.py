"""A review in words, for the terminal, the last mail and the replay page."""

from collections.abc import Iterator

from adjudicator.reports.wording import counted
from adjudicator.review.model import Choice, Luck, Review, TurningPoint


def percent(chance: float) -> str:
    return f"{min(1, max(0, chance)):.0%}"


def points(gain: float, review: Review) -> str:
    return f"{100 * gain:+.0f}" if abs(gain) >= review.margin_of_error else "even"


def caveat(review: Review) -> str:
    least = counted(round(100 * review.margin_of_error), "point")
    return (
        "This is the opinion of the captain, the judge's computer player, which can be wrong. "
        f"A point is 1% of chance to win the game, and anything under {least} is left out."
    )


def swing(point: TurningPoint) -> str:
    verb = "rose" if point.after > point.before else "fell"
    return f"{point.seat}'s chance {verb} from {percent(point.before)} to {percent(point.after)}."


def cost(choice: Choice) -> str:
    return counted(round(100 * choice.cost), "point")


def played(choice: Choice) -> str:
    return f"{choice.seat} {choice.played.text}, for a chance of {percent(choice.played.chance)}."


def better(choice: Choice) -> str:
    return f"The captain would have {choice.better.text}, for {percent(choice.better.chance)}."


def _luck(luck: Luck, review: Review) -> str:
    return (
        f"movement rolls {points(luck.movement, review)}, battle dice {points(luck.battle, review)}; "
        f"{counted(luck.hits, 'hit')} rolled where {luck.expected_hits:.0f} were expected"
    )


def in_full(review: Review) -> Iterator[str]:
    """Lines for a terminal."""
    yield caveat(review)
    yield from ("", "Chance of winning as each turn began:")
    yield "  Turn" + "".join(f"{seat:>7}" for seat in review.luck)
    first_moments = {moment.turn: moment for moment in reversed(review.moments)}
    rows = [*sorted(first_moments.items()), ("End", review.moments[-1])]
    yield from (f"{turn:>6}" + "".join(f"{percent(x):>7}" for x in at.chances.values()) for turn, at in rows)
    yield from ("", "Turning points:" if review.turning_points else "Turning points: none.")
    yield from (f"  Turn {x.turn}, log {x.log}: {x.text} {swing(x)}" for x in review.turning_points)
    yield from ("", "Luck, in points:")
    yield from (f"  {seat}: {_luck(luck, review)}." for seat, luck in review.luck.items())
    yield from ("", "Costliest choices, on what each player knew:")
    for seat in review.luck:
        yield f"  {seat}:" if review.choices_of(seat) else f"  {seat}: none found."
        for x in review.choices_of(seat):
            yield from (f"    Turn {x.turn}, log {x.log}, {cost(x)}: {played(x)}", f"      {better(x)}")


def in_brief(review: Review, seat: str) -> list[str]:
    """Paragraphs for a member's last mail. `seat` is empty for the GM and observers."""
    found = []
    if point := max(review.turning_points, key=lambda x: abs(x.after - x.before), default=None):
        found.append(f"The biggest turning point came in turn {point.turn}. {point.text} {swing(point)}")
    if (luck := review.luck.get(seat)) and (
        luck.expected_hits or abs(luck.movement) >= review.margin_of_error
    ):
        found.append(f"Your luck, in points: {_luck(luck, review)}.")
    for choice in review.choices_of(seat)[:1]:
        found.append(f"Your costliest choice came in turn {choice.turn}. {played(choice)} {better(choice)}")
    return [*found, f"The replay has the whole review. {caveat(review)}"] if found else []
