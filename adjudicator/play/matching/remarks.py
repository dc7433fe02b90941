"""Finds the clauses of a sentence that `remarks.txt` lists, and says where each kind is harmless."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from types import UnionType

from adjudicator.orders import Order, ahead
from adjudicator.orders import play as o
from adjudicator.orders.grammar.names import NUMBER_NAMES, SEAT_NAMES, lexicon
from adjudicator.orders.grammar.notation import Grammar, Scan
from adjudicator.orders.grammar.terminals import Terminal, Typed
from adjudicator.orders.loose import phase_of
from adjudicator.orders.reading import courtesies
from adjudicator.orders.spelling import word_set
from adjudicator.play.matching.rolls import FACES
from adjudicator.play.matching.vocabulary import Names, Vocabulary
from adjudicator.play.state import State
from adjudicator.rules import Position
from adjudicator.rules.battlelands import HEXES
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.position import Legion

_LATER: dict[str, tuple[tuple[str, ...], type | UnionType]] = {
    "later_moves": (("move", "maneuver"), o.Stay | o.Hold | o.Done),
    "later_strikes": (("strike", "strike_back", "carry"), o.Carry),
    "later_musters": (("muster",), o.MusterNone),
}
"""For each, the phases that such a remark would put off, and the further orders that belong to them."""
_ONLY_WHEN = {"peaceful": "move", "before_the_roll": "split", "unfinished": "move"}
"""At any other question, such words may be an order."""
OPENING = frozenset({"opening", "opening_talk"})
ONLY_TALK = frozenset({"anywhere", "opening_talk", "reason", "excuse", "explanation", *_LATER, *_ONLY_WHEN})
"""No word of these is a part of an order."""
_KINDS = sorted({"approval", "heading", *OPENING, *ONLY_TALK})
_MARKS = frozenset(",;.!()-")
_CONJUNCTIONS = word_set("and but so then because since as")
_LONGEST = 24
"""Words."""


@dataclass(frozen=True, slots=True)
class _Tagged(Typed):
    tags: tuple[Names, ...] = ()
    """For each word, the terminals that it matches."""


def _terminal(name: str) -> Terminal:
    def read(line: Typed, at: int) -> list[tuple[int, object]]:
        return [(at + 1, None)] * (
            isinstance(line, _Tagged) and any(name in x for x in line.tags[at : at + 1])
        )

    return Terminal(read)


_TERMINALS = word_set(
    "THING THING_IS PLACE FACE ROLL PLAYER PLAYERS OWN_COLOUR COMMA QUESTION_MARK"
    " NAME CAPITALISED INITIAL NUMBER"
)
"""The last four are those of `courtesies.txt`, and match nothing here."""
GRAMMAR = Grammar(
    f"{courtesies.RULES}\n{files(__package__).joinpath('remarks.txt').read_text('utf-8')}",
    {name: _terminal(name) for name in _TERMINALS},
    {},
    _LONGEST,
)


class Remarks:
    def __init__(self, view: Position, seat: str, vocabulary: Vocabulary) -> None:
        self._view, self._seat, self._vocabulary = view, seat, vocabulary
        asked = view.question and view.question.kind
        self._kinds = [x for x in _KINDS if _ONLY_WHEN.get(x, asked) == asked]
        self._things = {*view.rules.characters, *view.rules.terrains, *PICTURES}

    def in_sentence(self, words: Sequence[str]) -> list[Names]:
        """For each word, the kinds of remark that it is a part of."""
        line = _Tagged(tuple(words), (), (), "", lexicon(self._view.rules), "", tuple(map(self._tags, words)))
        scan, found = Scan(line), [frozenset[str]()] * len(words)
        for start, kind in _starts(words, self._kinds):
            ends = [end for end, _ in GRAMMAR.match(kind, scan, start) if _is_break(words, end, kind)]
            for at in range(start, max(ends, default=0)):
                found[at] |= {kind}
        # "I like those" is a statement, but may ask for the orders of the sheet.
        return [x - OPENING if "approval" in x else x for x in found]

    def _tags(self, word: str) -> Names:
        bare, roll = word.removesuffix("'s"), self._view.roll
        names = self._vocabulary.names_of(bare) or self._vocabulary.names_of(bare.removesuffix("s"))
        is_player = SEAT_NAMES.get(bare, self._seat) != self._seat
        tags = {
            "THING" if bare == word else "THING_IS": not names.isdisjoint(self._things),
            "PLAYER" if bare == word else "PLAYERS": is_player,
            "OWN_COLOUR": SEAT_NAMES.get(bare) == self._seat,
            "PLACE": word.isdigit() or not names.isdisjoint(HEXES),
            "ROLL": bool(roll) and (word.removeprefix("@") == str(roll) or NUMBER_NAMES.get(bare) == roll),
            "FACE": word in map(str, FACES) or NUMBER_NAMES.get(word) in FACES,
            "QUESTION_MARK": word == "?",
            "COMMA": word == ",",
        }
        return frozenset(tag for tag, fits in tags.items() if fits)


def _starts(words: Sequence[str], kinds: Sequence[str]) -> Iterator[tuple[int, str]]:
    for at in range(len(words)):
        if not at or words[at - 1] in _MARKS or words[at - 1] in _CONJUNCTIONS - {"as"}:
            yield from ((at, kind) for kind in kinds)
        else:
            yield at, "reason"


def _is_break(words: Sequence[str], at: int, kind: str) -> bool:
    """Only a heading ends at a colon, since other words before one may say whose orders follow."""
    following = words[at] if at < len(words) else "."
    return following == ":" if kind == "heading" else following in _MARKS or following in _CONJUNCTIONS


def harmless_kinds(state: State, seat: str, orders: Sequence[Order]) -> Names:
    """Beside these orders, but for "approval" and "explanation". Where each may stand is not checked here."""
    asked = state.game.question.kind if state.game.question else ""
    steps = [x.order if isinstance(x, ahead.Conditional) else x for x in orders]
    steps += [x.muster for x in steps if isinstance(x, o.LegionMove) and x.muster]
    later = (
        kind
        for kind, (phases, others) in _LATER.items()
        if asked not in phases and not any(phase_of(x) in phases or isinstance(x, others) for x in steps)
    )
    enemies = {x.land for x in state.view(seat).legions.values() if x.seat != seat}
    lands = {
        x.land for x in (*state.view(seat).legions_of(seat), *steps) if isinstance(x, Legion | o.LegionMove)
    }
    attacks = not enemies.isdisjoint(lands)
    # "That was silly" may regret what an earlier mail ordered, as long as that can be undone.
    opening = () if state.log.steps else OPENING
    moves = sum(phase_of(x) == "move" for x in steps)
    is_open = o.Done() not in steps and moves < sum(not x.moved for x in state.view(seat).legions_of(seat))
    fitting = [*later, *opening, *["peaceful"] * (not attacks), *["unfinished"] * is_open]
    return frozenset({"anywhere", "heading", "reason", "excuse", "before_the_roll", *fitting})
