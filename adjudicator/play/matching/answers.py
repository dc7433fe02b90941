"""The short orders that are open to a seat: for an engagement and its spoils, Twins, and standing orders."""

from collections.abc import Iterator
from itertools import combinations
from typing import get_args

from adjudicator.orders import ahead
from adjudicator.orders import play as o
from adjudicator.play.matching.acts import (
    Act,
    Draft,
    Fit,
    Line,
    Meanings,
    Part,
    part,
    plain_act,
    values_of,
    words,
)
from adjudicator.play.matching.battle import NEWCOMER
from adjudicator.play.matching.moves import legion_names, own_legions
from adjudicator.play.matching.splits import counted
from adjudicator.play.offers import may_yet_be_offered, open_offer
from adjudicator.rules import CHARACTERS, LANDS, Position, options
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.characters import ANGELS, holds, without
from adjudicator.rules.mustering import best_recruit


def answers(view: Position, seat: str) -> Iterator[Act]:
    asked = view.question.kind if view.question else ""
    yield from _standing_orders(view, seat)
    if view.is_fighting(seat):
        yield from _settling(view, seat, asked)
    if view.engagement and seat in view.engaged.seats.values():
        yield from _newcomers(view, seat)
    if asked == "spoils" and options.acquisitions(view):
        yield from _acquiring(view)
    if asked in ("engage", "move"):
        yield _engaging(view, seat)
    if asked == "take":
        yield _taking(view, seat)
    if asked == "give":
        yield _giving(view, seat)


def _standing_orders(view: Position, seat: str) -> Iterator[Act]:
    fighting = view.is_fighting(seat)
    habits = {"attack" if x == "strike" else x: x for x in get_args(ahead.Habit)}

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        on, legion = "off" not in fit.values, next(iter(fit.each("legion")), None)
        for verb in fit.each("habit") or ["fight"] * (
            fighting or any(x.order for x in draft.values() if x.kind == "move")
        ):
            order = ahead.Auto(habits[verb], on) if verb in habits else ahead.AutoBattle(legion, on)
            yield 0.9, [Line("auto", verb, order)]

    legions = words(ahead.ALL, *(x.marker for x in view.legions_of(seat)))
    parts = {"auto": words("auto"), "habit": words("fight", *habits), "legion": legions, "off": words("off")}
    yield Act(parts, meanings, {"auto": 9}, 0.4)


def _settling(view: Position, seat: str, asked: str) -> Iterator[Act]:
    engagement = view.engaged
    may_flee = asked == "fight" and options.may_flee(view)
    yield plain_act("answer", o.Concede(), "concede")
    if asked == "fight":
        yield plain_act("answer", o.Fight(), "fight", "no flee", "no concede")
        yield plain_act("answer", o.Flee(), "flee", worth=2 if may_flee else 0.5)
    if engagement.terms and engagement.terms.by != seat:
        yield plain_act("terms", o.Accept(), "accept")
        yield plain_act("terms", o.Reject(), "reject", "no accept", "no propose")
        yield plain_act("terms", o.Reject(), "fight", "nope", worth=1)
        yield plain_act("terms", o.Accept(), "yes", worth=0.8)
    mine, theirs = (engagement.legions[engagement.side_of(x)] for x in (seat, engagement.opponent(seat)))

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        if "mutual" in fit.each("verb"):
            yield 1, [Line("answer", "", o.Propose(None))]
            return
        listed = fit.of("characters")
        for winner in fit.each("winner") or (mine, theirs):
            held = view.contents.get(winner, ())
            named = counted(listed, held)
            keeps = bool(listed) and bool(listed[0].leads & {"stay", "with", "win"}) and not fit.has("lose")
            if holds(held, named) and (listed or "winner" in fit.values):
                losses = without(held, named) if keeps else named
                yield (
                    -0.5 * (not listed and not fit.has("propose")),
                    [Line("answer", "", o.Propose(winner, losses))],
                )

    parts = {
        "winner": part({mine: (mine, seat, "i_win"), theirs: (theirs, engagement.opponent(seat), "you_win")}),
        "characters": words(*CHARACTERS),
        "verb": words("propose", "win", "lose", "no lose", "stay", "mutual"),
    }
    yield Act(
        parts,
        lambda draft, who, fit: (
            meanings(draft, who, fit)
            if fit.has("propose", "win", "i_win", "you_win", "mutual", *["lose"] * bool(engagement.terms))
            else iter(())
        ),
    )


def _newcomers(view: Position, seat: str) -> Iterator[Act]:
    what = "summon" if view.engaged.side_of(seat) == "attacker" else "reinforce"
    offered = bool(view.question) and open_offer(view) == what
    if not offered and not may_yet_be_offered(view, seat, what):
        return
    legion = view.legions[view.engaged.legions[view.engaged.side_of(seat)]]
    recruits = options.recruits_at(view, legion, legion.land) if what == "reinforce" else {}
    summonses = options.summonable(view) if what == "summon" else []

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        hex = next(iter(fit.each("where")), None) if view.is_fighting(seat) else None
        orders: list[o.Summon | o.Reinforce] = [
            o.Summon(name, donor, hex)
            for name, donor in summonses
            if name in fit.values.get("recruit", [name]) and donor in fit.values.get("donor", [donor])
        ]
        for name in fit.each("recruit") or [o.BEST]:
            if name in recruits or (name == o.BEST and recruits):
                name = best_recruit(recruits, view.contents[legion.marker]) if name == o.BEST else name
                shown = next((way[0] for way in recruits[name][1:] if way[0] in fit.each("shown")), None)
                orders.append(o.Reinforce(name, shown, hex))
        for order in orders:
            joining = order.angel if isinstance(order, o.Summon) else order.character
            entering = [Line("step", NEWCOMER, o.Enter(joining, (hex,)), hex)] if hex and joining else []
            yield (
                -0.7 * ("recruit" not in fit.values and not fit.has(what)),
                [Line(NEWCOMER, "", order), *entering],
            )

    verbs = [what, *["muster"] * (what == "reinforce"), *["take", "move"] * offered]
    parts = {
        "recruit": words(*recruits, *(name for name, _ in summonses), "best"),
        "donor": part({x: legion_names(view, view.legions[x]) for _, x in summonses}),
        "shown": words(*view.contents[legion.marker]),
        "where": words(*HEXES),
        "verb": words(*verbs),
    }
    strong = verbs[:2] if what == "reinforce" else verbs[:1]
    yield Act(
        parts,
        lambda draft, who, fit: (
            (x - (0 if fit.has(*strong) or (not view.battle and offered) else 0.9), lines)
            for x, lines in meanings(draft, who, fit)
        ),
        {"verb": 0 if offered else 9},
        0.3,
    )
    declined = o.Summon(None) if what == "summon" else o.Reinforce(None)
    yield plain_act(NEWCOMER, declined, *(f"no {x}" for x in strong))
    if offered:
        yield _declining(Line(NEWCOMER, "", declined), parts["recruit"])
    yield Act(
        {"verb": words(*strong), "none": words("none", "reject")},
        lambda *_: iter([(0, [Line(NEWCOMER, "", declined)])]),
        {"verb": 0 if offered and not view.battle else 9, "none": 9},
        0,
    )


def _acquiring(view: Position) -> Iterator[Act]:
    assert view.engaged.spoils
    due = view.engaged.spoils.angels

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        yield (
            0.5 * fit.has("acquire"),
            [Line("acquire", "", o.Acquire(counted(fit.of("characters"), due) or due))],
        )

    yield Act({"characters": words(*ANGELS), "verb": words("acquire", "take")}, meanings, cost=0.2)
    yield _declining(Line("acquire", "", o.Acquire(())), words(*ANGELS))
    yield plain_act("acquire", o.Acquire(()), "no acquire", "reject", "none", "nope", worth=1)
    yield plain_act("acquire", o.Acquire(due), "yes", worth=1)


def _declining(line: Line, on_offer: Part) -> Act:
    """Takes "no Angel" or "I don't want the Angel" as the answer."""

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        if all(x.denied for x in fit.of("offer")) and line.slot not in draft:
            yield 0, [line]

    return Act({"offer": on_offer, "verb": words("no take")}, meanings, {"offer": 9}, 0.3, denying=True)


def _engaging(view: Position, seat: str) -> Act:
    others = [x for x in view.legions.values() if x.seat != seat]
    moving = view.phase == "move"

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        attackers = {str(land): x.marker for land, (x, _) in view.engagements().items()}
        attackers |= {x.place: x.who for x in draft.values() if x.kind == "move" and "attack" in x.also}
        for land, attacker in attackers.items():
            named = land in fit.values.get("land", [land]) and attacker in fit.values.get(
                "legion", [attacker]
            )
            if named and fit.values.keys() - {"verb"} and (not moving or fit.has("first", "last")):
                lands = [x for x in attackers if x != land] + [land] if fit.has("last") else [land]
                yield 0, [Line("engage", x, o.Engage(int(x))) for x in lands]

    parts = {
        "land": part({str(x.land): (str(x.land), LANDS[x.land].terrain, x.marker, x.seat) for x in others}),
        "legion": part({x.marker: (x.marker, *view.contents[x.marker]) for x in view.legions_of(seat)}),
        "verb": words("first", "last", "fight", "attack"),
    }
    return Act(parts, meanings, cost=1.2 if moving else 0.4)


def _taking(view: Position, seat: str) -> Act:
    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        yield from ((0, [Line("take", "", o.Take(int(x)))]) for x in fit.each("count"))

    counts = words(*map(str, options.takes(view, seat)))
    return Act({"count": counts, "verb": words("take", "give")}, meanings, {"count": 9}, 0.5)


def _giving(view: Position, seat: str) -> Act:
    legions = own_legions(view, seat)

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        named = [values_of(x, legions) for x in fit.of("carried")]
        for given in combinations(options.givable(view, seat), view.taking):
            if all(x.intersection(given) for x in named) and all(any(y in x for x in named) for y in given):
                yield 0, [Line("give", "", o.Give(given))]

    return Act({"carried": legions, "verb": words("give", "take")}, meanings, {"carried": 9}, 0.5)
