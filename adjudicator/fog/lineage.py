"""All the ways in which the characters of a family of legions may have been divided, as one tree.

The leaves are legions, and the other nodes are splits that still hide something. Each character is written
at the lowest node that is sure to have it, and may be in any legion below that node, as far as the heights
allow. Nothing else ties one character to another, so the tree is exact and needs no search.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from adjudicator.rules.characters import without

Names = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Part:
    """A legion, or the legions that came of one split."""

    legions: Names
    characters: Names = ()
    """The characters that are somewhere in this node, but not surely in any one of its parts. Sorted."""
    drawn: int = 0
    """How many further characters this node holds, out of those listed at the nodes above it."""
    parts: tuple["Part", ...] = ()

    def toward(self, marker: str) -> "Part":
        return next(part for part in self.parts if marker in part.legions)

    def legion(self, marker: str) -> "Part":
        return self.toward(marker).legion(marker) if self.parts else self

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def height(self) -> int:
        return len(self.characters) + self.drawn


def founded(marker: str, characters: Names) -> Part:
    return _tidy(Part((marker,), tuple(sorted(characters))))


def pooled(heights: Mapping[str, int], characters: Names, known: Mapping[str, Names]) -> Part:
    """Legions that hold these characters between them, each with at least what is `known` of it."""
    parts = [Part((x,), known.get(x, ()), height - len(known.get(x, ()))) for x, height in heights.items()]
    return _tidy(_over(parts, without(characters, sum((x.characters for x in parts), ()))))


def join(tree: Part, marker: str, name: str) -> Part:
    return _change(tree, marker, lambda legion: _plus(legion, (name,)))


def show(tree: Part, marker: str, names: Names) -> Part | None:
    """The tree once a legion is seen to hold these characters, or None if it cannot hold them."""
    news = without(names, tree.legion(marker).characters)
    for name in news:
        pulled = _pull(tree, marker, name)
        if not pulled:
            return None
        tree = pulled
    return _tidy(tree) if news else tree


def leave(tree: Part, marker: str, names: Names) -> Part | None:
    shown = show(tree, marker, names)
    return shown and _change(shown, marker, lambda legion: _minus(legion, names))


def split(tree: Part, parent: str, child: str, height: int, kept: Names = (), taken: Names = ()) -> Part:
    """`kept` and `taken` are characters that the parent was known to hold, and whose side is known too."""

    def divide(legion: Part) -> Part:
        parts = (
            Part((parent,), kept, legion.height - height - len(kept)),
            Part((child,), taken, height - len(taken)),
        )
        return replace(_minus(legion, kept + taken), parts=parts)

    return _tidy(_change(tree, parent, divide))


def rejoin(tree: Part, marker: str, into: str) -> Part:
    gone, stays = tree.legion(marker), tree.legion(into)
    whole = Part((into,), tuple(sorted(gone.characters + stays.characters)), gone.drawn + stays.drawn)
    if gone.drawn and stays.drawn:
        tree = _as_siblings(tree, marker, into)
    # The joined legion takes the place of whichever half holds characters that are listed higher up.
    place, other = (marker, into) if gone.drawn else (into, marker)
    return _tidy(_change(_change(tree, other, lambda _: Part(())), place, lambda _: whole))


def rename(tree: Part, marker: str, new: str) -> Part:
    return _tidy(_change(tree, marker, lambda legion: replace(legion, legions=(new,))))


def disband(tree: Part, marker: str) -> Part:
    return _tidy(_change(tree, marker, lambda _: Part(())))


def titan_elsewhere(tree: Part, marker: str) -> list[Part]:
    """A tree for each branch that the Titan may have taken, given that it is not in this legion."""
    return [_tidy(case) for case in _titan_cases(tree, marker)]


def surely_held(trees: Sequence[Part], legions: frozenset[str]) -> Counter[str]:
    """What these legions hold between them, whichever tree is true and however it was divided."""
    held = Counter(_within_reach(trees[0], legions))
    for tree in trees:
        held = +Counter({name: min(most, _avoiding(tree, legions, name)[0]) for name, most in held.items()})
    return held


def _within_reach(part: Part, legions: frozenset[str]) -> Names:
    if legions.isdisjoint(part.legions):
        return ()
    return sum((_within_reach(below, legions) for below in part.parts), part.characters)


def _avoiding(part: Part, legions: frozenset[str], name: str) -> tuple[int, int]:
    """Deals one kind of character so that as few as possible end in `legions`.

    Returns how many end there all the same, and how many more from above could still be kept out.
    """
    if legions.isdisjoint(part.legions):
        return 0, part.drawn
    forced, room = 0, 0
    for below in part.parts:
        more_forced, more_room = _avoiding(below, legions, name)
        forced, room = forced + more_forced, room + more_room
    room -= part.characters.count(name)
    return (forced - room, 0) if room < 0 else (forced, min(room, part.drawn))


def _pull(part: Part, marker: str, name: str) -> Part | None:
    """Identifies one of a legion's unknown characters as `name`, or returns None if it cannot be that.

    The character is taken from the nearest node that lists one. Had it come from farther up, the two could
    change places and no legion would differ.
    """
    if part.parts:
        before = part.toward(marker)
        after = _pull(before, marker, name)
        if not after:
            return None
        part = _swap(part, before, after)
        if after.drawn == before.drawn:
            return part
        if name in part.characters:
            return _minus(part, (name,))
    else:
        part = _plus(part, (name,))
    return replace(part, drawn=part.drawn - 1) if part.drawn else None


def _titan_cases(part: Part, marker: str) -> Iterator[Part]:
    if "Titan" in part.characters:
        for below in part.parts:
            handed_down = _plus(replace(below, drawn=below.drawn - 1), ("Titan",))
            yield from _titan_cases(_swap(_minus(part, ("Titan",)), below, handed_down), marker)
    elif part.parts:
        below = part.toward(marker)
        yield from (_swap(part, below, case) for case in _titan_cases(below, marker))
    else:
        yield part


def _as_siblings(part: Part, one: str, other: str) -> Part:
    """Removes any splits between two legions in the tree. Only a GM's correction can put one there."""
    first, second = part.toward(one), part.toward(other)
    if first is second:
        return _swap(part, first, _as_siblings(first, one, other))
    for between in (first, second):
        if between.parts:
            parts = (*(x for x in part.parts if x is not between), *between.parts)
            return _as_siblings(replace(_plus(part, between.characters), parts=parts), one, other)
    return part


def _tidy(tree: Part) -> Part:
    """Drops the splits that hide nothing any more, which leaves fewer splits than legions."""
    return _over(_tidied(tree))


def _tidied(part: Part) -> list[Part]:
    if not part.parts:
        return [part] if part.legions else []
    parts = [tidied for below in part.parts for tidied in _tidied(below)]
    if not part.characters:
        return parts
    settled, drawing = [x for x in parts if not x.drawn], [x for x in parts if x.drawn]
    if len(drawing) == 1:
        return [*settled, replace(_plus(drawing[0], part.characters), drawn=part.drawn)]
    return [*settled, _over(drawing, part.characters, part.drawn)]


def _over(parts: list[Part], characters: Names = (), drawn: int = 0) -> Part:
    legions = tuple(sorted(marker for part in parts for marker in part.legions))
    return Part(legions, characters, drawn, tuple(sorted(parts, key=lambda part: part.legions)))


def _change(part: Part, marker: str, change: Callable[[Part], Part]) -> Part:
    if not part.parts:
        return change(part)
    below = part.toward(marker)
    return _swap(part, below, _change(below, marker, change))


def _swap(part: Part, old: Part, new: Part) -> Part:
    return replace(part, parts=tuple(new if x is old else x for x in part.parts))


def _plus(part: Part, names: Names) -> Part:
    return Part(part.legions, tuple(sorted(part.characters + names)), part.drawn, part.parts)


def _minus(part: Part, names: Names) -> Part:
    return Part(part.legions, without(part.characters, names), part.drawn, part.parts)
