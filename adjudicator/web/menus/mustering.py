"""Musters: those that are asked about, and those that were ordered with a move and are held."""

from collections.abc import Iterator

from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.play.ahead import HeldMuster
from adjudicator.play.automatic import as_muster
from adjudicator.reports.decision.model import turn
from adjudicator.rules import options
from adjudicator.rules.mustering import Recruits, Shown
from adjudicator.web.draft import Draft
from adjudicator.web.menus.model import Choice


def cards(view: View, marker: str, recruits: Recruits) -> Iterator[tuple[Choice, o.Muster]]:
    for name, ways in recruits.items():
        for way in ways:
            using = way[0] if way != ways[0] else None
            yield (
                Choice(f"Muster {name}", turn.about_recruit(view, name, [way]), muster=name),
                o.Muster(marker, name, using),
            )
    if recruits:
        yield Choice("No muster", form="minor"), o.Muster(marker, o.NONE)


def shown_by(draft: Draft, marker: str) -> Shown:
    """What everybody sees of a legion when it takes its held recruit."""
    wish = draft.held.musters.get(marker, HeldMuster(draft.held_recruits[marker]))
    action = as_muster(draft.view, marker, wish, options.musters(draft.view)[marker])
    return (action and action.shown) or ()


def in_words(draft: Draft, marker: str) -> str:
    shown = draft.view.rules.listing(shown_by(draft, marker)) or "nothing"
    return f"{marker} musters {draft.held_recruits[marker]}, showing {shown}."
