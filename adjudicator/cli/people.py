"""`adjudicator people`: the club's members: importing, listing and forgetting them."""

from pathlib import Path

import click
from sqlmodel import col, select

from adjudicator.addresses import same_mailbox
from adjudicator.archive.tables import as_csv, as_text
from adjudicator.cli.shared import (
    ask_at_a_terminal,
    config_path,
    get_config,
    get_judge,
    open_database,
    open_to_play,
)
from adjudicator.judge.across_games import forgetting
from adjudicator.judge.members import importing, lookup, spreadsheet
from adjudicator.store.people import Person


@click.group()
def people() -> None:
    """Import or list the club's members, or forget one."""


@people.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def import_(file: Path) -> None:
    """Add the members in a CSV file with a name and a mail address for each. Nobody is sent any mail."""
    with open_database(create=True).transaction() as session:
        context = get_judge().context(session)
        lines = importing.take_in(session, spreadsheet.read(context, file))
    click.echo("\n".join(lines))


@people.command("list")
@click.option("--csv", "csv", is_flag=True, help="For a spreadsheet.")
def list_(csv: bool) -> None:
    """List each person's mailbox, name and id."""
    with open_database().reading() as session:
        everybody = session.exec(select(Person).order_by(col(Person.mailbox))).all()
    rows = [(person.mailbox, person.name, person.code) for person in everybody]
    if csv:
        click.echo(as_csv(("Email", "Name", "Id"), rows), nl=False)
    else:
        click.echo(as_text((), rows, left=range(3)) if rows else "The judge knows nobody yet.")


@people.command()
@click.argument("address")
@click.option("--name", "names", multiple=True, help="Another name of theirs, as an old archive spells it.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(address: str, names: tuple[str, ...], yes: bool) -> None:
    """Remove a person's address, name and words from the database and the archive folder."""
    config, address = get_config(), address.strip().lower()
    database, judge = open_to_play(), get_judge()
    with database.reading() as session:
        addresses = [address, *lookup.other_mailboxes(session, address)]
        for each in addresses:
            forgetting.check(judge.context(session), each, must_be_known=not names)
    whom = ", also at ".join(addresses) + "," * (len(addresses) > 1)
    if not yes:
        ask_at_a_terminal(f"This cannot be undone. Forget {whom.rstrip(',')}?")
    with database.transaction() as session:
        if addresses != [address, *lookup.other_mailboxes(session, address)]:
            raise click.ClickException("That person's addresses have just changed, so nothing was done.")
        unread = {
            x: None for each in addresses for x in forgetting.forget(judge.context(session), each, names)
        }
        unknown = forgetting.names_in_lost_games(judge.context(session))
    database.wipe_free_space()
    click.echo(f"{whom} is forgotten. Copies in backups and in mailboxes go when those do.")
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
