"""`adjudicator people`: whom the judge knows, and forgetting one of them."""

import click
from sqlmodel import col, select

from adjudicator.addresses import same_mailbox
from adjudicator.cli.shared import (
    ask_at_a_terminal,
    config_path,
    get_config,
    get_judge,
    open_database,
    open_to_play,
)
from adjudicator.judge.across_games import forgetting
from adjudicator.store.people import Person


@click.group()
def people() -> None:
    """List the people whom the judge knows, or forget one."""


@people.command("list")
def list_() -> None:
    """List each person's mailbox and name."""
    with open_database().reading() as session:
        everybody = session.exec(select(Person).order_by(col(Person.mailbox))).all()
    width = max((len(person.mailbox) for person in everybody), default=0)
    lines = (f"{person.mailbox:<{width}}  {person.name}".rstrip() for person in everybody)
    click.echo("\n".join(lines) or "The judge knows nobody yet.")


@people.command()
@click.argument("address")
@click.option("--name", "names", multiple=True, help="Another name of theirs, as an old archive spells it.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(address: str, names: tuple[str, ...], yes: bool) -> None:
    """Remove a person's address, name and words from the database and the archive folder."""
    config, address = get_config(), address.strip().lower()
    database, judge = open_to_play(), get_judge()
    with database.reading() as session:
        forgetting.check(judge.context(session), address, must_be_known=not names)
    if not yes:
        ask_at_a_terminal(f"This cannot be undone. Forget {address}?")
    with database.transaction() as session:
        unread = forgetting.forget(judge.context(session), address, names)
        unknown = forgetting.names_in_lost_games(judge.context(session))
    database.wipe_free_space()
    click.echo(f"{address} is forgotten. Copies in backups and in mailboxes go when those do.")
    if unknown:
        click.echo(
            "Some archives are of games that the database does not have, so the judge cannot tell who "
            f"played them. They still name {', '.join(sorted(unknown))}. If one of those is this person, "
            "run the command again with --name and that name."
        )
    if any(same_mailbox(member, address) for member in config.judge.members):
        click.echo(f"Take the address out of `members` in {config_path()} too.")
    if unread:
        raise click.ClickException("\n  ".join(["These archives were left as they are:", *unread]))
