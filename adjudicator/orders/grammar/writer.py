"""What the reading of a mail may know of the seat that wrote it."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from adjudicator.orders.grammar import names
from adjudicator.rules.position import Position
from adjudicator.rules.ruleset import STANDARD, RuleSet


@dataclass(frozen=True, slots=True)
class Writer:
    seat: str = ""
    """Empty if nothing is known."""
    own: frozenset[str] = frozenset()
    """The words that name its legions and characters: markers, pictures, names and hexes."""
    lands: frozenset[str] = frozenset()
    """The numbers of its legions' lands."""
    turn: int = 0
    round: int = 0
    roll: int = 0
    fighting: bool = False
    pieces: frozenset[tuple[str, str]] = frozenset()
    """Each hex and who stands on it, in its battle."""
    asked: str = ""
    """The kind of question that waits for it."""
    partners: tuple[str, ...] = ()
    rules: RuleSet = STANDARD
    """Its game's. Outside any game, as in the lobby, the standard set's names are read."""
    today: date | None = None
    """When the mail arrived."""

    @property
    def lexicon(self) -> names.Lexicon:
        return names.lexicon(self.rules)

    @classmethod
    def of(cls, seat: str, view: Position) -> Self:
        legions = view.legions_of(seat)
        mine = {x.marker for x in legions} | {name for x in legions for name in view.contents[x.marker]}
        words = names.LEGION_NAMES | names.lexicon(view.rules).character_words
        own = {word for word, name in words.items() if name in mine}
        own |= {x.marker[2:] for x in legions}
        fighting = view.is_fighting(seat)
        battle = view.battle if fighting else None
        if battle:
            own |= {piece.hex.lower() for piece in battle.of(view.engaged.side_of(seat)) if piece.hex}
        lands = frozenset(str(x.land) for x in legions)
        pieces = frozenset((x.hex, x.name) for x in battle.pieces) if battle else frozenset()
        asked = view.question.kind if view.question and view.question.seat == seat else ""
        when = view.turn, battle.round if battle else 1, view.roll
        return cls(
            seat, frozenset(own), lands, *when, fighting, pieces, asked, view.partners(seat), view.rules
        )


ANYBODY = Writer()
