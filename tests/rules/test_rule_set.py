"""A rule set is one object for equal data, and the package reads no other than the game's."""

import ast
import pickle
import re
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import adjudicator
from adjudicator.rules import STANDARD, Game, RuleSet, SeededDice, begin, recruits, replay

PACKAGE = Path(adjudicator.__file__).parent
TAKE_RULES = {"begin", "ordinary_moves", "tower_teleports", "titan_teleports", "recruits", "Battle", "Setup"}
"""These fall back on the standard set, for the library's users."""
STANDARD_BY_DESIGN = {
    "rules/__init__.py",  # offers the standard tables
    "archive/verifying.py",  # says so if a game was not standard
}
READ_WITHOUT_A_GAME = {
    "cli/game_new.py",  # a time zone
    "cli/mail_read.py",  # a mail in a file
    "judge/by_mail/every_game.py",  # whether a line is a command for all games
    "judge/events/creating.py",  # a setting of the clock
    "judge/by_mail/incoming.py",  # whether a person wrote it
    "judge/by_mail/receiving.py",  # a change of address
    "reports/filters.py",  # a notice
    "store/migrations/versions/0003_people.py",  # earlier releases had only the standard set
    "web/receipts.py",  # press
}


def changed(*path, to):
    data = STANDARD.data
    reduce(getitem, path[:-1], data)[path[-1]] = to
    return RuleSet.of(data)


def test_equal_data_gives_one_object_even_through_a_copy():
    rules = changed("characters", "Ogre", "power", to=7)
    assert RuleSet.of(STANDARD.data) is STANDARD
    assert rules is changed("characters", "Ogre", "power", to=7) is not STANDARD
    game = replay(begin(["Red", "Blue"], SeededDice(bytes(32)), rules=rules), Game())
    assert game.rules is deepcopy(game).rules is pickle.loads(pickle.dumps(game)).rules is rules


def test_tower_musters_and_angels_are_data():
    rules = changed("musters", "tower", "Guardian", to={"alike": 2})
    supply = dict.fromkeys(rules.characters, 1)
    assert recruits("Tower", ["Ogre", "Ogre"], supply, rules=rules)["Guardian"] == [("Ogre", "Ogre")]
    assert "Guardian" not in recruits("Tower", ["Ogre", "Ogre"], supply)
    assert STANDARD.angels_earned(399, 600) == ("Angel", "Angel", "Archangel")
    assert changed("legions", "angels", "Archangel", to=200).angels_earned(0, 250) == ("Angel", "Archangel")


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("characters", "Ogre", "power"), 10**9, "the character Ogre"),
        (("characters", "Ogre", "plural"), "<b>", "the character Ogre"),
        (("characters", "Ogre", "wings"), 2, "wings"),
        (("masterboard", "1", "terrain"), "Moon", "land 1"),
        (("masterboard", "1", "exits"), {"99": "arch"}, "99"),
        (("masterboard", "100", "terrain"), "Plains", "Towers"),
        (("battlelands", "Plains"), {"ground": {"bog": "Z9"}}, "the battleland Plains"),
        (("musters", "ladders", "Marsh"), [["Frog", 0]], "the musters of Marsh"),
        (("legions", "start"), ["Titan"], "the starting legion"),
        (("legions", "angels"), {"Angel": 0}, "Angels"),
    ],
)
def test_unsound_data_is_refused(path, value, words):
    with pytest.raises(ValueError, match=words):
        changed(*path, to=value)


def _uses_of_the_standard_set(name, tree):
    imports = (x for x in ast.walk(tree) if isinstance(x, ast.ImportFrom))
    imported = {
        y.name for x in imports if re.match(r"adjudicator\.(rules|orders)", x.module) for y in x.names
    }
    defaults = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.arguments):
            defaults.update(node.defaults, node.kw_defaults)
        elif isinstance(node, ast.ClassDef):
            defaults.update(
                x for field in node.body if isinstance(field, ast.AnnAssign) for x in ast.walk(field)
            )
    for node in ast.walk(tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            word = node.id if isinstance(node, ast.Name) else node.attr
            if word in ("LANDS", "BATTLELANDS", "CHARACTERS", "STANDARD") and node not in defaults:
                yield from [node] * (name not in STANDARD_BY_DESIGN)
        elif isinstance(node, ast.Call):
            function = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if function in (*TAKE_RULES, "parse") and ast.unparse(node.func).partition(".")[0] in imported:
                given = {x.arg: ast.unparse(x.value) for x in node.keywords}
                if function != "parse":
                    yield from [node] * ("rules" not in given)
                elif "writer" not in given and given.get("role") != "'lobby'":
                    yield from [node] * (name not in READ_WITHOUT_A_GAME)


def test_the_package_uses_the_standard_set_only_as_a_default():
    sources = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    found = [
        f"{name}:{node.lineno}"
        for name, path in sources.items()
        for node in _uses_of_the_standard_set(name, ast.parse(path.read_text("utf-8")))
    ]
    assert not found, " ".join(found)
