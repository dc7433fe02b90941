"""`adjudicator standby`: the list of people to whom a silent player's seat is offered."""

import click

from adjudicator.archive.tables import as_text
from adjudicator.cli.shared import get_judge, open_database
from adjudicator.errors import OperatorError
from adjudicator.judge.by_mail import sending
from adjudicator.judge.lobby import forming, new_game
from adjudicator.judge.members import people
from adjudicator.judge.open_game import PlainMail
from adjudicator.judge.standbys import roster
from adjudicator.store.member_values import Confirmation
from adjudicator.store.people import person_at


@click.group()
def standby() -> None:
    """Keep the list of those who are offered a silent player's seat."""


@standby.command("list")
def list_() -> None:
    """Show the standbys, and the seats that are on offer."""
    with open_database().reading() as session:
        rows = [(person.standby, person.name) for person in roster.everybody(session)]
        games = roster.games_with_offers(get_judge().context(session))
        seats = [f"On offer: {x.seat} in {game.row.name}." for game in games for x in roster.offered(game)]
    click.echo("\n".join([as_text((), rows, left=range(2)) if rows else "Nobody is a standby.", *seats]))


@standby.command()
@click.argument("who", nargs=-1, required=True)
def add(who: tuple[str, ...]) -> None:
    """Put people on the list, by address or by a member's name. They are told by mail."""
    with open_database(create=True).transaction() as session:
        context, lines = get_judge().context(session), []
        for address, name in [new_game.person(context, each) for each in who]:
            if not forming.is_member(context, address):
                raise OperatorError(f"{address} is not among the config's members. Nobody was added.")
            person = people.at(session, address)
            if person.standby:
                lines.append(f"{address} is a standby already.")
                continue
            if name and not person.name:
                people.rename(session, person, name)
            text = f"By the operator's wish, {roster.JOINED}. To leave it, reply with `standby off`."
            welcome = PlainMail(address, "The standby list", text, confirms=Confirmation(standby=True))
            for mail in (welcome, *roster.join(context, person, address)):
                sending.send_plain(context, mail)
            lines.append(f"Added {address}.")
    click.echo("\n".join(lines))


@standby.command()
@click.argument("who", nargs=-1, required=True)
def remove(who: tuple[str, ...]) -> None:
    """Take people off the list. They keep any seat that they have taken."""
    with open_database().transaction() as session:
        addresses = dict.fromkeys(new_game.person(get_judge().context(session), each)[0] for each in who)
        for address in addresses:
            if not ((person := person_at(session, address)) and person.standby):
                raise OperatorError(f"{address} is not a standby. Nobody was removed.")
            roster.leave(person)
    click.echo(f"Removed {', '.join(addresses)}.")
