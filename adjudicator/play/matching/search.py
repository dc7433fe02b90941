"""Cuts a mail's mentions into runs, one for each order, so that the orders account for as much as they can.

It is a beam search from left to right: at each mention only the best few drafts are kept.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

from adjudicator.play.matching.acts import Act, Draft, Fit, Line, fits, values_of
from adjudicator.play.matching.mentions import EVERY, Mention

GROUPS = ("all", "both", "rest")
_BEAM, _SPREAD, _MOST_FITS, _MOST_WAYS = 10, 3.0, 40, 12
_REPLACING, _REPEATING, _CORRECTING = -1.0, -0.8, 1.0
Slot = tuple[str, str]


@dataclass(frozen=True)
class Guess:
    score: float = 0
    draft: Draft = field(default_factory=dict)
    sources: Mapping[Slot, Fit] = field(default_factory=dict)
    """What the mail said for each line."""
    used: tuple[Mention, ...] = ()
    subjects: tuple[str, ...] = ()
    """Whom its orders were for, the latest last."""


def search(mentions: Sequence[Mention], acts: Callable[[Draft], Sequence[Act]]) -> list[Guess]:
    """The best first. `acts` gives the kinds of order that are open after a draft."""
    beams: dict[int, list[Guess]] = defaultdict(list, {0: [Guess()]})
    for at in range(len(mentions)):
        known: dict[Act, list[tuple[int, Fit]]] = {}
        for guess in _best(beams.pop(at)):
            beams[at + 1] += [guess, *_taken_back(guess, mentions, at)]
            for act in acts(guess.draft):
                if act not in known:
                    known[act] = sorted(fits(act, mentions, at), key=lambda x: -x[1].score)[:_MOST_FITS]
                for end, fit in known[act]:
                    beams[end] += _with_order(guess, act, fit, mentions[max(0, at - 6) : at])
    return _best(beams[len(mentions)])


def _best(guesses: list[Guess]) -> list[Guess]:
    guesses = sorted(guesses, key=lambda x: -x.score)
    distinct: dict[object, Guess] = {}
    for guess in guesses:
        if len(distinct) < _BEAM and guess.score > guesses[0].score - _SPREAD:
            distinct.setdefault(frozenset(guess.draft.values()), guess)
    return list(distinct.values())


def _taken_back(guess: Guess, mentions: Sequence[Mention], at: int) -> Iterator[Guess]:
    """Takes back the last order for "scratch that", and for "forget the attack" the last that it names."""
    mention = mentions[at]
    denied = {x.removeprefix("no ") for x in mention.names if mention.denied or x.startswith("no ")}
    lines = [x for x in guess.draft.values() if x.kind != "end"] or list(guess.draft.values())
    if "retract" in mention.names:
        gone = [x for x in lines if guess.sources[x.slot] is guess.sources[lines[-1].slot]]
    else:
        named = [x for x in lines if not denied.isdisjoint([*str(x.order).split(), *x.also])]
        gone = [x for x in named if x.who == named[-1].who]
    if not gone or mention.aside:
        return
    if not _corrects(mention, guess.sources[gone[-1].slot]):
        worth = -0.7  # the denial more likely stresses another order
    else:
        is_last = all(x.denied or x.sentence > mention.sentence for x in mentions[at + 1 : at + 4])
        worth = 0.8 if is_last else 0.1
    draft = {slot: x for slot, x in guess.draft.items() if x not in gone}
    yield replace(guess, score=guess.score + worth, draft=draft, used=(*guess.used, mention))


def _corrects(mention: Mention, earlier: Fit) -> bool:
    return mention.corrections > earlier.said[0][1].corrections


def _with_order(guess: Guess, act: Act, fit: Fit, before: Sequence[Mention]) -> Iterator[Guess]:
    for cost, subjects, optional in _subjects(guess, act, fit, before):
        ways = [replace(guess, score=guess.score + fit.score - cost)]
        for who in subjects:
            further = [
                _with_lines(way, lines, fit, worth, who)
                for way in ways
                for worth, lines in act.meanings(way.draft, who, fit)
                if who not in optional or worth > -1
            ]
            ways = further[:_MOST_WAYS] or (ways if who in optional else [])
        used = (*guess.used, *(mention for _, mention in fit.said))
        yield from (replace(x, used=used) for x in ways if x.subjects != guess.subjects)


def _with_lines(guess: Guess, lines: list[Line], fit: Fit, worth: float, who: str) -> Guess:
    draft = dict(guess.draft)
    changed = [x for x in lines if draft.get(x.slot) != x]
    replaced = [
        slot
        for line in changed
        for slot, old in draft.items()
        if slot == line.slot or (line.place and old.place == line.place)
    ]
    if replaced:
        meant = _corrects(fit.said[-1][1], guess.sources[replaced[0]])
        worth += (_CORRECTING if fit.has("correction") else _REPLACING / 2) if meant else _REPLACING
        worth += _REPLACING * any(slot[1] != who for slot in replaced)
    elif lines and not changed and who:
        worth += _REPEATING
    draft = {slot: x for slot, x in draft.items() if slot not in replaced} | {x.slot: x for x in changed}
    sources = {**guess.sources, **{x.slot: fit for x in changed}}
    return Guess(guess.score + worth, draft, sources, guess.used, (*guess.subjects, who))


def _subjects(
    guess: Guess, act: Act, fit: Fit, before: Sequence[Mention]
) -> Iterator[tuple[float, Sequence[str], Sequence[str]]]:
    """Whom an order may be for: what that costs, the subjects, and those for whom it need not be possible."""
    if "who" not in act.parts:
        yield 0, [""], ()
    elif "who" not in fit.values:
        yield from _unnamed(guess, act, fit, before)
    elif len(named := _named(act, fit)) == 1 or act.together:
        choices = [list(_picked(guess, act, values, mentions)) for values, mentions in named]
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
    free = [x for x in sorted(values) if (act.kind, x) not in guess.draft]
    recent = [x for x in dict.fromkeys(reversed(guess.subjects)) if x in values]
    if act.together and "both" in cues and recent[1:]:
        yield recent[1::-1], False
    elif act.together and (not cues.isdisjoint(GROUPS) or mentions[0].count > 1):
        yield sorted(values) if "correction" in mentions[0].leads and "rest" not in cues else free, True
    elif cues.isdisjoint(GROUPS) or len(values) == 1:
        other = any("other" in x.leads for x in mentions)
        yield from (([x], False) for x in _distinct(guess, act, values) if not (other and [x] == recent[:1]))


def _distinct(guess: Guess, act: Act, values: frozenset[str]) -> list[str]:
    """Leaves out all but one of those that have the same names and no order yet."""
    names = {x: frozenset(name for name, found in act.parts["who"].items() if x in found) for x in values}
    first: dict[object, str] = {}
    for who in sorted(values):
        first.setdefault(who if who in guess.subjects else names[who], who)
    return list(first.values())


def _unnamed(
    guess: Guess, act: Act, fit: Fit, before: Sequence[Mention]
) -> Iterator[tuple[float, Sequence[str], Sequence[str]]]:
    """An order with no subject is likeliest for the last subject, or for one named just before."""
    known, last = act.parts["who"], next((x for x in reversed(guess.subjects) if x), "")
    sentence = fit.said[0][1].sentence
    recent = [x for x in before if x.sentence >= sentence - 1 and x.names.isdisjoint(GROUPS)]
    spoken = [(x, values) for x in recent if not x.is_verb and (values := values_of(x, known))]
    loose = [values for x, values in spoken if x.count > 1 or not any(x is y for y in guess.used)]
    # "Both Gargoyles enter: B2 and C3."
    others = loose[-1] if loose else frozenset()
    everybody = frozenset().union(*known.values())
    if fit.has("other"):  # "One Gargoyle to C3, the other to B2."
        others, last = frozenset().union(*(values for _, values in spoken if last in values)) - {last}, ""
    for who in _distinct(guess, act, everybody):
        yield 0 if who == last else 0.2 if who in others else act.needs["who"], [who], ()
    if act.together and any(x.count == EVERY for x, _ in spoken[-1:]):
        yield 0, sorted(spoken[-1][1]), sorted(spoken[-1][1])
