"""Help, legends and the language reference show only orders that can be typed."""

import re
from pathlib import Path
from typing import get_args

import pytest

from adjudicator.orders.grammar.lines import VERBS
from adjudicator.orders.help import help_text, legend
from adjudicator.orders.help.topics import TOPICS
from adjudicator.orders.reading.parser import parse
from adjudicator.rules.position import QuestionKind

QUESTIONS = get_args(QuestionKind)
DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "orders.md").read_text(encoding="utf-8")
REFERENCE += (
    "\n## The GM\n" + re.search(r"\| Command \|.*?\n\n", (DOCS / "gm.md").read_text("utf-8"), re.DOTALL)[0]
)


def canonical(text, role="player"):
    parsed = parse(text.splitlines(), role=role)
    assert (parsed.doubts, parsed.passed_over) == ([], []), text
    return [str(line.order) for line in parsed.orders]


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_the_examples_in_help_can_be_copied_as_printed(topic):
    for role in topic.roles:
        printed = [line for line in help_text(topic.name, role).splitlines() if line.startswith("  ")]
        # Answers that rule each other out cannot stand in one mail.
        mails = printed if topic.name == "propose" else ["\n".join(printed)]
        assert [order for mail in mails for order in canonical(mail, role)] == list(topic.forms)


@pytest.mark.parametrize("role", VERBS)
def test_every_order_word_is_a_topic(role):
    for verb in VERBS[role]:
        assert help_text(verb, role).startswith("  "), verb
        assert "This is for" not in help_text(verb, role), verb


def test_an_unknown_topic_lists_the_role_s_topics():
    assert "split" in help_text("dragons", "player")
    assert "split" not in help_text("dragons", "gm")


def test_the_overview_keeps_to_the_role():
    assert "rewind 412" in help_text(None, "gm")
    assert "rewind" not in help_text(None, "player")


@pytest.mark.parametrize("question", QUESTIONS)
def test_legends_show_real_orders(question):
    examples = [example for example, _ in legend(question)]
    assert examples
    assert [order for example in examples for order in canonical(example)] == examples


@pytest.mark.parametrize("section", REFERENCE.split("\n## ")[1:], ids=lambda text: text.splitlines()[0])
def test_the_reference_s_examples_are_orders(section):
    role = {"The GM": "gm", "Finding a game": "lobby", "Events": "lobby"}.get(
        section.splitlines()[0], "player"
    )
    blocks = re.findall(r"```\n(.*?)```", section, re.DOTALL)
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    examples = blocks + [example for cell in first_cells for example in re.findall("`(.*?)`", cell)]
    assert examples
    for example in examples:
        assert canonical(example, role)
