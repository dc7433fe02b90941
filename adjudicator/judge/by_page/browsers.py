"""Which person a browser is signed in as, and which games that opens."""

import hashlib
import secrets

from sqlmodel import col, select

from adjudicator.judge.open_game import Context
from adjudicator.store.browsers import LONGEST_UNUSED, Browser
from adjudicator.store.games import GameRow, Member
from adjudicator.store.notes import Change, judge_row
from adjudicator.store.people import Person

MOST_BROWSERS = 20
ROLES = ("player", "gm", "observer")
"""A person who has several roles in one game gets the board of the first."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def sign_in(context: Context, person: Person, label: str) -> str:
    """Returns the token for the browser's cookie."""
    for longest_unused in of_person(context, person)[MOST_BROWSERS - 1 :]:
        context.session.delete(longest_unused)
    token = secrets.token_urlsafe(32)
    context.session.add(
        Browser(
            digest=digest(token),
            person_id=person.id,
            generation=person.generation,
            label=label,
            signed_in_at=context.now,
            used_at=context.now,
        )
    )
    return token


def sign_out(context: Context, browser: Browser) -> None:
    context.session.delete(browser)
    context.session.add(Change())  # so that a rollback, which would sign the browser in again, is noticed


def with_token(context: Context, token: str) -> Browser | None:
    """The browser whose cookie holds this token, if it is signed in."""
    browser = context.session.get(Browser, digest(token))
    return browser if browser and _is_signed_in(context, browser) else None


def of_person(context: Context, person: Person) -> list[Browser]:
    """The browsers that are signed in, the last used first."""
    own = select(Browser).where(Browser.person_id == person.id).order_by(col(Browser.used_at).desc())
    return [browser for browser in context.session.exec(own).all() if _is_signed_in(context, browser)]


def _is_signed_in(context: Context, browser: Browser) -> bool:
    return (
        browser.generation == context.session.get_one(Person, browser.person_id).generation
        and context.now - browser.used_at <= LONGEST_UNUSED
        and not judge_row(context.session).rolled_back
    )


def member_in(context: Context, browser: Browser, game: str) -> Member | None:
    """The member whose board the browser may open in a game."""
    own = Member.person_id == browser.person_id, GameRow.name == game
    begun = col(GameRow.status).in_(["running", "ended"])
    members = context.session.exec(select(Member).join(GameRow).where(*own, begun)).all()
    return min((x for x in members if x.settings.board), key=lambda x: ROLES.index(x.role), default=None)


def board_address(board_url: str, game: str) -> str:
    return f"{board_url}play/{game}/"
