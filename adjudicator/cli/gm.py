"""`adjudicator gm`: the GM's commands, as in a mail."""

from dataclasses import replace

import click

from adjudicator.cli.shared import get_judge, open_to_play
from adjudicator.judge.commands import shown
from adjudicator.judge.commands.gm import check_lengths
from adjudicator.judge.members.names import with_colours_named
from adjudicator.orders import Order, anytime, gm
from adjudicator.orders.grammar.tidy import clean
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.reading.sender import WITHOUT_PARAGRAPHS
from adjudicator.play.receipt import is_preview
from adjudicator.reports.model import Receipt
from adjudicator.reports.telling import sentence
from adjudicator.rules import Refusal
from adjudicator.rules.ruleset import RuleSet


@click.command("gm")
@click.argument("game")
@click.argument("command", nargs=-1, required=True)
@click.option("--reason", default="", help="Why, in up to 2,000 characters. It is announced.")
@click.option("--preview", is_flag=True, help="Check and show, and change nothing.")
@click.option("--yes", is_flag=True, help="Confirm `end game` without being asked.")
def gm_command(game: str, command: tuple[str, ...], reason: str, preview: bool, yes: bool) -> None:
    """Give a GM's command, such as: gm amber rewind 412 --reason "Red's mail was lost".

    Several commands that must run together go on separate lines of one argument. `gm GAME help` lists them.
    """
    judge, database = get_judge(), open_to_play()
    with database.transaction() as session:
        rules, players = judge.rules_of(session, game), judge.names_in(session, game)
    orders = _read(" ".join(command), clean(reason), rules, players)
    try:
        check_lengths(orders)
    except Refusal as refusal:
        raise click.ClickException(refusal.text) from None
    if preview:
        orders.insert(0, anytime.Preview())
    seen = ""
    if not (yes or is_preview(orders)) and any(isinstance(order, gm.EndGame) for order in orders):
        with database.reading() as session:
            seen = shown.of_game(judge.context(session), game)
        click.confirm(
            "Ending the game publishes every secret (--yes skips this question). End it?", abort=True
        )
    with database.transaction() as session:
        shown.check_unchanged(judge.context(session), game, seen)
        receipt = judge.command(session, game, orders)
    judge.await_captain(database, game)
    with database.transaction() as session:
        position = [judge.show(session, game)] if anytime.Status() in orders else []
        waiting = judge.waiting_for_gm(session, game)
    for text in [*position, *_outcome(receipt, rules), *(f"Waiting for the GM: {each}" for each in waiting)]:
        click.echo(text)
    for refused in receipt.refused:
        rule = f" (rule {refused.rule})" if refused.rule else ""
        raise click.ClickException(f"`{refused.line}` was refused. {refused.text}{rule}")


def _read(text: str, reason: str, rules: RuleSet, players: dict[str, str]) -> list[Order]:
    first, _, rest = text.partition(" ")
    lines = (f"{first}\n{rest}" if first.lower() == "preview" else text).splitlines()
    parsed = parse(lines, role="gm", writer=Writer(rules=rules), sender=WITHOUT_PARAGRAPHS)
    parsed = with_colours_named(parsed, players)
    if parsed.mistakes:
        raise click.ClickException(f"{parsed.mistakes[0].text!r}: {parsed.mistakes[0].message}")
    if parsed.unread or parsed.answer or not parsed.orders:
        unknown = parsed.unread[0].text if parsed.unread else text
        raise click.ClickException(
            f"{unknown!r} is not a GM's command. `adjudicator gm GAME help` lists them."
        )
    orders = [line.order for line in parsed.orders]
    return [replace(x, reason=x.reason or reason) if isinstance(x, gm.Command) else x for x in orders]


def _outcome(receipt: Receipt, rules: RuleSet) -> list[str]:
    lines = [
        f"{line.order}: {line.fate}" + (f". {line.note}" if line.note else "")
        for line in receipt.understood
        if line.fate != "refused"
    ]
    for answer in receipt.answers:
        lines += [answer.text] if answer.text else []
        lines += [
            f"{item.log:>5}  {told}" for item in answer.story or () if (told := sentence(item, None, rules))
        ]
    return lines
