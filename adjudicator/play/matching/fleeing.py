"""Talk of fleeing, from a seat that is not under attack, is matched to the standing order `auto flee`."""

from collections.abc import Sequence

from adjudicator.orders.ahead import ALL, AutoFlee
from adjudicator.play.matching.mentions import Mention
from adjudicator.rules import Position

HOW_STRONG = (
    "To flee without being asked, say from which attackers: `over 0x` is from any, and `over 2x` from one "
    "that is worth more than twice your legion."
)


def auto_flights(view: Position, seat: str, mentions: Sequence[Mention]) -> list[tuple[AutoFlee, ...]]:
    """For the legions that are named, or else that hold a character that is named, or else for all."""
    said = {name for x in mentions if not x.denied for name in x.names}
    if "flee" not in said or "off" in said or view.is_fighting(seat):
        return []
    own = [x.marker for x in view.legions_of(seat)]
    may_flee = [x for x in own if view.rules.lords.isdisjoint(view.contents[x])]
    named = [x for x in own if x in said] or [x for x in may_flee if said.intersection(view.contents[x])]
    return [tuple(AutoFlee(x, over) for x in named or [ALL]) for over in (0, 2)]
