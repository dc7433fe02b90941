"""The readings to offer beside the best one, when that is in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, permutations, zip_longest

from adjudicator.orders import Order
from adjudicator.orders import play as o
from adjudicator.orders.from_action import order_for
from adjudicator.orders.loose import phase_of
from adjudicator.play.matching.drafting import Reading, drafts
from adjudicator.play.matching.mentions import Mention
from adjudicator.play.state import State
from adjudicator.rules import Position, options, pending
from adjudicator.rules.characters import without
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.mustering import best_recruit

Orders = tuple[Order, ...]
_FEW = ("fight", "terms", "engage", "spoils", "carry", "take", "give")
_MOST_SEARCHES, _MOST_SWAPPED = 2, 6


def few_answers(view: Position) -> list[Orders]:
    """All the answers to the question, if it is one that has few."""
    decision = pending(view)
    if not decision or decision.kind not in _FEW:
        return []
    return [(x,) for x in dict.fromkeys(map(order_for, decision.actions))]


def left_over(reading: Reading, mentions: Sequence[Mention]) -> list[Mention]:
    """The markers, lands, hexes and characters that a reading passes over."""
    used = {id(x) for x in reading.used}
    return [x for x in mentions if id(x) not in used and (x.is_exact or x.is_character)]


def near_readings(
    state: State, seat: str, mentions: Sequence[Mention], best: Reading, found: Sequence[Reading]
) -> Iterator[Orders]:
    """Not yet tried. The ways of having misread the mail take turns, each with its likeliest reading."""
    ways = (
        _without_musters(best.orders, mentions),
        _with_named_recruits(state.view(seat), best, mentions),
        _other_openings(state.view(seat), best.orders, left_over(best, mentions)),
        _without_an_order(state.view(seat), best, mentions),
        (x.orders for x in found if len(x.used) >= len(best.used) and x.score > 0),
        _with_musters(state.view(seat), best.orders),
        (
            x.orders
            for way in islice(_swapped(mentions), _MOST_SEARCHES)
            for x in drafts(state, seat, way)[:1]
        ),
        _reread(state, seat, mentions, best),
        (x.orders for x in found if len(x.used) < len(best.used) and x.score > 0),
    )
    # A reading that only leaves the phase open is worth a place for the best one alone.
    seen = {_without_ending(best.orders)}
    for orders in chain.from_iterable(zip_longest(*(_new(x, seen) for x in ways))):
        if orders:
            yield orders


def _new(readings: Iterator[Orders], seen: set[Orders]) -> Iterator[Orders]:
    for orders in readings:
        if (gist := _without_ending(orders)) not in seen:
            seen.add(gist)
            yield orders


def _without_ending(orders: Orders) -> Orders:
    return tuple(x for x in orders if not isinstance(x, o.Done | o.Stay))


def _without_musters(orders: Orders, mentions: Sequence[Mention]) -> Iterator[Orders]:
    """A "no recruit" may be for the legion that is named before it."""
    for at, mention in enumerate(mentions):
        if mention.names & {"no muster", "none"}:
            legion = next((name for x in mentions[at::-1] for name in x.names if name in PICTURES), None)
            yield tuple(
                replace(x, muster=o.Muster(x.legion, o.NONE))
                if isinstance(x, o.LegionMove) and x.legion == legion
                else x
                for x in orders
                if x != o.MusterNone()
            )


def _with_named_recruits(view: Position, best: Reading, mentions: Sequence[Mention]) -> Iterator[Orders]:
    """A recruit that is named apart from the moves, as in "Guardians for both", may be for all who can."""
    named = {name for x in mentions if x.is_character and not x.denied for name in x.names}

    def mustering(move: Order) -> Order:
        if not isinstance(move, o.LegionMove) or move.muster or not move.land:
            return move
        offered = named.intersection(options.recruits_at(view, view.legions[move.legion], move.land))
        return replace(move, muster=o.Muster(move.legion, min(offered))) if len(offered) == 1 else move

    if any(x.count > 1 or x.names & {"all", "both"} for x in mentions):
        yield tuple(map(mustering, best.orders))


def _other_openings(view: Position, orders: Orders, left: Sequence[Mention]) -> Iterator[Orders]:
    """The opening split with its Lords changed over, or its halves, if a Lord or much else is `left` over."""
    is_unsure = left[2:] or any(not x.names.isdisjoint(view.rules.lords) for x in left)
    for at, split in enumerate(orders if is_unsure else ()):
        if isinstance(split, o.Split) and options.is_undivided(view.legions[split.legion]):
            staying = without(view.contents[split.legion], split.characters)
            lords = view.rules.lords
            exchanged = (
                *(x for x in split.characters if x not in lords),
                *(x for x in staying if x in lords),
            )
            for leaving in (exchanged, staying):
                yield (*orders[:at], replace(split, characters=tuple(sorted(leaving))), *orders[at + 1 :])


def _with_musters(view: Position, orders: Orders) -> Iterator[Orders]:
    """A move may have lost its muster, or got one from a remark."""
    for at, move in enumerate(orders):
        if isinstance(move, o.LegionMove) and move.land:
            recruits = options.recruits_at(view, view.legions[move.legion], move.land)
            is_attack = any(x.seat != view.mover for x in view.legions_at(move.land))
            if move.muster and is_attack:
                yield (*orders[:at], replace(move, muster=None), *orders[at + 1 :])
            elif recruits and not (move.muster or is_attack):
                name = best_recruit(view.rules, recruits, view.contents[move.legion])
                yield (*orders[:at], replace(move, muster=o.Muster(move.legion, name)), *orders[at + 1 :])


def _without_an_order(view: Position, best: Reading, mentions: Sequence[Mention]) -> Iterator[Orders]:
    """An afterthought may take one back: likeliest one that it names, and else the last."""
    last = max(x.sentence for x in best.used if not x.is_verb or x is best.used[0])
    below = [x for x in left_over(best, mentions) if x.sentence >= last]
    afterthought = [x for x in mentions if x.corrections] or below
    named = {name for x in afterthought for name in x.names}
    steps = [x for x in best.orders if phase_of(x) or isinstance(x, o.Newcomer)]
    steps = steps if "first" in named else steps[::-1]
    for step in sorted(steps if afterthought else (), key=lambda x: -len(named & _names(view, x))):
        hex = step.to if isinstance(step, o.BattleMove) else None  # a character's strike goes with its move
        yield tuple(
            x for x in best.orders if x != step and not (isinstance(x, o.Strike) and x.striker == hex)
        )


def _names(view: Position, order: Order) -> set[str]:
    """What a mail may call an order by."""
    words = set(str(order).replace(":", "").split())
    if isinstance(order, o.LegionMove) and order.land:
        is_attack = any(x.seat != view.mover for x in view.legions_at(order.land))
        words |= {view.rules.lands[order.land].terrain, *["attack", "no attack"] * is_attack}
        words |= {"Titan"}.intersection(view.contents[order.legion])
    return words | {x.name for x in (view.battle.pieces if view.battle else ()) if x.hex in words}


def _swapped(mentions: Sequence[Mention]) -> Iterator[list[Mention]]:
    """The mentions before a correction, with one that it names again replaced by another that it names."""
    before = [x for x in mentions if not x.corrections]
    named = [x for x in mentions if x.corrections and (x.is_character or x.is_exact)][:_MOST_SWAPPED]
    for old, new in permutations(sorted(named, key=lambda x: not x.denied), 2):
        same = [x for x in before if x.names == old.names]
        if same and old.is_character == new.is_character and old.names != new.names and not new.denied:
            yield [replace(x, names=new.names) if x is same[-1] else x for x in before]


def _reread(state: State, seat: str, mentions: Sequence[Mention], best: Reading) -> Iterator[Orders]:
    """With what seemed only talk taken as meant, and without each sentence that may be only talk."""
    left = left_over(best, mentions)
    ways = [[replace(x, aside=x.aside and x.is_verb) for x in mentions]] * any(x.aside for x in left)
    used = {id(x) for x in best.used}
    doubt = {x.sentence: 0.0 for x in best.used}
    for x in mentions:
        if x.sentence in doubt:
            doubt[x.sentence] += x.gap + (id(x) not in used) - 2 * (id(x) in used and x.is_exact)
    for sentence in sorted(doubt, key=lambda x: -doubt[x])[: _MOST_SEARCHES * (len(doubt) > 1)]:
        ways += [[x for x in mentions if x.sentence != sentence]] * (doubt[sentence] > -1)
    # The last clause is often a reason: "..., I want the Ogres together".
    last = max((at for at, x in enumerate(mentions) if x.pause), default=0)
    is_vague = last and not any(x.is_exact or "done" in x.names for x in mentions[last:])
    ways += [list(mentions[:last])] * bool(is_vague and any(id(x) in used for x in mentions[last:]))
    for way in ways:
        yield from (x.orders for x in drafts(state, seat, way)[:1] if x.used)
