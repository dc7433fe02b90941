"""Deduction against a search that lists every way in which the legions may have been divided."""

import random
from collections import Counter
from functools import reduce
from itertools import combinations
from operator import and_

import pytest

from adjudicator.fog import View
from adjudicator.fog.deduction import Ledger
from adjudicator.fog.lineage import surely_held
from adjudicator.fog.witness import may_know
from adjudicator.rules import events as e
from adjudicator.rules.position import Legion
from adjudicator.rules.ruleset import STANDARD
from tests.fog.games import play, seeds


def minus(names, others):
    return tuple(sorted((Counter(names) - Counter(others)).elements()))


class Search:
    """Every world that fits the events. A world gives each legion of one family its characters."""

    def __init__(self):
        self.families, self.sides = [], {}

    def observe(self, event):
        self.divide(event)
        self.reveal(event)
        for marker, names in leaving(event):
            self.require(marker, names)
            self.each(marker, lambda w, m=marker, n=names: [w | {m: minus(w[m], n)}])
        for marker, name in joining(event):
            self.each(marker, lambda w, m=marker, n=name: [w | {m: tuple(sorted((*w[m], n)))}])

    def divide(self, event):
        match event:
            case e.GameBegan():
                self.families = [[{legion.marker: event.characters}] for legion in event.legions]
            case e.LegionCreated():
                self.families.append([{event.legion: tuple(sorted(event.characters))}])
            case e.LegionRemoved():
                self.require(event.legion, event.characters)
                self.each(event.legion, lambda w: [omit(w, event.legion)])
            case e.LegionSplit():
                self.each(event.parent, lambda w: splits(w, event))
            case e.Rejoined(legion=gone, into=into):
                self.each(gone, lambda w: [omit(w, gone) | {into: tuple(sorted(w[gone] + w[into]))}])
            case e.HandedOver(legion=old, marker=new):
                self.each(old, lambda w: [] if "Titan" in w[old] else [omit(w, old) | {new: w[old]}])
            case e.Disbanded():
                self.each(event.legion, lambda w: [omit(w, event.legion)])

    def reveal(self, event):
        match event:
            case e.Engaged():
                self.sides = {"attacker": event.attacking, "defender": event.defending}
            case e.BattleBegan():
                for side, marker in self.sides.items():
                    self.require(marker, [piece.name for piece in event.pieces if piece.side == side])
            case e.Seen():
                self.require(event.legion, event.characters)
            case e.Divided():
                self.require(event.child, event.taken)
                self.require(event.parent, event.kept)
            case e.Mustered() | e.Reinforced():
                self.require(event.legion, event.shown)
            case e.Moved() if event.teleport:
                self.require(event.legion, [event.shown])

    def require(self, marker, names):
        self.each(marker, lambda w: [w] if all(w[marker].count(n) >= names.count(n) for n in names) else [])

    def each(self, marker, successors):
        worlds = self.worlds(marker)
        distinct = {frozenset(after.items()) for world in worlds for after in successors(world)}
        worlds[:] = map(dict, distinct)

    def worlds(self, marker):
        return next(worlds for worlds in self.families if marker in worlds[0])

    def held(self, *markers):
        ways = {tuple(name for m in markers for name in world[m]) for world in self.worlds(markers[0])}
        return tuple(sorted(reduce(and_, map(Counter, ways)).elements()))

    def size(self):
        return max(map(len, self.families))


def omit(world, marker):
    return {other: names for other, names in world.items() if other != marker}


def splits(world, event):
    held = world[event.parent]
    for taken in set(combinations(held, event.height)):
        if len(held) < 8 or sum(name in STANDARD.lords for name in taken) == 1:
            yield world | {event.parent: minus(held, taken), event.child: taken}


def leaving(event):
    if isinstance(event, e.Died):
        yield event.legion, event.characters
    if isinstance(event, e.SentBack | e.CharacterRemoved):
        yield event.legion, (event.character,)
    if isinstance(event, e.Summoned):
        yield event.donor, (event.character,)


def joining(event):
    if isinstance(event, e.Mustered | e.Reinforced | e.Acquired | e.Summoned | e.CharacterAdded):
        yield event.legion, event.character
    if isinstance(event, e.SentBack) and event.donor:
        yield event.donor, event.character


def assert_same(ledger, search):
    # The view names the legions and no contents, so the ledger gets no help from it.
    markers = [marker for worlds in search.families for marker in worlds[0]]
    knowledge = ledger.knowledge(View(legions=dict.fromkeys(markers)))
    assert knowledge.certain == {marker: search.held(marker) for marker in markers}
    for pool in knowledge.pools:
        assert pool.characters == search.held(*pool.legions)
    return knowledge


@pytest.mark.parametrize("seed", seeds(3, 120))
def test_it_finds_all_that_is_certain_in_small_games(seed):
    players, variant = (4, "twins") if seed % 2 else (2, "standard")
    searches, checked = {None: Search(), "Red": Search()}, {}
    for event, _, witnesses in play(seed, players, variant, 400, whim=0.6, forgetting=False):
        for seat, search in searches.items():
            if may_know(seat, event):
                before = [worlds[:] for worlds in search.families]
                search.observe(event)
                if before != search.families or checked.get(seat) != witnesses[seat].ledger:
                    checked[seat] = witnesses[seat].ledger.copy()
                    assert_same(checked[seat], search)
        if searches[None].size() > 1500:
            break
    assert checked


class History:
    """One family's public events, with far more splits, rejoins and hand-overs than games have."""

    def __init__(self, seed, meddling=False):
        self.chance, self.meddling = random.Random(seed), meddling
        self.markers = [f"L{n:02}" for n in range(6)]
        self.held = {"L00": STANDARD.starting_legion}

    def events(self, steps):
        yield e.GameBegan(
            "twins", (), None, (), (Legion("L00", "Red", 100, 8),), STANDARD.starting_legion, {}
        )
        while len(self.held) == 1:
            yield from self.split(*self.held)
        kinds = [self.split, self.muster, self.lose, self.hand_over, self.be_seen]
        for kind in self.chance.choices(kinds, [8, 10, 2, 3, 0.5], k=steps):
            yield from kind(self.chance.choice(list(self.held)))

    def free(self):
        return [marker for marker in self.markers if marker not in self.held]

    def some(self, marker, count):
        return tuple(sorted(self.chance.sample(self.held[marker], min(count, len(self.held[marker])))))

    def split(self, marker):
        parts = [marker]
        while self.free() and (tall := [x for x in parts if len(self.held[x]) >= 4]):
            parent, child = self.chance.choice(tall), self.free()[0]
            held = self.held[parent]
            taken = self.some(parent, self.chance.randint(2, len(held) - 2))
            if len(held) == 8 and (len(taken) != 4 or len(STANDARD.lords.intersection(taken)) != 1):
                continue
            self.held |= {parent: minus(held, taken), child: taken}
            parts.append(child)
            yield e.LegionSplit("Red", parent, child, len(taken))
            if len(held) == 8 or self.chance.random() < 0.5:
                break
            while self.meddling and self.chance.random() < 0.8:
                yield from self.correct(parts)
        while len(parts) > 1 and self.chance.random() < 0.3:
            gone, into = self.chance.sample(parts, 2)
            parts.remove(gone)
            self.held[into] = tuple(sorted(self.held[into] + self.held.pop(gone)))
            yield e.Rejoined("Red", gone, into)

    def correct(self, parts):
        marker, name = self.chance.choice(parts), self.chance.choice(["Ogre", "Lion", "Hydra"])
        if sum(len(self.held[x]) for x in parts) < 7:
            self.held[marker] = tuple(sorted((*self.held[marker], name)))
            yield e.CharacterAdded(marker, name)
        elif len(self.held[marker]) > 1 and (gone := self.some(marker, 1)) != ("Titan",):
            self.held[marker] = minus(self.held[marker], gone)
            yield e.CharacterRemoved(marker, *gone)

    def muster(self, marker):
        if len(self.held[marker]) < 7:
            shown = self.some(marker, self.chance.choice([0, 0, 0, 1, 1, 2]))
            name = self.chance.choice(["Angel", "Ogre", "Ogre", "Troll", "Lion"])
            self.held[marker] = tuple(sorted((*self.held[marker], name)))
            yield e.Mustered("Red", marker, 1, name, shown)

    def lose(self, marker):
        if len(self.held) > 1:
            dead = self.some(marker, self.chance.choice([1, 1, 7]))
            self.held[marker] = minus(self.held[marker], dead)
            yield e.Died("Red", marker, dead, "terms")
            if not self.held[marker]:
                del self.held[marker]
                yield e.Disbanded("Red", marker)

    def hand_over(self, marker):
        if self.free() and "Titan" not in self.held[marker]:
            new = self.free()[-1]
            self.held[new] = self.held.pop(marker)
            yield e.HandedOver("Red", marker, "Blue", new)

    def be_seen(self, marker):
        yield e.Seen(("Green",), marker, self.held[marker])


@pytest.mark.parametrize("seed", seeds(2, 60))
def test_it_finds_all_that_is_certain_among_many_splits(seed):
    pools = 0
    for number in range(25):
        ledger, search = Ledger(), Search()
        for event in History(f"{seed} {number}").events(40):
            ledger.observe(event, STANDARD)
            search.observe(event)
            pools += len(assert_same(ledger, search).pools)
            (family,) = ledger.families
            assert len(family) <= max(2, len(family[0].legions))
            for group in (family[0].legions[::2], family[0].legions[-3:]):
                assert surely_held(family, frozenset(group)) == Counter(search.held(*group))
            if search.size() > 600:
                break
    assert pools


@pytest.mark.parametrize("seed", seeds(1, 20))
def test_corrections_between_splits_and_rejoins_never_make_it_wrong(seed):
    for number in range(120):
        history, ledger = History(f"{seed} {number}", meddling=True), Ledger()
        for event in history.events(40):
            ledger.observe(event, STANDARD)
            knowledge = ledger.knowledge(View(legions=dict.fromkeys(history.held)))
            assert ledger.families[0][0].legions == tuple(sorted(history.held))
            for marker, names in knowledge.certain.items():
                assert not minus(names, history.held[marker])
            for pool in knowledge.pools:
                assert not minus(pool.characters, [name for x in pool.legions for name in history.held[x]])
