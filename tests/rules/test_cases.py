"""Runs the rule cases in cases/, whose README gives the format."""

from dataclasses import replace
from pathlib import Path

import pytest

from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.play.ahead import OrdersAhead
from adjudicator.play.game_log import GameLog
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.receipt import run_orders
from adjudicator.play.running import play_on
from adjudicator.play.state import State
from adjudicator.rules import events as e
from adjudicator.rules.dice import LoadedDice
from tests.rules.case_text import comparable, facts, read_cases, setting_up
from tests.rules.soundness import assert_sound
from tests.support.games import NOON

FOLDER = Path(__file__).with_name("cases")
CASES = {
    f"{path.stem}: {case.title}": case for path in sorted(FOLDER.glob("*.txt")) for case in read_cases(path)
}


def start(case):
    events, (seat, kind) = setting_up(case)
    # The last of these is a point, which shows every seat all that came before.
    log = GameLog().add(NOON, "judge", events=(*events, e.Asked((seat,), seat, kind), e.DiceFixed(())))
    assert_sound(log.game)
    return play_on(State(log, LoadedDice(1), NOON, dict.fromkeys(case.seats, OrdersAhead())))


def send(state, mail):
    """The state after a mail, and its refusals."""
    parsed = parse(mail.orders, writer=Writer.of(mail.seat, state.view(mail.seat)))
    assert not (parsed.doubts or parsed.passed_over)
    interpreter = Interpreter(replace(state, dice=LoadedDice(mail.face)), mail.seat)
    run = run_orders(interpreter, [line.order for line in parsed.orders])
    return play_on(interpreter.driver.state), run.receipt.refused


@pytest.mark.parametrize("title", CASES)
def test_case(title):
    case = CASES[title]
    assert case.mails and case.mails[-1].results, "A case ends with a result."
    state = start(case)
    for mail in case.mails:
        before = len(state.log.new_entries)
        state, refused = send(state, mail)
        refusals = [f"refused by rule {x.rule}" for x in refused]
        assert refusals == [x for x in mail.results if x.startswith("refused")], (mail.orders, refused)
        happened = [event for entry in state.log.new_entries[before:] for event in entry.events]
        true = [comparable(fact) for fact in (*facts(state.game, happened), *refusals)]
        for result in map(comparable, mail.results):
            alike = [fact for fact in true if fact.split()[0] == result.split()[0]]
            assert result in true, f"After {mail.orders}, it is not true that {result}. What is: {alike}"
