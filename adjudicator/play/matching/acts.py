"""A kind of order as parts that mentions can fill, and how well a run of mentions fills them.

Scores are in rough points: a marker, a hex or a land's number that an order accounts for earns 2.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.orders import Order
from adjudicator.play.matching.mentions import EVERY, Mention, Pause
from adjudicator.play.matching.vocabulary import THINGS
from adjudicator.rules.markers import COLOURS

Part = Mapping[str, frozenset[str]]
"""For each name, the values that it may stand for."""

_LEADS: dict[str, tuple[float, dict[str, float]]] = {
    "who": (0, {"my": 0.3, "legion": 0.4, "his": -1, "to": -0.9, "via": -2, "muster": -0.3, "for": -0.2}),
    "where": (0, {"to": 0.3, "on": 0.1, "from": -2.5, "via": -2.5, "with": -0.5}),
    "from": (-1.2, {"from": 1.3, "to": 0.6, "on": 0.6, "via": -2}),
    "enemy": (
        -0.4,
        {
            "attack": 0.6,
            "correction": 0.6,
            "his": 0.6,
            "my": -2,
            "with": -1.5,
            "muster": -2,
            "take": -1,
            "via": -2,
        },
    ),
    "target": (
        0,
        {"attack": 0.3, "back": 0.3, "on": 0.3, "his": 0.5, "my": -2, "with": -1, "from": -2, "via": -2},
    ),
    "recruit": (
        0,
        {
            "muster": 0.3,
            "take": 0.3,
            "for": 0.3,
            "with": -0.8,
            "show": -2,
            "stay": -2,
            "legion": -2,
            "my": -1,
            "his": -2,
        },
    ),
    "shown": (-1.4, {"with": 1.2, "show": 1.5, "from": 1.2, "legion": -2}),
    "characters": (0, {"legion": -1.5}),
}
"""For each part, what filling it earns anyway, and what each lead adds to that."""
_LISTS = ("verb", "characters", "carried")
"""The parts that can take several things."""
_OF_LEGIONS = ("split", "move", "muster")
_ACTING = {"move", "attack", "stay", "muster", "teleport"}
_PAUSES = {Pause.NONE: 0, Pause.COMMA: 0.3, Pause.CLAUSE: 0.9, Pause.SENTENCE: 1.2}
_LONGEST, _WIDEST = 16, 8
_STRAIN = 0.75


class DraftLine(NamedTuple):
    """One order of a draft. A later line with the same slot, or the same place, replaces it."""

    kind: str
    who: str
    order: Order
    place: str = ""
    also: tuple[str, ...] = ()
    """What a mail may call it, besides the words of the order."""
    was_legal: bool = False
    """Of a strike: it was possible when it was written, so it goes with a move that is taken back."""

    @property
    def slot(self) -> tuple[str, str]:
        return self.kind, self.who


Draft = Mapping[tuple[str, str], DraftLine]
"""By slot, in the order of writing."""


class Fit(NamedTuple):
    """A way to take some mentions as the parts of one order."""

    score: float
    said: tuple[tuple[str, Mention], ...]
    values: Mapping[str, frozenset[str]]
    """What each part that is mentioned may be."""
    is_strained: bool = False
    """A mention fills its part against the word order, or against the small words before it."""

    def of(self, part: str) -> list[Mention]:
        return [mention for filled, mention in self.said if filled == part]

    def each(self, part: str) -> list[str]:
        return sorted(self.values.get(part, ()))

    def has(self, *cues: str) -> bool:
        """Whether it holds one of these verbs or leads."""
        return any(not (x.names.isdisjoint(cues) and x.leads.isdisjoint(cues)) for _, x in self.said)


Meanings = Iterator[tuple[float, list[DraftLine]]]
"""Lines, with what they earn or cost beyond their mentions."""


@dataclass(eq=False)
class Act:
    parts: Mapping[str, Part]
    meanings: Callable[[Draft, str, Fit], Meanings]
    """Is given one subject at a time, or "" if there is no part "who"."""
    needs: Mapping[str, float] = field(default_factory=dict)
    """What it costs to leave each part unsaid."""
    cost: float = 1.2
    kind: str = ""
    """Of the lines that show a subject to have such an order already."""
    together: bool = False
    """Several subjects can share the order."""
    denying: bool = False
    """It is made of what a mail denies."""
    last: frozenset[str] = frozenset()
    """The subjects that follow the others when a mail names them only as a group."""


def part(values: Mapping[str, Iterable[str]]) -> Part:
    """From each value's names."""
    index = defaultdict(set)
    for value, names in values.items():
        for name in names:
            index[name].add(value)
    return {name: frozenset(found) for name, found in index.items()}


def words(*names: str) -> Part:
    return {name: frozenset({name}) for name in names}


def plain_act(kind: str, order: Order, *verbs: str, worth: float = 2) -> Act:
    """An order that one verb is enough for."""
    lines = [DraftLine(kind, "", order)]
    return Act({"verb": words(*verbs)}, lambda *_: iter([(0, lines)]), {"verb": 9}, cost=1 - worth)


def values_of(mention: Mention, part: Part) -> frozenset[str]:
    return frozenset().union(*(part.get(name, ()) for name in mention.names))


def _weight(mention: Mention) -> float:
    return 2 if mention.is_exact else 1 if mention.is_verb or mention.names <= set(COLOURS) else 1.5


def fits(act: Act, mentions: Sequence[Mention], start: int) -> Iterator[tuple[int, Fit]]:
    """The best fits that begin with one mention, each with the place at which it ends."""
    partial = [Fit(-act.cost, (), {})]
    for at in range(start, min(len(mentions), start + _LONGEST)):
        mention = mentions[at]
        toll = _PAUSES[mention.pause] + 0.08 * min(mention.gap, 6) if at > start else 0
        longer = [x for fit in partial for x in _filled(act, fit._replace(score=fit.score - toll), mention)]
        for fit in sorted(longer, key=lambda x: -x.score)[:_WIDEST]:
            unsaid = (cost for name, cost in act.needs.items() if name != "who" and not _says(fit, name, act))
            if (score := fit.score - sum(unsaid)) > -0.9:
                yield at + 1, fit._replace(score=score)
        passed = [x._replace(score=x.score - toll - _passing(x, mention)) for x in partial if x.said]
        partial = sorted([*longer, *passed], key=lambda x: -x.score)[:_WIDEST]
        if not (partial := [x for x in partial if x.score > max(-2, partial[0].score - 3)]):
            return


def _says(fit: Fit, name: str, act: Act) -> bool:
    # A heading may stand for the verb of an order that has other parts.
    return name in fit.values or (name == "verb" and act.needs[name] < 2 and fit.has(*act.parts[name]))


def _passing(fit: Fit, mention: Mention) -> float:
    """What it costs to pass over a mention in the middle of an order."""
    if mention.denied or mention.aside or "via" in mention.leads:
        return 0.1
    # A "no" turns the order round, and a verb straight after its subject begins another order.
    if "nope" in mention.names or (
        mention.is_verb and not mention.pause and fit.values.keys() == {"who"} and mention.names & _ACTING
    ):
        return 2
    return _weight(mention) / 2 + 0.8 * ("muster" in mention.leads and not mention.is_verb)


def _filled(act: Act, fit: Fit, mention: Mention) -> Iterator[Fit]:
    if mention.aside or (mention.denied and not act.denying):
        return
    for name, known in act.parts.items():
        if not (values := values_of(mention, known)):
            continue
        if mention.denied and name == "who" and not _is_denied_subject(act, fit, mention):
            continue
        if name in _LISTS or (name == "who" and act.together):
            values |= fit.values.get(name, frozenset())
        elif not (values := values & fit.values.get(name, values)):
            continue
        ends_another = name == "into" and not (fit.said or mention.pause)
        disorder = 1.0 * ends_another if "characters" in act.parts else _disorder(act, fit, name, mention)
        gain = _gain(fit, name, mention) - disorder
        if name == "who" and act.kind in _OF_LEGIONS:
            gain -= _vagueness(fit, mention)
        is_strained = fit.is_strained or (name != "verb" and max(disorder, _weight(mention) - gain) > _STRAIN)
        yield Fit(fit.score + gain, (*fit.said, (name, mention)), {**fit.values, name: values}, is_strained)


def _is_denied_subject(act: Act, fit: Fit, mention: Mention) -> bool:
    """As in "don't move Eagle". In "I don't want another Ogre" the Ogre names no legion."""
    is_named = act.kind not in _OF_LEGIONS or not _vagueness(fit, mention) or "Titan" in mention.names
    return is_named and any(x.is_negated for x in fit.of("verb"))


def _gain(fit: Fit, name: str, mention: Mention) -> float:
    base, leads = _LEADS.get(name, (0, {}))
    gain = _weight(mention) + base + sum(leads.get(x, 0) for x in sorted(mention.leads))
    if name not in ("who", "characters", "carried") and any(x.names == mention.names for x in fit.of(name)):
        gain = min(gain, 0.2)
    return gain - (0.7 if mention.count == EVERY else 1.2) * (name == "recruit" and mention.count > 1)


def _vagueness(fit: Fit, mention: Mention) -> float:
    """What it costs to call a legion by a character or a terrain, which more often mean something else."""
    if mention.is_exact or "legion" in mention.leads or not mention.names.isdisjoint(THINGS):
        return 0
    if "who" in fit.values:
        return 1.4 * mention.is_character
    return 0.4 if "Titan" in mention.names or "from" in mention.leads else 0.7


def _disorder(act: Act, fit: Fit, name: str, mention: Mention) -> float:
    """What it costs to stray from the usual order: the subject first, and each part in one piece."""
    things = [x for x, _ in fit.said if x != "verb"]
    is_aimed_at = (
        "target" in act.parts and "on" in mention.leads and not mention.is_exact
    )  # "the Ogre on the Angel"
    if things[-1:] == [name] == ["who"] and (mention.pause == Pause.SENTENCE or is_aimed_at):
        return 1.5
    if name == "verb" or things[-1:] == [name]:
        return 0.8 * (name == "target" and mention.pause > Pause.NONE and not mention.leads)
    if not things:
        return 0.8 * (name in ("target", "enemy") and not (mention.leads or mention.is_exact))
    if name != "who":
        return 0.7 * (name in things)
    if name in things or mention.pause:
        return 0.3 if "with" in mention.leads and name not in things and act.kind != "step" else 1.5
    return 0 if mention.leads & {"with", "from", "for", "on"} or "all" in mention.names else 0.8
