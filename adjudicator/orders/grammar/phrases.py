"""What the rules of `play.txt` build from their slots. None rules a reading out, and `Misread` says why."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from adjudicator.orders import ahead, loose, play
from adjudicator.orders.grammar.words import Misread
from adjudicator.orders.loose import Land, Legion, Piece
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.markers import MARKERS, PICTURES
from adjudicator.rules.ruleset import RuleSet

_START = MAX_HEIGHT + 1
"""The height of a starting legion."""


@dataclass(frozen=True, slots=True)
class Label:
    """A heading that changes nothing, such as "Musters:". In a battle, one over the moves does."""

    moves: bool = False
    rolled: int | None = None
    """It repeats the movement roll."""
    turn: int | None = None
    questions: tuple[str, ...] = ()
    """If there are any, it is harmless only in answer to one of these."""


@dataclass(frozen=True, slots=True)
class Rolled:
    rolls: tuple[int, ...] = ()
    otherwise: bool = False
    """As in "else if": not on a roll that is covered above."""


@dataclass(frozen=True, slots=True)
class Fallen:
    target: Piece
    slain: bool = False


@dataclass(frozen=True, slots=True)
class Otherwise:
    pass


@dataclass(frozen=True, slots=True)
class EndIf:
    pass


@dataclass(frozen=True, slots=True)
class Instead:
    """The word itself, which is understood only after a change to the sheet."""


@dataclass(frozen=True, slots=True)
class Reply:
    """Words such as "Agreed", which are an order only while a question of this kind waits."""

    question: str
    order: play.PlayOrder | loose.Mustering | loose.Engaging
    partner: str | None = None


Condition = Rolled | Fallen | Otherwise


def _land(rules: RuleSet, number: int | None = None, terrains: tuple[str, ...] = ()) -> Land:
    if number is None:
        return Land(terrain=terrains[0])
    if terrains and rules.lands[number].terrain not in terrains:
        raise Misread(
            f"Land {number} is {rules.lands[number].terrain}, not {' or '.join(terrains)}.", sure=True
        )
    return Land(number)


def _legion(markers: tuple[str, ...] = (), seat: str | None = None, **details: Any) -> Legion | None:
    if len(set(markers)) > 1:
        raise Misread(" and ".join(f"{x} is the {PICTURES[x]}" for x in markers) + ".", sure=True)
    if markers and seat:
        return Legion(markers[0], **details) if markers[0] in MARKERS[seat] else None
    return Legion(markers[0] if markers else None, seat=seat, **details)


def _marked(markers: tuple[str, ...] = ()) -> str | None:
    return markers[0] if len(set(markers)) == 1 else None


def _several(name: str, count: int = 1, pair: bool = False) -> tuple[str, ...]:
    if not 1 <= count <= _START:
        raise Misread(f"A legion cannot hold {count} of a character.")
    return (name,) * (2 if pair else count)


def _pieces(
    name: str | None = None,
    hexes: tuple[str, ...] = (),
    count: int | None = None,
    every: bool = False,
    pair: bool = False,
) -> tuple[Piece, ...] | None:
    if not hexes:
        return (Piece(name, None, every, 2 if pair else count),)
    return tuple(Piece(name, hex) for hex in hexes) if count in (None, len(hexes)) else None


def _piece(name: str | None = None, hexes: tuple[str, ...] = (), hurt: bool = False) -> Piece:
    return Piece(name, hexes[0] if hexes else None, hurt=hurt)


def _splitting(
    characters: tuple[str, ...] = (),
    kept: tuple[str, ...] = (),
    every: tuple[str, ...] = (),
    kept_every: tuple[str, ...] = (),
    stays: bool = False,
    opening: bool = False,
    **details: Any,
) -> loose.Splitting | None:
    """With `stays`, a character that names the legion is among those kept: "the Titan keeps two Ogres"."""
    if opening and not len(kept) == len(characters) == _START // 2:
        return None
    wish = loose.Splitting(characters=characters, kept=kept, every=every, kept_every=kept_every, **details)
    if stays and wish.legion and wish.legion.holds and wish.legion.holds not in kept + kept_every:
        wish = replace(wish, kept=(wish.legion.holds, *kept))
    # "Heart a Gorgon and Shield a Lion" are two musters.
    return None if wish.kept_by and len(characters) == 1 and not every else wish


def _holding(
    markers: tuple[str, ...] = (), characters: tuple[str, ...] = (), **details: Any
) -> loose.Holding | None:
    legion = _legion(markers, **details)
    return loose.Holding(legion, characters) if legion and len(characters) > 1 else None


def _mustering(
    character: str | None = None,
    using: tuple[str, ...] = (),
    best_recruit: bool = False,
    none: bool = False,
    only_recruit: bool = False,
    **details: Any,
) -> loose.Mustering | None:
    choices = [character] * bool(character) + [play.BEST] * best_recruit + [play.NONE] * none
    if len(choices) + only_recruit != 1 or len(set(using)) > 1:
        return None
    return loose.Mustering(character=next(iter(choices), None), using=next(iter(using), None), **details)


def _moving(
    using: tuple[str, ...] = (), via: tuple[Land, ...] = (), also: tuple[Legion, ...] = (), **details: Any
) -> loose.Moving | None:
    slots = ("character", "best_recruit", "none", "only_recruit")
    recruit = {slot: details.pop(slot) for slot in slots if slot in details}
    if name := details.pop("with_recruit", None):
        # After a muster "with a Lion" is what it shows, and in "attack 107 with a Lion" it names the legion.
        if recruit or details.get("attack") or "legion" not in details:
            return None
        recruit = {"character": name}
    muster = _mustering(using=using, **recruit)
    return loose.Moving(via=via, also=also, muster=muster, **details) if muster or not recruit else None


def _proposing(losing: tuple[str, ...] = (), **details: Any) -> loose.Proposing | None:
    """The losses are the winner's, so "I win and you lose two Ogres" is no proposal."""
    return (
        None
        if "mine" in details and details.keys() & {"theirs", "winner"}
        else loose.Proposing(losing=losing, **details)
    )


def _stepping(
    piece: Piece | None = None,
    names: tuple[str, ...] = (),
    origin: str | None = None,
    hexes: tuple[str, ...] = (),
    enter: bool = False,
) -> loose.Stepping | None:
    if len(names) not in (0, 1, len(hexes)):
        raise Misread(f"Name one hex for each {names[0]}: that is {len(names)}, not {len(hexes)}.", sure=True)
    name = names[0] if names else piece.name if piece else None
    origin = origin or (piece.hex if piece else None)
    hurt = bool(piece and piece.hurt)
    return None if enter and origin else loose.Stepping(Piece(name, origin, hurt=hurt), hexes, enter)


def _striking(
    strikers: tuple[Piece, ...] = (),
    targets: tuple[Piece, ...] = (),
    carry: tuple[Piece, ...] = (),
    anybody: bool = False,
    fallen: Piece | None = None,
    **details: Any,
) -> loose.Striking | None:
    if fallen and not (fallen.hex == targets[0].hex if fallen.hex else fallen.name == targets[0].name):
        return None  # the second target depends on another's fate than the first's
    if details.get("bare") and any(target.same for target in targets):
        return None
    return loose.Striking(strikers, (Piece(),) if anybody else targets, carry=carry, **details)


def _staying(
    piece: Piece | None = None,
    hex: str | None = None,
    pieces: tuple[Piece, ...] = (),
    legions: tuple[Legion, ...] = (),
    **details: Any,
) -> loose.Staying | None:
    if any(legion.latest for legion in legions):
        return None  # "Leave it"
    if [replace(x, count=None) for x in pieces] == [Piece(every=True)]:
        return loose.Staying()
    return loose.Staying(legions, (Piece(piece.name, hex),) if piece else pieces, **details)


def _reinforce(character: str, using: tuple[str, ...] = (), at: str | None = None) -> play.Reinforce | None:
    return play.Reinforce(character, next(iter(using), None), at) if len(set(using)) < 2 else None


def _summoning(**details: Any) -> loose.Summoning | None:
    return loose.Summoning(**details) if details else None


_AS_THEY_ARE = (
    *(
        loose.Musters,
        loose.NoAttack,
        loose.Dividing,
        loose.HoldingFire,
        loose.NoSplit,
        loose.Engaging,
        loose.Answering,
        loose.Proposing,
    ),
    *(loose.Carrying, loose.Sheet, loose.SigningOff, Instead, Label, Rolled, Fallen, Otherwise, EndIf),
)
BUILDERS: dict[str, Callable[..., Any]] = {
    **{kind.__name__: kind for kind in (*get_args(play.PlayOrder), *_AS_THEY_ARE)},
    **dict.fromkeys(("Marker", "NamedLegion", "Legion", "BareLegion", "EveryLegion", "It"), _legion),
    **dict.fromkeys(("Exactly", "Plural", "Pair", "Angels"), _several),
    **dict.fromkeys(("Piece", "PieceAt", "Hex", "Name", "ThatOne"), _piece),
    "Land": _land,
    "Marked": _marked,
    "Postponing": lambda what: Label(questions=what),
    "Same": partial(Piece, same=True),
    "Recruited": lambda character: Reply("muster", loose.Mustering(character=character)),
    "Creatures": lambda rules, names=(): names if rules.lords.isdisjoint(names) else None,
    "Delegating": ahead.AutoBattle,
    "Pieces": _pieces,
    "Splitting": _splitting,
    "Holding": _holding,
    "Remainder": lambda markers=(), **details: (x := _legion(markers, **details)) and loose.Holding(x, ()),
    "Next": lambda **details: Reply("engage", loose.Engaging(**details)),
    "Moving": _moving,
    "Mustering": _mustering,
    "Proposing": _proposing,
    "Stepping": _stepping,
    "Striking": _striking,
    "Staying": _staying,
    "Summoning": _summoning,
    "Reinforce": _reinforce,
    "Declining": lambda what: play.DECLINING[what],
    "Stood": partial(Reply, "fight", play.Fight()),
    "Agreed": partial(Reply, "terms", play.Accept()),
    "Refused": partial(Reply, "terms", play.Reject()),
    "Wanted": lambda angels=(): Reply("spoils", play.Acquire(angels)),
    "Taking": lambda count, partner=None: Reply("take", play.Take(count), partner),
    "Giving": lambda legions=(), partner=None: Reply("give", play.Give(legions), partner),
    "Flees": play.Flee,
    "Fights": play.Fight,
    "Concedes": play.Concede,
    "StrikeBack": partial(play.Heading, "strike back"),
    "Maneuver": partial(play.Heading, "maneuver"),
    "Strikes": partial(play.Heading, "strikes"),
}
