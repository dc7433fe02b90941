"""Flight, terms and concession, and what the winner of an engagement may take."""

from dataclasses import replace

from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import AutoBattle
from adjudicator.reports.decision.model import Situation, engagement, turn
from adjudicator.reports.decision.model.battle import way_in
from adjudicator.reports.wording import join, offer, strength
from adjudicator.rules import Refusal
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Question
from adjudicator.web.draft import Draft
from adjudicator.web.menus.counters import row
from adjudicator.web.menus.model import Choice, Menu, Pick, Send, notes, written

_ANSWERS_TERMS = o.TermsAnswer | o.Propose
_DECLINING = {"acquire": "No Angel", "summon": "No summons", "reinforce": "No reinforcement"}


def _is_legal(view: View, action: a.SeatAction) -> bool:
    try:
        after(view, action)
    except Refusal:
        return False
    return True


def fight_or_flight(now: Situation, draft: Draft) -> Menu:
    choices = [
        *(Choice("Fight", "You enter first.", written(x), in_bar=True) for x in now.of(a.Fight)),
        *(Choice("Flee", engagement.giving_up(now.view, x), written(x), in_bar=True) for x in now.of(a.Flee)),
    ]
    menu = Menu(engagement.odds(now), choices, needs="Choose what your legion does.")
    return replace(menu, notes=[engagement.coming_reinforcement(now)], shows=_both_legions(now.view))


def terms(now: Situation, draft: Draft) -> Menu:
    return Menu(needs="Answer the terms.", shows=_both_legions(now.view))


def _both_legions(view: View) -> list[str]:
    return list(view.engaged.legions.values())


def _answers_to_terms(now: Situation) -> list[Choice]:
    view = now.view
    if not (view.engaged.terms and now.of(a.Accept)):
        return []
    (accept,), (reject,) = now.of(a.Accept), now.of(a.Reject)
    return [
        Choice(
            "Accept the terms",
            notes(offer(view.engaged.terms, view.rules), engagement.outcome(view, accept)),
            written(accept),
            in_bar=True,
        ),
        Choice(
            "Reject the terms",
            notes(engagement.odds(now), engagement.points_of_battle(view)),
            written(reject),
            in_bar=True,
        ),
    ]


def show_open_terms(menu: Menu, draft: Draft, before: Situation) -> None:
    """Terms can arrive while a draft is being built, and playing on makes them lapse."""
    view = before.view
    answers = _answers_to_terms(before) if view.engagement else []
    if not answers or any(isinstance(x, _ANSWERS_TERMS) for x in draft.orders):
        return
    assert view.engaged.terms
    words = offer(view.engaged.terms, view.rules)
    if menu.send:
        menu.send.warnings.append(f"You leave the offered terms unanswered: {words}.")
    if draft.final_order or not (draft.view.engagement and draft.view.engaged.terms):
        answers = [replace(answers[0], label="Accept the terms instead", alone=True)]
    if any(choice.form == "piece" for choice in menu.choices):
        # The row of characters needs the room, so the answers are a tap away.
        prompt = f"You are offered terms: {words}. They lapse if you play on."
        menu.choices.append(Choice("Terms offered", words, prompt=prompt, choices=answers, form="line"))
    else:
        menu.warning = join(" ", f"You are offered terms: {words}.", menu.warning)
        menu.choices[:0], menu.opens = answers, None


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
            pick.counters = row(view, view.legions[marker].seat, names)
            pick.rows = f"{marker} keeps", f"{marker} loses"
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


def gains(now: Situation) -> list[Choice]:
    """The Angels, summonses and reinforcements on offer, in a battle or after it, the best first."""
    view, rules = now.view, now.view.rules
    offered = [x for x in now.actions if isinstance(x, a.Acquire | a.Summon | a.Reinforce)]
    best = list(turn.reinforcements(view)) if now.of(a.Reinforce) else []
    offered.sort(key=lambda x: (x.character not in best[:1], -rules.value_of([x.character])))
    return [
        *(replace(_gain(now, x), counters=row(view, x.seat, [x.character])) for x in offered),
        *(Choice(_DECLINING[x.what], write=written(x)) for x in now.of(a.Decline) if x.what in _DECLINING),
    ]


def _gain(now: Situation, action: a.Acquire | a.Summon | a.Reinforce) -> Choice:
    view, name = now.view, action.character
    if isinstance(action, a.Acquire):
        return Choice(f"Acquire {name}", strength(view.rules, name), written(action))
    if isinstance(action, a.Summon):
        land = view.rules.lands[view.legions[action.donor].land]
        note = f"From {action.donor} in {land}: {view.rules.listing(view.contents[action.donor])}"
        label, brief = f"Summon {name}", [f"Summon {name}", f"from {action.donor}"]
    else:
        note = turn.about_recruit(view, name, [action.shown or ()])
        label, brief = f"Reinforce with {name}", [f"+ {name}", note.partition("; ")[2]]
    # In a battle the board leaves room only for a brief card.
    return Choice(label, notes(note, way_in(now, name)), written(action), brief=brief if view.battle else [])


def spoils(now: Situation, draft: Draft) -> Menu:
    menu = Menu(f"You won. {engagement.room_for_spoils(now.view)}", gains(now))
    if draft.orders:
        menu.send = Send("Send", "What you have chosen becomes final. You are then asked about the rest.")
    else:
        menu.needs = "Take or decline what is on offer."
    return menu
