import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import adjudicator.rules
from adjudicator.rules import CHARACTERS
from adjudicator.rules.rulebook import rule_text, sections
from tests.rules.rules_page import PAGE, page


def test_the_players_page_is_the_rulebook():
    assert PAGE.read_text("utf-8") == page(), "run `python -m tests.rules.rules_page`"


def test_a_section_gives_all_its_rules():
    assert rule_text("H5") == "\n\n".join(rule_text(f"H5.{n}") for n in range(1, 6))
    assert list(sections()) == [*map(str, range(1, 12)), *(f"H{n}" for n in range(1, 8))]


def test_a_number_may_be_typed_loosely():
    assert rule_text(" h5.2. ") == rule_text("H5.2")
    assert rule_text("H5.2").startswith("H5.2 A strike can carry")


@pytest.mark.parametrize("number", ["", "12", "7.10", "7.0", "3.1", "H8", "7.title", "7.6.1"])
def test_an_unknown_number_has_no_text(number):
    assert rule_text(number) is None


def test_every_rule_that_the_code_cites_has_a_text():
    source = "".join(path.read_text("utf-8") for path in Path(adjudicator.rules.__path__[0]).rglob("*.py"))
    cited = set(re.findall(r'"(H?\d+\.\d+)"', source))
    assert len(cited) > 20
    assert [number for number in cited if not rule_text(number)] == []


def test_the_natives_in_the_text_are_those_in_the_table():
    for hazards, names in re.findall(r"- (.+): (.+)\.", rule_text("H1.4")):
        for hazard in hazards.lower().split(" and "):
            assert names.split(", ") == sorted(x.name for x in CHARACTERS.values() if hazard in x.native)


def test_the_examples_in_docstrings_run():
    names = [x.name for x in pkgutil.walk_packages(adjudicator.rules.__path__, "adjudicator.rules.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["adjudicator.rules", *names]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_library_pages_example_prints_what_the_page_says(capsys):
    text = PAGE.with_name("library.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", text, re.DOTALL)
    assert examples
    for code, printed in examples:
        exec(code, {})
        assert capsys.readouterr().out == printed
