"""Skipping the alternatives that cannot begin with the next word loses no reading."""

import random

import pytest

from adjudicator.orders.grammar.notation import Grammar, Scan
from adjudicator.orders.grammar.play import GRAMMAR
from adjudicator.orders.grammar.terminals import Terminal, Typed

LINES = (
    "please move Rd01 to Hills 37 from the left and muster a Troll",
    "split Eagle into Rd 02 with 2 Ogres + Centaur, keeping the rest",
    "if roll > 3: teleport Rd01 to 400 showing Angel; otherwise stay",
    "Ogres at A1 and B2 strike the Lion at C3 with 6 dice at 4, carry to D4",
    "Red concedes / no split / done / summon Angel from Rd03 to A1 -> B2",
)


@pytest.mark.parametrize("text", LINES)
def test_it_finds_what_the_whole_scan_does(text):
    chance, words, readings = random.Random(0), text.split(), 0
    for dropped in (0, *[0.3] * 20):
        line = Typed.of(" ".join(x for x in words if chance.random() >= dropped), "Red")
        quick, whole = GRAMMAR.quick_scan(line), Scan(line)
        for at in range(len(line.words)):
            found = GRAMMAR.match("order", whole, at)
            assert GRAMMAR.match("order", quick, at) == found
            readings += len(found)
        assert len(quick.known) < len(whole.known)
    assert readings


def test_it_reads_no_word_until_asked_so_that_an_overlong_line_is_refused_quickly():
    read = []
    grammar = Grammar("order = WORD | done", {"WORD": Terminal(lambda line, at: read.append(at) or [])}, {})
    scan = grammar.quick_scan(Typed.of("done " * 500))
    assert not read
    assert grammar.match("order", scan, 0) and read == [0]
