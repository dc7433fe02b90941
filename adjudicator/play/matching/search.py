"""Cuts a mail's mentions into runs, one for each order, so that the orders account for as much as they can.

It is a beam search from left to right: at each mention only the best few drafts are kept.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, product, takewhile
from typing import NamedTuple

from adjudicator.orders import play as o
from adjudicator.play.matching.acts import Act, Draft, DraftLine, Fit, fits, values_of
from adjudicator.play.matching.mentions import EVERY, Mention, Pause

GROUPS = ("all", "both", "rest")
_BEAM, _SPREAD, _MOST_TRIES, _MOST_WAYS = 8, 2.5, 150, 12
_REPLACING, _REPEATING, _CORRECTING = -1.0, -0.8, 1.0
_ASSUMING = -0.85
"""A meaning that is worth less than this rests on something that the mail does not say."""
_UNNAMED = 0.5
"""A subject that costs more than this is not mentioned nearby."""
_DETAILS = ("recruit", "shown", "side", "dice", "needing")
_WAITING = {"stay", "whole", "no move", "no attack"}
_OWN = {"my", "legion", "move", "correction"}
"""The leads that a subject may have."""
Slot = tuple[str, str]
_Subjects = tuple[float, Sequence[str], Sequence[str]]
"""What a choice of subjects costs, the subjects, and those for whom the order need not be possible."""


@dataclass(frozen=True)
class Guess:
    score: float = 0
    draft: Draft = field(default_factory=dict)
    sources: Mapping[Slot, Fit] = field(default_factory=dict)
    """What the mail said for each line."""
    used: tuple[Mention, ...] = ()
    subjects: tuple[str, ...] = ()
    """Whom its orders were for, the latest last."""
    is_literal: bool = True
    """Its orders say what their mentions say, with nothing assumed, replaced or taken back."""


class _Try(NamedTuple):
    """An order that may be added to a guess, for the mentions from `start` on."""

    hope: float
    guess: Guess
    act: Act
    fit: Fit
    start: int


def search(mentions: Sequence[Mention], acts: Callable[[Draft], Sequence[Act]]) -> list[Guess]:
    """The best first. `acts` gives the kinds of order that are open after a draft."""
    beam = [Guess()]
    # Both are kept by the place at which their mentions end.
    guesses: dict[int, list[Guess]] = defaultdict(list)
    tries: dict[int, list[_Try]] = defaultdict(list)
    for at in range(len(mentions)):
        known: dict[Act, list[tuple[int, Fit]]] = {}
        for guess in beam:
            guesses[at + 1].append(guess)
            for end, shorter in _taken_back(guess, mentions, at):
                guesses[end].append(shorter)
            for act in acts(guess.draft):
                if act not in known:
                    known[act] = list(fits(act, mentions, at))
                for end, fit in known[act]:
                    tries[end].append(_Try(guess.score + fit.score, guess, act, fit, at))
        beam = _next_beam(guesses.pop(at + 1), tries.pop(at + 1, []), mentions)
    return beam


def _next_beam(guesses: list[Guess], tries: list[_Try], mentions: Sequence[Mention]) -> list[Guess]:
    best = max(x.score for x in guesses)
    for hope, guess, act, fit, start in sorted(tries, key=lambda x: -x.hope)[:_MOST_TRIES]:
        if hope < best - _SPREAD:
            break
        longer = list(_with_order(guess, act, fit, mentions[max(0, start - 8) : start]))
        best = max([best, *(x.score for x in longer)])
        guesses += longer
    return _best(guesses)


def _best(guesses: list[Guess]) -> list[Guess]:
    guesses = sorted(guesses, key=lambda x: -x.score)
    distinct: dict[object, Guess] = {}
    for guess in guesses:
        if len(distinct) < _BEAM and guess.score > guesses[0].score - _SPREAD:
            distinct.setdefault(frozenset(guess.draft.values()), guess)
    return list(distinct.values())


def _taken_back(guess: Guess, mentions: Sequence[Mention], at: int) -> Iterator[tuple[int, Guess]]:
    """Takes back the last order for "scratch that", and for "forget the attack" the last that it names."""
    first, lines = mentions[at], [x for x in guess.draft.values() if x.kind != "end"]
    # A bare "No." may be about the order before it.
    is_refusal = (
        first.names <= {"nope", "reject", "no reject"} and first.pause == Pause.SENTENCE and bool(first.names)
    )
    if "retract" in first.names or is_refusal:
        said, lines = [first], lines or list(guess.draft.values())
        # It reaches back to the start of the last order's sentence, as far as that is about one subject.
        places = {x: (guess.sources[x.slot].said[0][1].sentence, x.who) for x in lines}
        gone = [x for x in lines if "all" in first.names or places[x] == places[lines[-1]]]
    elif first.pause or not (at and mentions[at - 1].is_negated):
        said = list(takewhile(lambda x: x.is_negated and (x is first or not x.pause), mentions[at : at + 6]))
        names = {name.removeprefix("no ") for x in said for name in x.names}
        shared = {x: len(names.intersection([*str(x.order).split(), *x.also])) for x in lines if said}
        named = [x for x, count in shared.items() if count and count == max(shared.values())]
        gone = [x for x in named if x.who == named[-1].who]
    else:
        return
    if not gone or first.aside:
        return
    end = at + len(said)
    if is_refusal:
        is_alone = all(x.sentence > first.sentence for x in mentions[end : end + 1])
        worth = 0.3 if is_alone and not gone[-1].kind.startswith(("answer", "terms")) else -1
    elif (
        all(x.is_verb for x in said)
        and any(not x.is_verb and x.corrections == first.corrections for x in guess.used[-3:])
        and "retract" not in first.names
    ):
        worth = -0.7  # the correction has already said what it is about
    elif not (_corrects(first, guess.sources[gone[-1].slot]) and "correction" in first.leads):
        worth = -0.7  # the denial more likely stresses another order
    else:
        # What follows in the same sentence may say what is wanted instead, which replaces the order anyway.
        follows = any(
            x.sentence == first.sentence and not (x.aside or x.is_verb or x.denied)
            for x in mentions[end : end + 3]
        )
        worth = 0.1 if follows else 1.2 + 0.6 * len(said)
    draft = {slot: x for slot, x in guess.draft.items() if x not in gone}
    yield (
        end,
        replace(
            guess,
            score=guess.score + worth,
            draft=draft,
            used=(*guess.used, *said),
            subjects=(*guess.subjects, gone[-1].who),
            is_literal=False,
        ),
    )


def _corrects(mention: Mention, earlier: Fit) -> bool:
    return mention.corrections > earlier.said[0][1].corrections


def _with_order(guess: Guess, act: Act, fit: Fit, before: Sequence[Mention]) -> Iterator[Guess]:
    for cost, subjects, optional in _subjects(guess, act, fit, before):
        ways = [replace(guess, score=guess.score + fit.score - cost)]
        for who in subjects:
            further = [
                _with_lines(way, lines, fit, worth, who)
                for way in ways
                for worth, lines in _unchanged_first(list(act.meanings(way.draft, who, fit)), way.draft)
                if who not in optional or worth > -1
            ]
            ways = further[:_MOST_WAYS] or (ways if who in optional else [])
        used = (*guess.used, *(mention for _, mention in fit.said))
        counted = sum(x.count for x in fit.of("who") if 1 < x.count < EVERY) * act.together
        counted = max(counted, 2 * any(x.count > 1 for x in fit.of("recruit")))  # "... and take Guardians"
        for way in ways:
            if ordered := len(way.subjects) - len(guess.subjects):
                is_guessed = ordered < counted or (act.kind == "move" and cost > _UNNAMED)
                yield replace(way, used=used, is_literal=way.is_literal and not is_guessed)


def _unchanged_first(
    meanings: list[tuple[float, list[DraftLine]]], draft: Draft
) -> list[tuple[float, list[DraftLine]]]:
    """Words that fit the order that a subject already has are no reason to give it another."""
    same = [(worth, lines) for worth, lines in meanings if all(draft.get(x.slot) == x for x in lines)]
    return same if same and same[0][0] >= max(worth for worth, _ in meanings) else meanings


def _with_lines(guess: Guess, lines: list[DraftLine], fit: Fit, worth: float, who: str) -> Guess:
    draft = dict(guess.draft)
    changed = [x for x in lines if draft.get(x.slot) != x]
    replaced = [
        slot
        for line in changed
        for slot, old in draft.items()
        if slot == line.slot or (line.place and old.place == line.place)
    ]
    is_plain = not replaced and worth > _ASSUMING and _is_literal(fit, lines)
    is_literal = guess.is_literal and (is_plain or _says_what_to_show(guess, fit, lines))
    if replaced:
        is_specific = not who or not all(x.is_verb for _, x in fit.said)
        meant = _corrects(fit.said[-1][1], guess.sources[replaced[0]])
        worth += (
            (_CORRECTING if fit.has("correction") and is_specific else _REPLACING / 2)
            if meant
            else _REPLACING
        )
        worth += _REPLACING * (not meant and "who" not in fit.values and bool(who))
        worth += _REPLACING * any(slot[1] != who for slot in replaced)
    elif not changed:
        worth += _REPEATING if who else -max(0, fit.score - 0.3)
    draft = {slot: x for slot, x in draft.items() if slot not in replaced} | {x.slot: x for x in changed}
    sources = {**guess.sources, **{x.slot: fit for x in changed}}
    subjects = (*guess.subjects, who or lines[-1].who)
    return Guess(guess.score + worth, draft, sources, guess.used, subjects, is_literal)


def _says_what_to_show(guess: Guess, fit: Fit, lines: list[DraftLine]) -> bool:
    """Whether it only adds to the order just before it: "Eagle takes a Lion, and shows the Centaurs"."""
    line, last = lines[-1], [*guess.draft.values()][-1:]
    if lines[1:] or not (isinstance(line.order, o.Muster) and fit.each("shown") == [line.order.using]):
        return False
    return not fit.is_strained and [x.order for x in last] == [replace(line.order, using=None)]


def _is_literal(fit: Fit, lines: list[DraftLine]) -> bool:
    """Whether the lines have every detail that the mentions give, and no recruit that they do not give."""
    written = {word for line in lines for word in str(line.order).split()}
    details = {value for name in _DETAILS for value in fit.values.get(name, ())}
    recruits = {x.order.character for x in lines if isinstance(x.order, o.Muster | o.Reinforce)} - {
        o.NONE,
        None,
    }
    is_named = "best" in details or recruits <= details
    # Without a subject, "hold on" and "don't move" may be asking the judge to wait.
    is_vague = all(x.is_verb for _, x in fit.said) and not _WAITING.isdisjoint(fit.each("verb"))
    later = [(name, x) for name, x in fit.said if x.sentence > fit.said[0][1].sentence]
    # "I summon the Angel. He enters at D3."
    is_entry = [name for name, _ in later] == ["verb", "where"] and later[0][1].names == {"move"}
    is_newcomer = any(isinstance(x.order, o.Newcomer) for x in lines)
    is_whole = "characters" in fit.values or not later or (is_entry and is_newcomer)
    # Word order matters little in a list of those who stay, or where both halves of a split are named.
    is_list = all(isinstance(x.order, o.Stay) for x in lines) and fit.said[-1][0] == "verb"
    is_halves = "into" in fit.values and "Titan" in fit.each("characters") and fit.has("stay", "rest")
    is_strained = fit.is_strained and not (is_list or is_halves)
    # A Titan leaves its legion only by name.
    if "Titan" in written and "into" in fit.values and "Titan" not in fit.each("characters"):
        return False
    return is_named and is_whole and details - {"best", "none"} <= written and not (is_vague or is_strained)


def _subjects(guess: Guess, act: Act, fit: Fit, before: Sequence[Mention]) -> Iterator[_Subjects]:
    """Whom an order may be for."""
    if "who" not in act.parts:
        yield 0, [""], ()
    elif "who" not in fit.values:
        yield from _unnamed(guess, act, fit, before)
    else:
        choices = [list(_picked(guess, act, values, mentions)) for values, mentions in _named(act, fit)]
        for picks in islice(product(*choices), _MOST_WAYS):
            subjects = [who for pick, _ in picks for who in pick]
            if len(set(subjects)) == len(subjects):
                yield 0, subjects, [who for pick, optional in picks if optional for who in pick]


def _named(act: Act, fit: Fit) -> list[tuple[frozenset[str], list[Mention]]]:
    """The subjects that are named. "The Ogre on C3" is one of them, and "Ogre and Troll" two."""
    named: list[tuple[frozenset[str], list[Mention]]] = []
    for mention in fit.of("who"):
        values = values_of(mention, act.parts["who"])
        if named and (both := named[-1][0] & values) and (not mention.pause or not act.together):
            named[-1] = both, [*named[-1][1], mention]
        else:
            named.append((values, [mention]))
    return named


def _picked(
    guess: Guess, act: Act, values: frozenset[str], mentions: list[Mention]
) -> Iterator[tuple[list[str], bool]]:
    """Those whom a name may mean, and whether it means as many of them as can."""
    cues = frozenset().union(*(x.names for x in mentions))
    free = [x for x in sorted(values, key=lambda x: (x in act.last, x)) if (act.kind, x) not in guess.draft]
    recent = [x for x in dict.fromkeys(reversed(guess.subjects)) if x in values]
    if act.together and "both" in cues and recent[1:]:
        yield sorted(recent[:2]), False
    elif act.together and (not cues.isdisjoint(GROUPS) or mentions[0].count > 1):
        yield sorted(values) if "correction" in mentions[0].leads and "rest" not in cues else free, True
    elif cues.isdisjoint(GROUPS) or len(values) == 1:
        other = any(x.leads & {"other", "correction"} == {"other"} for x in mentions)
        yield from (([x], False) for x in _distinct(guess, act, values) if not (other and [x] == recent[:1]))


def _distinct(guess: Guess, act: Act, values: frozenset[str]) -> list[str]:
    """Leaves out all but one of those that have the same names and no order yet."""
    if act.kind != "step":
        return sorted(values)
    names = {x: frozenset(name for name, found in act.parts["who"].items() if x in found) for x in values}
    first: dict[object, str] = {}
    for who in sorted(values):
        first.setdefault(who if who in guess.subjects else names[who], who)
    return list(first.values())


def _unnamed(guess: Guess, act: Act, fit: Fit, before: Sequence[Mention]) -> Iterator[_Subjects]:
    """An order with no subject is likeliest for one named just before, or else for the last subject."""
    known, last = act.parts["who"], next((x for x in reversed(guess.subjects) if x), "")
    sentence, everybody = fit.said[0][1].sentence, frozenset().union(*known.values())
    recent = [x for x in before if x.sentence >= sentence - 1 and x.names.isdisjoint(GROUPS)]
    spoken = [(x, values) for x in recent if not x.is_verb and (values := values_of(x, known))]
    # A bare verb gives no clue to its subject.
    unsaid = act.needs["who"] + 1.5 * (bool(last) and all(x.is_verb for _, x in fit.said))
    costs = dict.fromkeys(_distinct(guess, act, everybody), unsaid)
    # "Ogre D2 C1 E2", or "one Gargoyle to C3, the other to B2".
    if act.kind == "step" or fit.has("other"):
        costs |= {x: 0.2 for _, values in spoken if last in values for x in values & costs.keys()}
    if last in costs and not fit.has("other"):
        costs[last] = 0
    # "Eagle and Heart go to 8 and 24": the subjects that wait for an order get theirs in turn.
    placed = {id(x) for x, y in pairwise(before) if y.is_exact and not (y.pause or y.leads)}  # "Ogre D2"
    served = {*map(id, guess.used), *(placed if act.kind == "step" else ())}
    waiting = [(x, values) for x, values in spoken if x.count > 1 or id(x) not in served]
    free = [(x, found) for x, values in waiting if (found := (values & costs.keys()) - set(guess.subjects))]
    for rank, (mention, values) in enumerate(free):
        is_subject = mention.sentence == sentence and not (
            mention.aside or mention.denied or mention.leads - _OWN
        )
        for who in values:
            costs[who] = min(costs[who], 0.2 * rank - 0.6 if is_subject else 0.2)
    # A number or a name that stands alone in its sentence is more often an address or a remark.
    follows = any(x.sentence == sentence for x in (*guess.used[-1:], *before[-1:])) or fit.has("correction")
    alone = 0 if follows or "verb" in fit.values or fit.said[0][1].leads or act.kind != "move" else 2
    yield from ((alone + cost, [who], ()) for who, cost in costs.items())
    if act.together and guess.sources and "verb" in fit.values:  # "Cross and Eagle go home and muster"
        latest = [*guess.sources.values()][-1]
        shared = [who for (_, who), x in guess.sources.items() if x is latest and who in everybody]
        yield from [(-0.6, shared, ())] * (
            len(set(shared)) == len(shared) > 1 and latest.said[0][1].sentence == sentence
        )
    if any(x.count == EVERY for x in fit.of("recruit")) and act.together:  # "Minotaurs for both"
        without = sorted(x for x in everybody if (act.kind, x) not in guess.draft)
        yield -1.3, without, without
    if act.together and any(x.count == EVERY for x, _ in spoken[-1:]):
        yield 0, sorted(spoken[-1][1]), sorted(spoken[-1][1])
    elif act.together and not last:
        yield act.needs["who"] - fit.has("best"), sorted(everybody), sorted(everybody)
