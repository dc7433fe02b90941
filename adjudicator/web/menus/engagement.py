"""Flight, terms and concession, and what the winner of an engagement may take."""

from collections.abc import Iterator
from dataclasses import replace

from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import AutoBattle
from adjudicator.reports.decision.model import Situation, engagement, turn
from adjudicator.reports.decision.model.battle import way_in
from adjudicator.reports.wording import offer, strength, whose
from adjudicator.rules import Refusal
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Question
from adjudicator.web.draft import Draft
from adjudicator.web.menus.model import Choice, Menu, Pick, Send, notes, written

_DECLINING = {"acquire": "No Angel", "summon": "No summons", "reinforce": "No reinforcement"}


def _is_legal(view: View, action: a.SeatAction) -> bool:
    try:
        after(view, action)
    except Refusal:
        return False
    return True


def fight_or_flight(now: Situation, draft: Draft) -> Menu:
    """The notes are kept short, so that a small phone shows both buttons at once."""
    choices = [
        *(Choice("Fight", "You enter first.", written(x)) for x in now.of(a.Fight)),
        *(Choice("Flee", engagement.giving_up(now.view, x), written(x)) for x in now.of(a.Flee)),
    ]
    below = [_both_legions(now.view), engagement.coming_reinforcement(now)]
    return Menu(engagement.odds(now), choices, notes=below, needs="Choose what your legion does.")


def terms(now: Situation, draft: Draft) -> Menu:
    return Menu(_both_legions(now.view), needs="Answer the terms.")


def _both_legions(view: View) -> str:
    return " ".join(
        f"{whose(seat, view.seat).capitalize()} {marker}: {view.rules.listing(view.contents[marker])}."
        for seat, marker in zip(view.engaged.seats.values(), view.engaged.legions.values(), strict=True)
    )


def answers_to_terms(now: Situation) -> list[Choice]:
    view = now.view
    if not (view.engaged.terms and now.of(a.Accept)):
        return []
    (accept,), (reject,) = now.of(a.Accept), now.of(a.Reject)
    return [
        Choice(
            "Accept the terms",
            notes(offer(view.engaged.terms, view.rules), engagement.outcome(view, accept)),
            written(accept),
        ),
        Choice(
            "Reject the terms",
            notes(engagement.odds(now), engagement.points_of_battle(view)),
            written(reject),
        ),
    ]


def ways_out(now: Situation, seat: str) -> Choice:
    """What a seat may do in its engagement whether or not it is asked."""
    # With nobody asked, the rules would take the game to be over.
    view = replace(now.view, question=now.view.question or Question(seat, "terms"))
    choice = Choice("Terms, concede…", prompt="Other ways to settle this engagement.")
    if _is_legal(view, both_die := a.Propose(seat, None, ())):
        cost = engagement.cost_of_proposing(now)
        for marker in view.engaged.legions.values():
            spare = any(view.seats[x].has_titan for x in view.partners(view.legions[marker].seat))
            names = [name for name in view.rules.ranked(view.contents[marker]) if name != "Titan" or spare]
            plain = str(o.Propose(marker))
            pick = Pick(names, f"{plain} losing", "Offer these terms", none=plain)
            pick.legal = list(range(2 ** len(names) - (len(names) == view.legions[marker].height)))
            prompt = f"Tap the characters that {marker} loses in winning. It keeps at least one."
            note = notes(engagement.cost_of_terms(view, marker), cost)
            choice.choices.append(Choice(f"Offer that {marker} wins", note, prompt=prompt, pick=pick))
        note = notes(engagement.cost_of_terms(view, None), cost)
        choice.choices.append(Choice("Offer that both die", note, written(both_die)))
    if _is_legal(view, concede := a.Concede(seat)):
        choice.choices.append(Choice("Concede", engagement.giving_up(view, concede), written(concede)))
    choice.choices.append(Choice("Let the captain fight", "For the rest of this battle", [str(AutoBattle())]))
    return choice


def gains(now: Situation) -> Iterator[Choice]:
    """The Angels, summonses and reinforcements on offer, in a battle or after it."""
    view = now.view
    for action in now.actions:
        match action:
            case a.Acquire(character=name):
                yield Choice(f"Acquire {name}", strength(view.rules, name), written(action))
            case a.Summon(character=name, donor=donor):
                land = view.rules.lands[view.legions[donor].land]
                note = f"From {donor} in {land}: {view.rules.listing(view.contents[donor])}"
                yield Choice(f"Summon {name}", notes(note, way_in(now, name)), written(action))
            case a.Reinforce(character=name):
                note = turn.about_recruit(view, name, [action.shown or ()])
                yield Choice(f"Reinforce with {name}", notes(note, way_in(now, name)), written(action))
            case a.Decline() if action.what in _DECLINING:
                yield Choice(_DECLINING[action.what], write=written(action))


def spoils(now: Situation, draft: Draft) -> Menu:
    menu = Menu(f"You won. {engagement.room_for_spoils(now.view)}", list(gains(now)))
    if draft.orders:
        menu.send = Send("Send", "What you have chosen becomes final. You are then asked about the rest.")
    else:
        menu.needs = "Take or decline what is on offer."
    return menu
