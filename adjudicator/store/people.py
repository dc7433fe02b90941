"""People: one record for each mailbox, whatever games it plays in."""

from sqlmodel import Field, Session, SQLModel, select

from adjudicator.addresses import mailbox
from adjudicator.store.values import Footer, Span, json_field


class Person(SQLModel, table=True):
    id: int = Field(default=None, primary_key=True)
    mailbox: str = Field(unique=True)  # the canonical spelling; mail goes to each member's own address
    generation: int = 0  # only browsers of this generation are signed in
    name: str = ""
    zone: str = ""  # empty until they set one; meanwhile each game's time zone is used
    away: tuple[Span, ...] = json_field(tuple[Span, ...], ())  # declared for all games, so for later ones too
    footer: Footer = json_field(Footer, Footer())
    standby: str = ""  # on the standby list, the address to which seats are offered
    # Both are kept so that they can be forgotten with the person.
    former_mailboxes: tuple[str, ...] = json_field(tuple[str, ...], ())
    former_names: tuple[str, ...] = json_field(tuple[str, ...], ())


def person_at(session: Session, address: str) -> Person | None:
    return session.exec(select(Person).where(Person.mailbox == mailbox(address))).first()
