"""Threats in words: who could attack a legion."""

from collections.abc import Collection, Sequence

from adjudicator.fog import Knowledge, View
from adjudicator.reports.wording import series
from adjudicator.rules import threats
from adjudicator.rules.position import Legion
from adjudicator.rules.threats import Threat


def may_hold_titan(view: View, knowledge: Knowledge | None) -> set[str]:
    """The legions that could hold their seat's Titan, for all that the reader is told."""
    if not knowledge:
        return set(view.legions)
    found = set()
    for seat in view.seats:
        held = {x.marker: knowledge.certain.get(x.marker, ()) for x in view.legions_of(seat)}
        unsure = {marker for marker, names in held.items() if len(names) < view.legions[marker].height}
        for pool in knowledge.pools:
            if "Titan" in pool.characters and pool.legions[0] in held:
                unsure &= set(pool.legions)
        found |= {marker for marker, names in held.items() if "Titan" in names} or unsure
    return found


def _threat_words(found: Sequence[Threat]) -> str:
    """
    >>> _threat_words([Threat("Bu01", "Blue", (4, 5, 6)), Threat("Gr02", "Green", (6,), teleport=True)])
    "Bu01 on 4-6, Green's Titan (if in Gr02) by teleport on 6"
    """
    words = [f"{x.legion} on {_rolls(x.rolls)}{_condition(x.behind)}" for x in found if not x.teleport]
    for seat in dict.fromkeys(x.seat for x in found if x.teleport):
        legions = series((x.legion for x in found if x.teleport and x.seat == seat), "or")
        words.append(f"{seat}'s Titan (if in {legions}) by teleport on 6")
    return ", ".join(words)


def _condition(behind: Sequence[str]) -> str:
    return f" if {series(behind)} {'move' if behind[1:] else 'moves'}" if behind else ""


def _rolls(rolls: Sequence[int]) -> str:
    return f"{rolls[0]}-{rolls[-1]}" if rolls[1:] else str(rolls[0])


def threats_at(view: View, legion: Legion, land: int, titans: Collection[str] = ()) -> list[Threat]:
    return threats.on_masterboard(view, legion, land, titans) + threats.possible(view, legion, land)


def warning(found: Sequence[Threat]) -> str:
    """
    >>> warning([Threat("Bu01", "Blue", (5, 6)), Threat("Gr02", "Green", (6,), behind=("Bu03",))])
    'threat: Bu01 on 5-6; possible threat: Gr02 on 6 if Bu03 moves'
    """
    kinds = {"threat": [x for x in found if not x.behind], "possible threat": [x for x in found if x.behind]}
    return "; ".join(f"{kind}: {_threat_words(some)}" for kind, some in kinds.items() if some)


def in_brief(found: Sequence[Threat]) -> str:
    """A few words. A Titan counts once, however many legions could hold it.

    >>> titan = [Threat(x, "Blue", (6,), teleport=True) for x in ("Bu02", "Bu03")]
    >>> near = Threat("Gr01", "Green", (4, 5, 6))
    >>> blocked = Threat("Gr02", "Green", (5, 6), behind=("Bu03",))
    >>> [in_brief(x) for x in (titan, [near], [near, *titan], [blocked], [near, blocked])]
    ['Risk: teleport on 6', 'Risk: Gr01 on 4-6', '2 risks, on 4-6', 'Maybe Gr02 on 5-6', 'Up to 2 risks']
    """
    first, count = found[0], len({x.seat if x.teleport else x.legion for x in found})
    rolls = _rolls(max((x.rolls for x in found if not x.behind), key=len, default=first.rolls))
    is_sure = not all(x.behind for x in found)
    if count == 1:
        return (
            f"{'Risk:' if is_sure else 'Maybe'} {'teleport' if first.teleport else first.legion} on {rolls}"
        )
    return f"Up to {count} risks" if any(x.behind for x in found) else f"{count} risks, on {rolls}"
