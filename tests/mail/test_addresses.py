import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from adjudicator.addresses import mask_addresses, valid_address
from adjudicator.config import JudgeConfig
from adjudicator.orders import anytime, gm
from adjudicator.orders.reading.parser import parse

GOOD = [
    "ann84-2@example.org",
    "ann@xn--bcher-kva.example",
    "a1-b2@example.org",
    "ann--marsh@rd01-5.example",
    "o'hara+titan&co@mail.example.co.uk",
    "ann@a.b.c.d.e.f.g.h.i.example",
]
BAD = [
    "ann..marsh@example.org",
    "zoë@example.org",
    "ann@-example.org",
    "ann@ex_ample.org",
    "ann@ example.org",
]


@pytest.mark.parametrize("address", GOOD)
def test_what_a_header_takes_can_be_configured_and_typed(address):
    assert valid_address(address)
    assert JudgeConfig(address=address).address == address
    assert parse([f"set address <{address}>."]).orders[0].order == anytime.SetAddress(address)
    assert parse([f"replace Red with {address}"], role="gm").orders[0].order == gm.Replace("Red", address)


@pytest.mark.parametrize("address", BAD)
def test_a_bad_address_is_refused_everywhere_and_never_passes_as_prose(address):
    assert not valid_address(address)
    with pytest.raises(ValidationError):
        JudgeConfig(address=address)
    for line, role in ((f"set address {address}", "player"), (f"replace Red with {address} please", "gm")):
        (mistake,) = parse([line], role=role).mistakes
        assert "is not a mail address" in mistake.message


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text("a.@ <,", max_size=14))
def test_masking_hides_all_that_the_plain_pattern_finds(text):
    assert mask_addresses(text) == re.sub(r"[^\s@<,]+@[^\s@<,]*[^\s@<,.]", "[address]", text)


def test_masking_gets_through_one_enormous_word():
    word = "a" * 1_000_000
    assert mask_addresses(f"{word} {word}@... ann@example.org.") == f"{word} {word}@... [address]."
