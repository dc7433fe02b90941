"""The summonses and reinforcements that are open to a seat, now or ahead of their offer."""

from collections.abc import Iterator, Sequence

from adjudicator.orders import play as o
from adjudicator.play.matching.acts import Act, Draft, DraftLine, Fit, Meanings, Part, part, words
from adjudicator.play.matching.moves import legion_names
from adjudicator.play.offers import may_yet_be_offered, open_offer
from adjudicator.rules import Position, options
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.mustering import best_recruit

NEWCOMER = "newcomer"
"""The kind of the line that brings a character into a battle, and what that character goes by."""


def newcomers(view: Position, seat: str) -> Iterator[Act]:
    if view.question and view.question.kind == "move":
        own = view.legions_of(seat)
        angels = [
            (name, x.marker) for x in own for name in view.rules.angels if name in view.contents[x.marker]
        ]
        yield _joining(view, [o.Summon(*x) for x in angels], ("summon",), offered=False)
    if not view.engagement or seat not in view.engaged.seats.values():
        return
    attacking = view.engaged.side_of(seat) == "attacker"
    verbs = ("summon",) if attacking else ("reinforce", "muster")
    offered = bool(view.question) and open_offer(view) == verbs[0]
    if offered or may_yet_be_offered(view, seat, verbs[0]):
        orders = [o.Summon(*x) for x in options.summonable(view)] if attacking else _reinforcements(view)
        yield _joining(view, orders, verbs, offered)
        declined = DraftLine(NEWCOMER, NEWCOMER, o.DECLINING[verbs[0]])
        on_offer = words(*(x.character or "" for x in orders if offered))
        yield declining(declined, verbs, on_offer, alone=offered and not view.battle)


def _reinforcements(view: Position) -> list[o.Newcomer]:
    """The best first."""
    legion = view.legions[view.engaged.legions["defender"]]
    recruits = options.recruits_at(view, legion, legion.land)
    best = recruits and best_recruit(view.rules, recruits, view.contents[legion.marker])
    return [
        o.Reinforce(name, way[0] if n else None)
        for name in sorted(recruits, key=lambda x: x != best)
        for n, way in enumerate(recruits[name])
    ]


def _joining(view: Position, orders: Sequence[o.Newcomer], verbs: tuple[str, ...], offered: bool) -> Act:
    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        if not view.engagement and not any("attack" in x.also for x in draft.values()):
            return
        if not offered and fit.values.keys().isdisjoint({"recruit", "donor"}):
            return
        fitting = [
            x
            for x in orders
            if x.character in fit.values.get("recruit", [x.character]) or "best" in fit.each("recruit")
        ]
        summonses: list[o.Newcomer] = [
            x for x in fitting if isinstance(x, o.Summon) and x.source in fit.values.get("donor", [x.source])
        ]
        recruits = [x for x in fitting if isinstance(x, o.Reinforce)]
        # In a battle, "Ogre to D1" is more likely a move than a reinforcement.
        is_plain = fit.has(*verbs) or not view.battle
        if not is_plain and (NEWCOMER, NEWCOMER) in draft and not fit.has("correction"):
            return
        is_there = (
            any(x.name in fit.each("recruit") for x in view.fight.of(view.fight.active))
            if view.battle
            else False
        )
        worth = 0 if is_plain else -1.6 if "recruit" not in fit.values else -1.1 if is_there else -0.3
        worth -= 2.5 * bool(summonses and not is_plain and fit.values.keys().isdisjoint({"verb", "where"}))
        for order in summonses or [x for x in recruits if x.using in fit.each("shown")] or recruits[:1]:
            hexes = fit.each("where") if view.battle else []
            entering = [DraftLine("step", NEWCOMER, o.Enter(order.character or "", (x,)), x) for x in hexes]
            yield worth, [DraftLine(NEWCOMER, NEWCOMER, order), *entering]

    donors = [x.source for x in orders if isinstance(x, o.Summon) and x.source]
    parts = {
        "recruit": words(*(x.character or "" for x in orders), "best"),
        "donor": part(
            {
                x: [name for name in legion_names(view, view.legions[x]) if name not in view.rules.angels]
                for x in donors
            }
        ),
        "shown": words(
            *(
                x
                for order in orders
                if isinstance(order, o.Reinforce)
                for x in view.contents[view.engaged.legions["defender"]]
            )
        ),
        "where": words(*HEXES),
        "verb": words(*verbs, *["take", "move"] * offered),
    }
    return Act(parts, meanings, {"verb": 0 if offered else 9}, 0.3)


def declining(line: DraftLine, verbs: tuple[str, ...], on_offer: Part, alone: bool) -> Act:
    """Reads "no summons", "summon none" and "I don't want the Angel". If `alone`, "no thanks" is enough."""

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        is_denied = fit.has(*(f"no {x}" for x in verbs))
        is_unwanted = (
            "offer" in fit.values
            and all(x.denied or "stay" in x.leads for x in fit.of("offer"))
            and line.slot not in draft
        )
        is_refused = "none" in fit.values and (alone or fit.has(*verbs))
        if is_denied or is_unwanted or is_refused:
            yield 0, [line]

    parts = {
        "offer": on_offer,
        "none": words("none", "reject", "nope"),
        "verb": words(*verbs, "stay", *(f"no {x}" for x in (*verbs, "take"))),
    }
    return Act(parts, meanings, cost=-0.3, denying=True)
