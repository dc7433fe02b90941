"""Signed-in browsers, and the mails that sign them in. These tables hold only hashes of the secrets."""

from datetime import datetime, timedelta

from sqlmodel import Field

from adjudicator.store.base import TableRow

LONGEST_UNUSED = timedelta(days=180)
"""After this a browser is signed out."""
KEEP_SIGN_IN_MAIL = timedelta(days=7)
"""For so long, a link that no longer signs in can still ask for a fresh mail."""


class Browser(TableRow, table=True):
    digest: str = Field(primary_key=True)  # of the token in its cookie
    person_id: int = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    generation: int  # it is signed in while this is its person's
    label: str  # such as "Safari on iPhone"
    signed_in_at: datetime
    used_at: datetime


class SignInMail(TableRow, table=True):
    __tablename__ = "sign_in_mail"

    link: str = Field(primary_key=True)  # the hash of the token in its link
    link_used: bool = False
    asker: str = Field(index=True)  # the hash of the token in the cookie of the browser that asked
    code: str  # the hash of that token and the code together, since a code alone is short enough to search
    tries_left: int
    person_id: int = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    generation: int
    game: str  # the game that the link leads on to, or "" for the front page
    asked_at: datetime
