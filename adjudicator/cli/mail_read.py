"""`adjudicator mail read`: how the judge reads a saved message."""

import json
from typing import BinaryIO, get_args

import click

from adjudicator.mail import Reply, limits, mask_keys, read_mail
from adjudicator.orders import Parsed, Role
from adjudicator.orders.grammar.writer import ANYBODY
from adjudicator.orders.reading.misplaced import misplaced_orders
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.reading.sender import Sender


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the kind and the orders as JSON.")
@click.option(
    "--role", type=click.Choice(get_args(Role)), default="player", show_default=True, help="Who wrote it."
)
def read(file: BinaryIO, as_json: bool, role: Role) -> None:
    """Show how the judge reads the message saved in FILE (- for standard input).

    Needs no game and no config. Exits with status 1, giving the cause, if an order in it is faulty.
    """
    reply = read_mail(file.read(limits.MAX_MESSAGE_BYTES + 1))
    if reply.problem:
        raise click.ClickException(reply.problem)
    parsed = parse(reply.typed, role=role, sender=Sender(names=(reply.sender_name,)))
    read_already = [line.order for line in parsed.orders]
    # Only the position could tell whether a word in a signature is a legal order.
    quoted = [line for line in reply.unread if line.where != "signature"]
    lost = [
        f'"{mistake.text}": {mistake.message}'
        for mistake in misplaced_orders(quoted, role, ANYBODY)
        if any(order not in read_already for order in mistake.meant)
    ]
    if parsed.mistakes or lost:
        raise click.ClickException(mask_keys("\n".join([*map(str, parsed.mistakes), *lost])))
    if as_json:
        click.echo(json.dumps({"kind": reply.kind, "orders": [str(line.order) for line in parsed.orders]}))
    else:
        click.echo(mask_keys("\n".join(_describe(reply, parsed))))


def _describe(reply: Reply, parsed: Parsed) -> list[str]:
    if reply.kind == "automatic":
        return ["Automatic mail, which the judge never answers."]
    if reply.senders_fault:
        return [f"A notice that the judge's own account may not send: {reply.senders_fault}."]
    if reply.kind == "bounce":
        addresses = ", ".join(reply.failed_addresses) or "an address that it does not name"
        return [f"A bounce: delivery failed to {addresses}." if reply.failed else "A notice, not a failure."]
    lines = [f"From {reply.sender}, {'with' if reply.keys else 'without'} a key."]
    lines.append("Orders:" if parsed.orders else "No orders. Quoted text does not count.")
    lines += [f"  {text}" for line in parsed.orders for text in str(line.order).splitlines()]
    if parsed.passed_over:
        lines += ["Passed over:", *(f"  {text}" for text in parsed.passed_over)]
    if parsed.answer:
        lines.append(f"An answer: {'yes' if parsed.answer.yes else 'no'}.")
    if parsed.unread:
        lines.append("Unread, so that the judge would offer its reading:")
        lines += [f"  {x.text}" for x in parsed.unread]
    if signature := [line.text for line in reply.unread if line.where == "signature"]:
        lines += ["A signature:", *(f"  {text}" for text in signature)]
    return lines
