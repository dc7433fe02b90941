"""The short orders that are open to a seat: for an engagement and its spoils, Twins, and standing orders."""

from collections.abc import Iterator
from itertools import combinations
from typing import get_args

from adjudicator.orders import ahead
from adjudicator.orders import play as o
from adjudicator.play.matching.acts import (
    Act,
    Draft,
    DraftLine,
    Fit,
    Meanings,
    part,
    plain_act,
    values_of,
    words,
)
from adjudicator.play.matching.moves import own_legions
from adjudicator.play.matching.newcomers import declining, newcomers
from adjudicator.play.matching.splits import counted
from adjudicator.rules import Position, options
from adjudicator.rules.characters import holds, without
from adjudicator.rules.markers import COLOURS


def answers(view: Position, seat: str) -> Iterator[Act]:
    asked = view.question.kind if view.question else ""
    yield from _standing_orders(view, seat)
    if view.is_fighting(seat):
        yield from _settling(view, seat, asked)
    yield from newcomers(view, seat)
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
            yield 0.9 + ("habit" in fit.values), [DraftLine("auto", verb, order)]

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
            yield 1, [DraftLine("proposal", "", o.Propose(None))]
            return
        if not fit.has(
            "propose", "win", "i_win", "you_win", *["lose", "correction"] * bool(engagement.terms)
        ):
            return
        listed = fit.of("characters")
        for winner in fit.each("winner") or (mine, theirs):
            held = view.contents.get(winner, ())
            named = counted(view.rules, listed, held)
            keeps = bool(listed) and bool(listed[0].leads & {"stay", "with", "win"}) and not fit.has("lose")
            if holds(held, named) and (listed or "winner" in fit.values):
                losses = without(held, named) if keeps else named
                is_counter = bool(listed and engagement.terms) and fit.has("propose")
                worth = 0.6 * is_counter - 0.5 * (not listed and not fit.has("propose"))
                yield worth, [DraftLine("proposal", "", o.Propose(winner, losses))]

    parts = {
        "winner": part({mine: (mine, seat, "i_win"), theirs: (theirs, engagement.opponent(seat), "you_win")}),
        "characters": words(*view.rules.characters),
        "verb": words("propose", "win", "lose", "no lose", "stay", "mutual"),
    }
    yield Act(parts, meanings)


def _acquiring(view: Position) -> Iterator[Act]:
    assert view.engaged.spoils
    due = view.engaged.spoils.angels

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        yield (
            0.5 * fit.has("acquire"),
            [DraftLine("acquire", "", o.Acquire(counted(view.rules, fit.of("characters"), due) or due))],
        )

    yield Act({"characters": words(*view.rules.angels), "verb": words("acquire", "take")}, meanings, cost=0.2)
    yield declining(
        DraftLine("acquire", "", o.Acquire(())), ("acquire",), words(*view.rules.angels), alone=True
    )
    yield plain_act("acquire", o.Acquire(due), "yes", worth=1)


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
            is_plain = (
                "verb" in fit.values
                or fit.has("with", "attack")
                or any(not x.names.issubset(COLOURS) for _, x in fit.said)
            )
            if (
                named
                and (is_plain or not moving)
                and fit.values.keys() - {"verb"}
                and (not moving or fit.has("first", "next", "last"))
            ):
                lands = [x for x in attackers if x != land] + [land] if fit.has("last") else [land]
                place = "first" * ("first" in fit.each("verb") and not lands[1:])
                yield 0, [DraftLine("engage", x, o.Engage(int(x)), place) for x in lands]

    parts = {
        "land": part(
            {str(x.land): (str(x.land), view.rules.lands[x.land].terrain, x.marker, x.seat) for x in others}
        ),
        "legion": part({x.marker: (x.marker, *view.contents[x.marker]) for x in view.legions_of(seat)}),
        "verb": words("first", "next", "last", "fight", "attack"),
    }
    return Act(parts, meanings, cost=1.2 if moving else 0.4)


def _taking(view: Position, seat: str) -> Act:
    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        yield from ((0, [DraftLine("take", "", o.Take(int(x)))]) for x in fit.each("count"))

    counts = words(*map(str, options.takes(view, seat)))
    return Act({"count": counts, "verb": words("take", "give")}, meanings, {"count": 9}, 0.5)


def _giving(view: Position, seat: str) -> Act:
    legions = own_legions(view, seat)

    def meanings(draft: Draft, who: str, fit: Fit) -> Meanings:
        named = [values_of(x, legions) for x in fit.of("carried")]
        for given in combinations(options.givable(view, seat), view.taking):
            if all(x.intersection(given) for x in named) and all(any(y in x for x in named) for y in given):
                yield 0, [DraftLine("give", "", o.Give(given))]

    return Act({"carried": legions, "verb": words("give", "take")}, meanings, {"carried": 9}, 0.5)
