"""Whatever a report prints as a name or an order is accepted back."""

import re

import pytest

from adjudicator.orders.fitting import fit
from adjudicator.orders.fitting.scene import Scene
from adjudicator.orders.from_action import order_for
from adjudicator.orders.grammar.lines import VERBS
from adjudicator.orders.reading.parser import parse
from adjudicator.rules import CHARACTERS, LANDS, pending
from adjudicator.rules import actions as a
from adjudicator.rules.markers import PICTURES
from adjudicator.rules.ruleset import STANDARD
from tests.reports.scenes import long_game
from tests.support.club import shared_reporter

NAMES = {
    r"\b[A-Z][a-z]\d\d \([A-Z][a-z]+\)": ("move {} to 42", "show {}"),
    rf"\b(?:{'|'.join(STANDARD.terrains)}) \d+\b": ("move Rd01 to {}", "engage {}", "map {}"),
    rf"\b(?:{'|'.join(CHARACTERS)}) (?:on )?[A-F]\d\b": ("strike {0} at {0}", "move {} to A1", "carry {}"),
    rf"\b[2-7] (?:{'|'.join(x.plural for x in CHARACTERS.values())})\b": ("split Rd01: {}",),
}
STEPS = [12, pytest.param(1, marks=pytest.mark.long)]


@pytest.mark.parametrize("step", STEPS)
def test_names_and_orders_in_reports_can_be_typed(step):
    text = " ".join(shared_reporter(None).report(x).text for x in long_game().reports[::step])
    lines = {
        form.format(x) for shape, forms in NAMES.items() for x in re.findall(shape, text) for form in forms
    }
    quoted = {x for x in re.findall(r"`(\w+ [^`.\n]+)`", text) if x.split()[0] in VERBS["player"]}
    assert all(re.search(shape, text) for shape in NAMES)
    for line in sorted(lines | quoted):
        parsed = parse([line])
        assert (len(parsed.orders), parsed.mistakes) == (1, []), line


def as_a_player_writes(action, view):
    battle = view.battle
    match action:
        case a.Move(side=None):
            legion = view.legions[action.legion]
            yield f"{legion.marker} ({PICTURES[legion.marker]}): {LANDS[legion.land]} -> {LANDS[action.land]}"
            yield f"{PICTURES[legion.marker]} goes from {legion.land} to {action.land}"
        case a.Enter():
            yield f"{action.character} to {action.hex}"
        case a.Step():
            yield f"{battle.on(action.origin).name} {action.origin}-{action.hex}"
        case a.Strike():
            blow = f"needing {action.number} with {action.dice} dice" if action.dice else ""
            striker, target = (f"{battle.on(hex).name} {hex}" for hex in (action.hex, action.target))
            yield f"{striker} hits {target} {blow}"
        case a.Muster(character=str(name), shown=None):
            yield f"{PICTURES[action.legion]} recruits a {name}"


@pytest.mark.parametrize("step", STEPS)
def test_legal_actions_in_players_words_mean_themselves(step):
    kinds = set()
    for view in (x.view for x in long_game().reports[:: (step + 2) // 3] if x.view.question):
        for action in list(pending(view).actions)[::step]:
            for text in as_a_player_writes(action, view):
                (line,) = parse([text]).orders
                assert fit(line.order, Scene(view, action.seat, view.question.kind)) == (
                    order_for(action),
                ), text
                kinds.add(type(action))
    assert kinds >= {a.Move, a.Step, a.Strike, *[a.Enter] * (step == 1)}
