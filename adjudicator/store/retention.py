"""How long the database keeps what people have written."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlmodel import Session, col, delete, func, select, update

from adjudicator.store.browsers import KEEP_SIGN_IN_MAIL, LONGEST_UNUSED, Browser, SignInMail
from adjudicator.store.drafts import discard_finished_games_drafts, discard_former_players_drafts
from adjudicator.store.games import KEEP_ANSWERED, Answered, Member, Received
from adjudicator.store.mail import KEEP_INCOMING, Incoming, Outgoing
from adjudicator.store.previews import KEEP_PREVIEW, Preview

_BATCH = 200
"""How many messages are emptied in one transaction, so that the write lock is soon free again."""


def discard_what_is_old(session: Session, now: datetime) -> None:
    for table in (Incoming, Outgoing):
        old = select(table.id).where(col(table.discard_at) <= now).limit(_BATCH)
        session.exec(update(table).where(col(table.id).in_(old)).values(raw=b"", discard_at=None))
    session.exec(delete(Browser).where(col(Browser.used_at) < now - LONGEST_UNUSED))
    session.exec(delete(SignInMail).where(col(SignInMail.asked_at) < now - KEEP_SIGN_IN_MAIL))
    session.exec(delete(Preview).where(col(Preview.made_at) < now - KEEP_PREVIEW))
    session.exec(delete(Answered).where(col(Answered.at) < now - KEEP_ANSWERED))
    session.exec(delete(Received).where(col(Received.arrived_at) < now - KEEP_INCOMING))


def discard_old_press_and_offers(session: Session, now: datetime) -> None:
    """Reads every member, so it is kept apart from the judging of mail."""
    oldest = now - KEEP_INCOMING
    for member in _older(session, Member.submissions, "$.offer.made_at", oldest):
        member.submissions = replace(member.submissions, offer=None)
    for member in _older(session, Member.delivery, "$.press_sent[0].at", oldest):
        kept = tuple(press for press in member.delivery.press_sent if press.at >= oldest)
        member.delivery = replace(member.delivery, press_sent=kept)
    for member in _older(session, Member.delivery, "$.conversations[0].at", oldest):
        kept = tuple(press for press in member.delivery.conversations if press.at >= oldest)
        member.delivery = replace(member.delivery, conversations=kept)
    discard_former_players_drafts(session)
    discard_finished_games_drafts(session, oldest)


def _older(session: Session, column: object, path: str, than: datetime) -> Sequence[Member]:
    """The members in whose JSON column the time at this path is older."""
    written = func.julianday(func.json_extract(column, path))
    return session.exec(select(Member).where(written < func.julianday(str(than)))).all()
