"""The sign-in mail: its link, its code, and how many anybody can have sent."""

import secrets
from datetime import timedelta

from sqlmodel import col, select

from adjudicator.addresses import mailbox, same_mailbox
from adjudicator.durations import spell_duration
from adjudicator.judge.by_mail import limits, sending
from adjudicator.judge.by_mail.incoming import registered
from adjudicator.judge.by_page.browsers import digest
from adjudicator.judge.members import people
from adjudicator.judge.open_game import Context
from adjudicator.keys import new_token
from adjudicator.store.browsers import KEEP_SIGN_IN_MAIL, SignInMail
from adjudicator.store.events import all_events
from adjudicator.store.notes import judge_row, was_forgotten
from adjudicator.store.people import Person, person_at

LIFE = timedelta(minutes=30)
"""Of a link and of a code."""
DIGITS, TRIES = 8, 5
PER_HOUR, PER_DAY = 3, 6
"""Mails to one person. Those asked for by an earlier mail's link are counted apart."""
_ALL_TOGETHER = ("", "sign-in", 20, 50)
"""Mails to all people in an hour and a day, to spare the sending budget."""


def ask(context: Context, address: str, asker: str, game: str) -> None:
    """Anybody may ask, and is not told whether a mail was sent. `asker` is the asking browser's token.

    A stranger who uses up the limits locks nobody out: a person with no recent sign-in mail always gets
    a mail, and the link in a recent mail can `ask_again`.
    """
    if not (person := person_at(context.session, address) or _named_by_the_club(context, address)):
        return
    is_first = not _recent(context, SignInMail.person_id == person.id)
    has_room = limits.has_room(context, *_ALL_TOGETHER) and limits.may_answer(
        context, person.mailbox, "sign-in", PER_HOUR, PER_DAY
    )
    if is_first or (has_room and limits.may_answer(context, *_ALL_TOGETHER)):
        _send(context, person, asker, game)


def _named_by_the_club(context: Context, address: str) -> Person | None:
    """The operator, an event's organiser or a listed member, who may have been in no game yet."""
    session, config = context.session, context.config
    named = (config.operator, *(row.organiser for row in all_events(session)), *config.members)
    is_named = any(same_mailbox(x, address) for x in named if x)
    return people.at(session, address) if is_named and not was_forgotten(session, mailbox(address)) else None


def ask_again(context: Context, earlier: SignInMail, asker: str) -> bool:
    """Returns whether a mail was sent."""
    person = reader_of(context, earlier)
    if has_room := limits.may_answer(context, person.mailbox, "sign-in again", PER_HOUR, PER_DAY):
        _send(context, person, asker, earlier.game)
    return has_room


def with_link(context: Context, token: str) -> SignInMail | None:
    return next(iter(_recent(context, SignInMail.link == digest(token))), None)


def link_works(context: Context, mail: SignInMail) -> bool:
    return _is_fresh(context, mail) and not mail.link_used


def try_code(context: Context, asker: str, code: str) -> Person | None:
    """The browser may have asked more than once, so a try counts against each of its codes."""
    mails = _recent(context, SignInMail.asker == digest(asker))
    for mail in (x for x in mails if x.tries_left and _is_fresh(context, x)):
        mail.tries_left -= 1
        if mail.code == digest(asker + code):
            mail.tries_left = 0
            return reader_of(context, mail)
    return None


def reader_of(context: Context, mail: SignInMail) -> Person:
    return context.session.get_one(Person, mail.person_id)


def _is_fresh(context: Context, mail: SignInMail) -> bool:
    return abs(context.now - mail.asked_at) <= LIFE and not judge_row(context.session).rolled_back


def _recent(context: Context, condition: bool) -> list[SignInMail]:
    """Whatever signs out all of a person's browsers also cancels the sign-in mails."""
    alive = SignInMail.generation == Person.generation, SignInMail.asked_at > context.now - KEEP_SIGN_IN_MAIL
    mails = select(SignInMail).join(Person).where(condition, *alive)
    return list(context.session.exec(mails.order_by(col(SignInMail.asked_at).desc())))


def _send(context: Context, person: Person, asker: str, game: str) -> None:
    token, code = new_token(), f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    context.session.add(
        SignInMail(
            link=digest(token),
            asker=digest(asker),
            code=digest(asker + code),
            tries_left=TRIES,
            person_id=person.id,
            generation=person.generation,
            game=game,
            asked_at=context.now,
        )
    )
    spaced = f"{code[:4]} {code[4:]}"
    paragraphs = [
        f"Type this code in the browser where you asked to sign in: {spaced}",
        "Or open this link in any browser:",
        f"{context.board_url}sign-in/{token}",
        f"Each works once, within {spell_duration(LIFE)}. After that the link can get you a fresh mail.",
        "Both are for you alone: they open all your games. If you did not ask, you need do nothing.",
    ]
    address = registered(context.session, person.mailbox) or person.mailbox
    sending.send_notice(context, address, f"[Titan] Your sign-in code is {spaced}", paragraphs)
