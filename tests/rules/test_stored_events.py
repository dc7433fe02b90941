"""What the log saves it can load, and an event holds its whole outcome."""

import inspect
import pkgutil
from dataclasses import replace
from importlib import import_module

import pytest
from pydantic import TypeAdapter

from adjudicator.log.codec import KINDS, StoredEvent, encode
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules import evolve
from tests.rules.scenes import Scene

EVENT = TypeAdapter(StoredEvent)
EVENT_MODULES = [import_module(x.name) for x in pkgutil.iter_modules(e.__path__, f"{e.__name__}.")]


@pytest.mark.parametrize(("base", "modules"), [(e.Event, EVENT_MODULES), (a.Action, [a])])
def test_every_kind_can_be_stored(base, modules):
    classes = (kind for module in modules for _, kind in inspect.getmembers(module, inspect.isclass))
    kinds = {kind.__name__ for kind in classes if issubclass(kind, base)}
    assert len(kinds) > 30 and kinds <= KINDS[base].keys()


@pytest.mark.parametrize("name", ["Sulked", "Rolled"])
def test_a_kind_that_would_not_load_is_not_saved(name):
    stranger = type(name, (e.Public,), {})
    with pytest.raises(TypeError, match=f"{name} is missing"):
        encode(stranger())


def summons():
    scene = Scene.battle("Ogre D3", "Centaur D4, Troll F4", half=3, Rd02="9: Archangel, Ogre")
    return scene.strike_phase(Red=6), a.Summon("Red", "Archangel", "Rd02"), "Archangel", 9


def reinforcement():
    scene = Scene.battle("Ogre A1", "Centaur D4, Centaur F4", half=6)
    return scene.strike_phase(), a.Reinforce("Green", "Lion"), "Lion", 5


def score():
    return Scene.battle("Titan D3", "Troll D4"), a.SetScore("Red", 215), "Titan", 8


@pytest.mark.parametrize("case", [summons, reinforcement, score])
def test_a_power_comes_from_the_event_and_is_filled_in_where_the_first_release_left_it_out(case):
    scene, action, name, power = case()
    before, scene.events = scene.game, []
    event = scene.do(action).events[0]
    stored = encode(event)
    assert stored.pop("power") == power
    assert EVENT.validate_python(stored) == event
    pieces = evolve(before, replace(event, power=20)).battle.pieces
    assert [piece.power for piece in pieces if piece.name == name] == [20]
