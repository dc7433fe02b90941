"""Replies that once lost an order, or ran a quoted one, through `adjudicator mail read`."""

import json

import pytest
from click.testing import CliRunner

from adjudicator.cli.mail_read import read
from tests.conformance.samples import MISREAD

MOVE = "move Rd01 to 42"


def run(name, *options):
    path = MISREAD.parent / f"{name}.eml"
    if not path.exists():
        pytest.skip(f"no sample {path}")
    return CliRunner().invoke(read, [str(path), "--json", *options])


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("roundcube/one-tap", 1, "mulligan"),
        ("roundcube/html-editor-last-order-lost", 6, "enter Troll at E5"),
        ("roundcube/html-editor-glued-no-orders", 1, "split Rd01 into Rd02: Angel Centaur Ogre Ogre"),
        ("misread/quote-date-first-1", 1, MOVE),
        ("misread/quote-odd-heading-1", 1, MOVE),
        ("misread/quote-odd-heading-3", 1, MOVE),
        ("misread/charset-1", 1, MOVE),
    ],
)
def test_what_was_typed_is_read_and_no_more(name, count, last):
    orders = json.loads(run(name).stdout)["orders"]
    assert (len(orders), orders[-1]) == (count, last)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("plain-editor-copied-sheet", '"move Rd02 to 101 muster best": This begins with ">"'),
        ("html-editor-above-the-line", '"roll": This stands inside the quoted report'),
    ],
)
def test_an_order_that_is_not_read_is_named_with_the_cause(name, cause):
    result = run(f"roundcube/{name}")
    assert (result.exit_code, cause in result.output) == (1, True)


def test_a_signature_in_the_lobby_is_no_slip():
    assert json.loads(run("misread/lobby-name-1", "--role", "lobby").stdout)["orders"] == ["join amber"]
