"""Flight, terms and concession, and what the winner of an engagement may take."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import AutoBattle
from adjudicator.reports.decision import stakes
from adjudicator.reports.wording import offer, stats, whose
from adjudicator.rules import LANDS, Refusal, options
from adjudicator.rules import actions as a
from adjudicator.rules.characters import listing
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Question
from adjudicator.web.draft import Draft
from adjudicator.web.menus.model import Choice, Hints, Menu, Pick, Send, notes, ranked, written

Actions = Sequence[a.SeatAction]
DECLINING = {"acquire": "No Angel", "summon": "No summons", "reinforce": "No reinforcement"}


def _is_legal(view: View, action: a.SeatAction) -> bool:
    try:
        after(view, action)
    except Refusal:
        return False
    return True


def fight_or_flight(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    view, menu = draft.view, Menu(_both_legions(draft.view), needs="Choose what your legion does.")
    for action in actions:
        if isinstance(action, a.Fight):
            ahead = [stakes.odds(view, hints.knowledge), stakes.coming_reinforcement(view)] if hints else []
            menu.choices.append(Choice("Fight", notes("You enter first", *ahead), written(action)))
        elif isinstance(action, a.Flee):
            menu.choices.append(
                Choice("Flee", notes("Your legion dies", stakes.outcome(view, action)), written(action))
            )
    return menu


def terms(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    return Menu(_both_legions(draft.view), needs="Answer the terms.")


def _both_legions(view: View) -> str:
    engagement = view.engaged
    return " ".join(
        f"{whose(seat, view.seat).capitalize()} {marker}: {listing(view.contents[marker])}."
        for seat, marker in zip(engagement.seats.values(), engagement.legions.values(), strict=True)
    )


def answers_to_terms(view: View, actions: Actions, hints: Hints | None) -> Iterator[Choice]:
    for action in actions:
        if isinstance(action, a.Accept) and view.engaged.terms:
            note = notes(offer(view.engaged.terms), stakes.outcome(view, action))
            yield Choice("Accept the terms", note, written(action))
        elif isinstance(action, a.Reject):
            odds = stakes.odds(view, hints.knowledge) if hints else ""
            yield Choice("Reject the terms", notes(odds, stakes.points_of_battle(view)), written(action))


def ways_out(view: View, seat: str) -> Choice:
    """What a seat may do in its engagement whether or not it is asked."""
    # With nobody asked, the rules would take the game to be over.
    view = replace(view, question=view.question or Question(seat, "terms"))
    choice = Choice("Terms, concede…", prompt="Other ways to settle this engagement.")
    if _is_legal(view, both_die := a.Propose(seat, None, ())):
        defends = seat == view.engaged.seats["defender"]
        cost = "Gives up your right to flee" if defends and options.may_flee(view) else ""
        for marker in view.engaged.legions.values():
            spare = any(view.seats[x].has_titan for x in view.partners(view.legions[marker].seat))
            names = [name for name in ranked(view.contents[marker]) if name != "Titan" or spare]
            plain = str(o.Propose(marker))
            pick = Pick(names, f"{plain} losing", "Offer these terms", none=plain)
            prompt = f"Tap the characters that {marker} loses in winning."
            choice.choices.append(Choice(f"Offer that {marker} wins", cost, prompt=prompt, pick=pick))
        choice.choices.append(Choice("Offer that both die", cost, written(both_die)))
    if _is_legal(view, concede := a.Concede(seat)):
        striking = view.battle and view.battle.stage != "maneuver"
        note = notes("Your legion dies", "after these strikes" if striking else stakes.outcome(view, concede))
        choice.choices.append(Choice("Concede", note, written(concede)))
    choice.choices.append(Choice("Let the captain fight", "For the rest of this battle", [str(AutoBattle())]))
    return choice


def gains(view: View, actions: Actions) -> Iterator[Choice]:
    """The Angels, summonses and reinforcements on offer, in a battle or after it."""
    for action in actions:
        match action:
            case a.Acquire():
                yield Choice(f"Acquire {action.character}", stats(action.character), written(action))
            case a.Summon():
                donor = view.legions[action.donor]
                note = f"From {donor.marker} in {LANDS[donor.land]}: {listing(view.contents[donor.marker])}"
                yield Choice(f"Summon {action.character}", note, written(action))
            case a.Reinforce():
                note = notes(stats(action.character), f"shows {listing(action.shown or ()) or 'nothing'}")
                yield Choice(f"Reinforce with {action.character}", note, written(action))
            case a.Decline() if action.what in DECLINING:
                yield Choice(DECLINING[action.what], write=written(action))


def spoils(draft: Draft, actions: Actions, hints: Hints | None) -> Menu:
    menu = Menu("You won. Take what you have earned.", list(gains(draft.view, actions)))
    if draft.orders:
        menu.send = Send("Send", "What you have chosen becomes final. You are then asked about the rest.")
    else:
        menu.needs = "Take or decline what is on offer."
    return menu
