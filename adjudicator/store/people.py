"""People: one record for each mailbox, whatever games it plays in."""

import secrets

from sqlmodel import Field, Session, select

from adjudicator.addresses import mailbox
from adjudicator.store.base import TableRow
from adjudicator.store.game_values import Span
from adjudicator.store.json_columns import json_field
from adjudicator.store.member_values import Footer


def new_code() -> str:
    """Random, so that it tells nothing. The letter keeps a spreadsheet from taking it for a number."""
    return f"m-{secrets.token_hex(4)}"


class Person(TableRow, table=True):
    id: int = Field(default=None, primary_key=True)
    mailbox: str = Field(unique=True)  # the canonical spelling; mail goes to each member's own address
    # The "Id" in exports. After a change of address, the old and the new record have the same.
    code: str = Field(default_factory=new_code)
    generation: int = 0  # only browsers of this generation are signed in
    name: str = ""
    zone: str = ""  # empty until they set one; meanwhile each game's time zone is used
    away: tuple[Span, ...] = json_field(tuple[Span, ...], ())  # declared for all games, so for later ones too
    footer: Footer = json_field(Footer, Footer())
    standby: str = ""  # on the standby list, the address to which seats are offered
    # Both are kept so that they can be forgotten with the person.
    former_mailboxes: tuple[str, ...] = json_field(tuple[str, ...], ())
    former_names: tuple[str, ...] = json_field(tuple[str, ...], ())


class ForgottenMailbox(TableRow, table=True):
    """Kept so that an old list of members does not bring a forgotten person back."""

    __tablename__ = "forgotten_mailbox"

    fingerprint: str = Field(primary_key=True)


def person_at(session: Session, address: str) -> Person | None:
    return session.exec(select(Person).where(Person.mailbox == mailbox(address))).first()
