"""Flight, terms and concession, and what the winner of an engagement may take."""

from dataclasses import replace

from adjudicator.fog import View
from adjudicator.orders import play as o
from adjudicator.orders.ahead import AutoBattle
from adjudicator.reports.decision.model import Situation, engagement, turn
from adjudicator.reports.decision.model.battle import way_in
from adjudicator.reports.wording import join, offer
from adjudicator.rules import Refusal
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after
from adjudicator.rules.position import Question
from adjudicator.web.draft import Draft
from adjudicator.web.menus.counters import row
from adjudicator.web.menus.model import Choice, Menu, Pick, notes, written

_ANSWERS_TERMS = o.TermsAnswer | o.Propose
_DECLINING = {"acquire": "No Angel", "summon": "No summons", "reinforce": "No reinforcement"}


def is_legal(view: View, action: a.SeatAction) -> bool:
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
    return replace(menu, notes=[engagement.coming_reinforcement(now)])


def terms(now: Situation, draft: Draft) -> Menu:
    return Menu(engagement.odds(now), needs="Answer the terms.")


def off_the_board(view: View) -> list[str]:
    """The legions of the engagement that the battleland does not show."""
    legions, battle = view.engaged.legions, view.battle
    if not battle:
        return [marker for marker in legions.values() if marker in view.legions]
    return [legions["attacker"]] if battle.half == 1 else []


def _answers_to_terms(now: Situation) -> list[Choice]:
    view = now.view
    if not (view.engaged.terms and now.of(a.Accept)):
        return []
    (accept,), (reject,) = now.of(a.Accept), now.of(a.Reject)
    # The card itself names the terms, since the news may begin with an offer that these have replaced.
    meaning = notes(offer(view.engaged.terms, view.rules), engagement.outcome(view, accept))
    return [
        Choice(
            "Accept the terms",
            meaning,
            written(accept),
            brief=["Accept the terms", meaning],
            in_bar=True,
        ),
        Choice(
            "Reject the terms",
            notes(engagement.odds(now), engagement.points_of_battle(view)),
            written(reject),
            brief=["Reject the terms", engagement.points_of_battle(view)],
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
        label = "Accept the terms instead"
        answers = [replace(answers[0], label=label, brief=[label, *answers[0].brief[1:]], alone=True)]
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
    choice = Choice("Terms, concede…", prompt="Other ways to settle this engagement.", form="minor")
    # Beside Fight, the legions cannot push it out of sight. Answers to terms would need that room.
    choice.in_bar = bool(now.of(a.Fight)) and not view.engaged.terms
    if is_legal(view, both_die := a.Propose(seat, None, ())):
        cost = engagement.cost_of_proposing(now)
        for marker in view.engaged.legions.values():
            spare = any(view.seats[x].has_titan for x in view.partners(view.legions[marker].seat))
            names = [name for name in view.rules.ranked(view.contents[marker]) if name != "Titan" or spare]
            plain = str(o.Propose(marker))
            pick = Pick(names, f"{plain} losing", "Review offer", none=plain)
            pick.counters = row(view, view.legions[marker].seat, names)
            pick.rows = f"{marker} keeps", f"{marker} loses"
            pick.legal = list(range(2 ** len(names) - (len(names) == view.legions[marker].height)))
            prompt = f"Tap those that {marker} loses in winning. It keeps at least one."
            note = notes(engagement.cost_of_terms(view, marker), cost)
            choice.choices.append(Choice(f"Offer that {marker} wins", note, prompt=prompt, pick=pick))
        note = notes(engagement.cost_of_terms(view, None), cost)
        choice.choices.append(Choice("Offer that both die", note, written(both_die)))
    if is_legal(view, concede := a.Concede(seat)):
        choice.choices.append(Choice("Concede", engagement.giving_up(view, concede), written(concede)))
    choice.choices.append(Choice("Let the captain fight", "For the rest of this battle", [str(AutoBattle())]))
    return choice


def gains(now: Situation) -> list[Choice]:
    """The Angels, summonses and reinforcements on offer, in a battle or after it, the best first."""
    view, rules = now.view, now.view.rules
    offered = [x for x in now.actions if isinstance(x, a.Acquire | a.Summon | a.Reinforce)]
    best = list(turn.reinforcements(view)) if now.of(a.Reinforce) else []
    offered.sort(key=lambda x: (x.character not in best[:1], -rules.value_of([x.character])))
    # Another way to the same character can wait until each has been offered once.
    names = [x.character for x in offered]
    offered = [x for n, x in sorted(enumerate(offered), key=lambda x: x[1].character in names[: x[0]])]
    declines = [x for x in now.of(a.Decline) if x.what in _DECLINING]
    brief = ["None"] if view.battle else []
    return [
        *(replace(_gain(now, x), counters=row(view, x.seat, [x.character])) for x in offered),
        *(Choice(_DECLINING[x.what], write=written(x), brief=brief, form="minor") for x in declines),
    ]


def _gain(now: Situation, action: a.Acquire | a.Summon | a.Reinforce) -> Choice:
    view, name = now.view, action.character
    if isinstance(action, a.Acquire):
        return Choice(f"Acquire {name}", write=written(action))
    if isinstance(action, a.Summon):
        land = view.rules.lands[view.legions[action.donor].land]
        note = f"From {action.donor} in {land}: {view.rules.listing(view.contents[action.donor])}"
        label, brief = f"Summon {name}", [name, f"from {action.donor}"]
    else:
        note = turn.about_recruit(view, name, [action.shown or ()])
        label, brief = f"Reinforce with {name}", [name, note.partition("; ")[2]]
    # In a battle the board leaves room only for a brief card.
    return Choice(label, notes(note, way_in(now, name)), written(action), brief=brief if view.battle else [])


def spoils(now: Situation, draft: Draft) -> Menu:
    prompt = f"You won. {engagement.room_for_spoils(now.view)}"
    return Menu(prompt, gains(now), needs="Take or decline what is on offer.", shows=off_the_board(now.view))
