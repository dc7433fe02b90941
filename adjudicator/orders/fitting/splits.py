"""What a line about splits means."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from adjudicator.orders import loose, play
from adjudicator.orders.fitting.scene import Contradiction, Fit, Scene, Unclear
from adjudicator.rules import options
from adjudicator.rules.characters import holds, without
from adjudicator.rules.position import Legion
from adjudicator.rules.refusal import either


def splitting(wish: loose.Splitting, scene: Scene) -> list[Fit]:
    if (
        wish.kept_by
        and wish.into
        and not (wish.every or wish.kept_every)
        and _free_markers(wish.kept_by, scene)
    ):
        wish = loose.Splitting(wish.legion, wish.kept_by, wish.kept, wish.characters, wish.into)
    children = _free_markers(wish.into, scene) if wish.into else [None]
    if wish.into and not children:
        free = scene.view.seats[scene.seat].markers
        raise Contradiction(f"The new legion needs one of your free markers: {either(free)}.")
    legions = [x for x in scene.own(wish.legion) if not wish.kept_by or scene.is_meant(wish.kept_by, x)]
    splittable = options.splittable(scene.view, scene.seat)
    fits = [
        Fit(
            (play.Split(legion.marker, taken, child),),
            legion in splittable and tuple(sorted(taken)) in options.splits(scene.view, legion),
        )
        for legion in legions
        for taken in _leaving(wish, scene.view.contents[legion.marker])
        for child in children
    ]
    if not fits:
        raise Contradiction(
            f"No legion of yours divides like that. {_contents(scene.own(wish.legion), scene)}"
        )
    return fits


def _leaving(wish: loose.Splitting, held: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    leaving, kept = (tuple(x for x in held if x in kinds) for kinds in (wish.every, wish.kept_every))
    wish = replace(wish, characters=wish.characters + leaving, kept=wish.kept + kept)
    if not holds(held, wish.kept + wish.characters) or any(
        held.count(x) < 2 for x in wish.every + wish.kept_every
    ):
        return
    if wish.and_the_rest:
        yield without(held, wish.kept)
    elif not wish.kept:
        yield wish.characters
    elif sorted(wish.characters or without(held, wish.kept)) == sorted(without(held, wish.kept)):
        yield wish.characters or without(held, wish.kept)


def holding(wish: loose.Holding, scene: Scene) -> list[Fit]:
    is_new = not wish.legion.holds and _free_markers(wish.legion, scene)
    if not wish.characters:
        if is_new or not isinstance(scene.above, play.Split):
            raise Unclear("Name the characters that leave, as in `split Rd01: Ogre Ogre`.")
        scene.one(wish.legion)
        return [Fit(())]
    if is_new and not _is_split_off(wish, scene):
        return splitting(loose.Splitting(into=_marked(wish.legion), characters=wish.characters), scene)
    if is_new:
        return [Fit(())]
    legion = scene.one(wish.legion)
    held = scene.view.contents[legion.marker]
    if sorted(wish.characters) == sorted(held):
        return [Fit(())]
    if holds(held, wish.characters):
        rest = without(held, wish.characters)
        for at, other in enumerate(x for x in scene.later_readings() if isinstance(x, loose.Holding)):
            if sorted(other.characters) == sorted(rest) or not (at or other.characters):
                return splitting(
                    loose.Splitting(wish.legion, _marked(other.legion), other.characters or rest), scene
                )
        raise Unclear(f"Say what leaves {legion.marker}, as in `{play.Split(legion.marker, rest)}`.")
    raise Contradiction(_contents([legion], scene))


def _marked(wish: loose.Legion) -> loose.Legion | None:
    """None for "the new stack", which may take any marker."""
    return wish if wish.marker or wish.number else None


def _is_split_off(wish: loose.Holding, scene: Scene) -> bool:
    """Whether the line about the other half, just above, has already made this unmarked legion."""
    above = scene.above
    made = isinstance(above, play.Split) and sorted(above.characters) == sorted(wish.characters)
    return made and not _marked(wish.legion)


def dividing(wish: loose.Dividing, scene: Scene) -> list[Fit]:
    legions = scene.own(wish.legion)
    below = takewhile(lambda x: not isinstance(x, loose.Dividing), scene.later_readings())
    parts = [x.characters for x in below if isinstance(x, loose.Holding)]
    if not parts or not all(
        any(holds(scene.view.contents[x.marker], part) for x in legions) for part in parts
    ):
        raise Unclear(f"Say what leaves the legion. {_contents(legions, scene)}")
    return [Fit(())]


def no_split(scene: Scene) -> list[Fit]:
    more = any(
        isinstance(x, play.Roll | play.Split | loose.Splitting | loose.Holding)
        for x in scene.later_readings()
    )
    return [Fit((play.Roll(),) if scene.asked == "split" and not more else (), bool(scene.asked))]


def _free_markers(wish: loose.Legion, scene: Scene) -> list[str | None]:
    free = scene.view.seats[scene.seat].markers
    return [x for x in free if wish.marker in (None, x) and wish.number in (None, int(x[2:]))]


def _contents(legions: list[Legion], scene: Scene) -> str:
    return " ".join(
        f"{x.marker} holds {scene.rules.listing(scene.view.contents[x.marker])}." for x in legions
    )
