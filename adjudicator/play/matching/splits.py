"""The splits that are open to a seat."""

from collections import Counter
from collections.abc import Iterator, Sequence

from adjudicator.orders import play as o
from adjudicator.play.matching.acts import Act, Draft, DraftLine, Fit, Meanings, part, plain_act, words
from adjudicator.play.matching.mentions import EVERY, Mention, Pause
from adjudicator.play.matching.moves import ILLEGAL, own_legions
from adjudicator.rules import Position, options
from adjudicator.rules.characters import holds, without
from adjudicator.rules.ruleset import RuleSet


def counted(rules: RuleSet, mentions: Sequence[Mention], held: Sequence[str]) -> tuple[str, ...]:
    """The characters that a list names. A plural with no number is all that the legion holds of that kind."""
    found: Counter[str] = Counter()
    for mention in mentions:
        name = min(mention.names & rules.characters.keys())
        count = max(2, held.count(name)) if mention.count == EVERY else mention.count or 1
        # "The Centaurs (both Centaurs)" are two, and so is "Centaur, Centaur".
        found[name] = max(found[name], count) if count > 1 else found[name] + 1
    return tuple(sorted(found.elements()))


class Splits:
    def __init__(self, view: Position, seat: str) -> None:
        self._view = view
        self._legal = {x.marker: set(options.splits(view, x)) for x in options.splittable(view, seat)}
        free = view.seats[seat].markers
        parts = {
            "who": {name: x for name, x in own_legions(view, seat).items() if name != "new"},
            "into": part({x: (x, f"#{int(x[2:])}", "new") for x in free}),
            "characters": words(*view.rules.characters),
            "rest": words("rest"),
            "verb": words("split", "stay", "move", "take", "give", "lose"),
        }
        whole = {"who": parts["who"], "verb": words("no split", "whole", "stay")}
        self.acts = [
            Act(parts, self._split, {"who": 0.2, "characters": 9}, kind="split"),
            Act(whole, self._whole, {"who": 9, "verb": 9}, kind="split", together=True, denying=True),
            plain_act("end", o.Roll(), "roll", "no split", "done"),
            plain_act("whole", o.Roll(), "stay", "whole", worth=0.3),
        ]

    def _whole(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        if "who" in fit.values:
            yield 0, [DraftLine("split", who, o.Stay(who))]

    def _split(self, draft: Draft, who: str, fit: Fit) -> Meanings:
        held, legal = self._view.contents[who], self._legal.get(who, set())
        if len(held) > 7 and any(x.is_character and "legion" not in x.leads for x in fit.of("who")):
            return  # with only one legion, a character is not its name
        into = fit.each("into")[0] if len(fit.each("into")) == 1 else None
        said = "split" in fit.each("verb") or "into" in fit.values or fit.has("split")
        keeps = "who" in fit.values and fit.has("stay", "lose")
        worth = -(0 if said or len(held) > 7 else 0.5 if keeps else 1.5)
        if not into and isinstance(old := getattr(draft.get(("split", who)), "order", None), o.Split):
            into = old.into
        for gain, going, staying in _halves(fit):
            leaving, kept = counted(self._view.rules, going, held), counted(self._view.rules, staying, held)
            if not holds(held, leaving + kept):
                continue
            exact = [x for x in (leaving, without(held, kept)) if x in legal]
            # With one character left unnamed, the player can pick it from a short list.
            spare = () if exact else dict.fromkeys(without(held, leaving + kept))
            more = [tuple(sorted((*leaving, x))) for x in spare if leaving]
            near = [x for x in (*more, *(without(held, (*kept, x)) for x in spare if kept)) if x in legal]
            for leavers in exact or near or [leaving] * (said and bool(leaving)):
                loss = 0 if exact else -1 if near else ILLEGAL - 1
                loss -= bool(
                    leaving and kept and len(leaving + kept) < len(held) and "rest" not in fit.values
                )
                loss -= 0.6 * (2 * len(leavers) > len(held))
                # In "take out two Ogres, they stay with Rd03" those who are named leave, whatever the verb.
                loss -= not leaving and "split" in fit.each("verb")
                if (
                    "Titan" in leavers
                    and len(held) > 7
                    and not into
                    and not any(x.is_exact for x in fit.of("who"))
                ):
                    leavers = without(held, leavers)
                yield worth + gain + loss, [DraftLine("split", who, o.Split(who, leavers, into), into or "")]


def _halves(fit: Fit) -> Iterator[tuple[float, list[Mention], list[Mention]]]:
    """The ways to cut a list of characters into those that leave and those that stay, likeliest first."""
    places = [at for at, (name, _) in enumerate(fit.said) if name == "characters"]
    listed = fit.of("characters")
    breaks = {
        n for n in range(1, len(places)) if places[n] > places[n - 1] + 1 or listed[n].pause > Pause.COMMA
    }
    # In "..., and the Angel takes two Ogres" the second half begins before the verb.
    breaks = {n - bool(listed[n - 1].pause and _is_subject(fit, places[n - 1])) for n in breaks} - {0}
    ways = []
    for cut in range(1, len(places) + 1):
        first, second = _leaning(fit, places[:cut]), _leaning(fit, places[cut:])
        cost = 0.3 * len(breaks - {cut}) + 0.8 * (cut < len(places) and cut not in breaks)
        cost += any(name == "rest" for name, _ in fit.said[places[0] : places[cut - 1]])
        # Of two halves, people name the one that stays first.
        lean = (first - second + (0.3 if cut == len(places) else -0.3)) / 2
        ways += [
            (min(lean - 0.5, 0) - cost, listed[:cut], listed[cut:]),
            (min(-lean - 0.5, 0) - cost, listed[cut:], listed[:cut]),
        ]
    yield from sorted(ways, key=lambda x: -x[0])[:4]


def _is_subject(fit: Fit, at: int) -> bool:
    return any(name == "verb" and not x.pause for name, x in fit.said[at + 1 : at + 2])


def _leaning(fit: Fit, places: list[int]) -> float:
    """How strongly the words around some characters say that they leave. Below zero, they stay."""
    if not places:
        return 0
    lean = -0.7 * any("Titan" in fit.said[at][1].names for at in places)
    if fit.said[places[0]][1].leads & {"stay", "split"} == {"stay"}:
        return lean - 2
    for name, mention in fit.said[places[-1] + 1 :]:
        if name == "characters" or mention.pause:
            break
        if mention.leads & {"to", "on", "from"} and name != "verb":
            return lean + (2 if name == "into" or "from" in mention.leads else -2)
        if mention.names & {"stay", "split"}:
            return lean + (-2 if "stay" in mention.names else 1.5)
    for at in reversed(range(places[-1])):
        name, mention = fit.said[at]
        if name == "characters" and at < places[0]:
            break
        if name == "into" or (name == "verb" and mention.names & {"stay", "split", "lose"}):
            return lean + (-2 if "stay" in mention.names else 2 if name == "into" else 1.5)
        if name == "who" and not fit.has("split") and "from" not in mention.leads:
            lean -= 0.5
    return lean
