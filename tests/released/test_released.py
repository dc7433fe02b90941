"""What the last release's user docs show keeps working: offered.txt and orders.txt list it."""

from pathlib import Path

import pytest

from adjudicator.orders.reading.parser import parse
from tests.released.surface import OFFERED, read, surface


def split_at_star(words):
    """The parameters that may be given by position, and those that may only be named."""
    star = next((at for at, word in enumerate(words) if word.startswith("*")), len(words))
    return words[:star], [word for word in words[star:] if word != "*"]


def same(old, new):
    name, _, default = old.partition("=")
    return new == old or (default in ("", "...") and new.startswith(f"{name}="))


def still_takes(old, new):
    """Whether every call that fitted the old parameters means the same to the new."""
    if old is None or new is None:
        return old is None
    (by_position, named), (now_by_position, now_named) = split_at_star(old), split_at_star(new)
    added = now_by_position[len(by_position) :] + now_named
    return (
        len(now_by_position) >= len(by_position)
        and all(map(same, by_position, now_by_position))
        and all(any(same(was, word) for word in added) for was in named)
        and all("=" in word or word[0] == "*" or word in named for word in added)
    )


def test_all_that_was_offered_is_still_offered():
    now = surface()
    broken = {
        name: f"was {words}, is {now.get(name, 'gone')}"
        for name, words in read(OFFERED.read_text()).items()
        if name not in now or not still_takes(words, now[name])
    }
    assert broken == {}


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("a b=1 * c", True),
        ("a=0 b=1 d=2 * e=3 c", True),
        ("a b=2 * c", False),
        ("a b * c", False),
        ("a d=2 b=1 * c", False),
        ("x b=1 * c", False),
        ("a * b=1 c", False),
        ("a b=1", False),
        ("a b=1 * c d", False),
    ],
)
def test_only_optional_parameters_may_be_added(new, kept):
    assert still_takes(["a", "b=1", "*", "c"], new.split()) == kept


@pytest.mark.parametrize("role", ["player", "gm", "lobby"])
def test_orders_mean_what_they_meant(role):
    corpus = Path(__file__).with_name("orders.txt").read_text(encoding="utf-8")
    lines = corpus.partition(f"[{role}]\n")[2].partition("\n\n")[0].splitlines()
    meanings = {}
    for line in lines:
        standard, *others = line.split("  <=  ")
        meanings |= dict.fromkeys([standard, *others], standard)

    def meaning(text):
        parsed = parse(text.split(" | "), role=role)
        orders = "\n".join(str(line.order) for line in parsed.orders).replace("\n", " | ")
        return parsed.doubts or parsed.passed_over or orders

    assert meanings
    assert {text: meaning(text) for text in meanings} == meanings
