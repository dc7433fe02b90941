"""A mail that has arrived, and whose key it holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sqlmodel import Session, col, select

from adjudicator.addresses import mailbox, same_mailbox
from adjudicator.judge.commands import confirming, holding
from adjudicator.judge.members import footers
from adjudicator.judge.members.submissions import Submission
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.mail import Reply, read_mail
from adjudicator.mail.machines import RESPONDERS_SUBJECT
from adjudicator.orders import Parsed, Role, anytime
from adjudicator.orders.grammar.writer import ANYBODY
from adjudicator.orders.reading.footers import closing_of
from adjudicator.orders.reading.misplaced import unread_signature
from adjudicator.orders.reading.parser import parse
from adjudicator.orders.reading.sender import Sender
from adjudicator.rules.markers import COLOUR_OF
from adjudicator.store.games import GameRow, Key, Member
from adjudicator.store.mail import Incoming
from adjudicator.store.member_values import Confirmation
from adjudicator.store.notes import judge_row
from adjudicator.store.people import Person, person_at

_MARKER_OR_HEX = re.compile(rf"\b(?:{'|'.join(COLOUR_OF)}|[a-f][1-6])\b", re.IGNORECASE)


class Mail:
    def __init__(self, context: Context, row: Incoming) -> None:
        self.context, self.row = context, row
        self.reply = _reading(context.session, read_mail(row.raw, row.size))
        self.any_key, self.holder = living_key(context.session, self.reply.keys)
        """The mail's best living key and that key's member, whichever address the mail came from."""
        own = self.any_key and same_mailbox(self.any_key.address, self.reply.sender)
        self.key, self.member = (self.any_key, self.holder) if own else (None, None)
        """The key and its member, but only if the mail came from the address to which the key was sent."""
        self.sender = self.key.address if self.key else self.reply.sender
        """The sender's address, spelt as the judge knows it."""

    @property
    def takes_up_offer(self) -> bool:
        """Whether it answers the notice that offered a member's mail to this very address."""
        offered_to = self.any_key and self.any_key.confirms.offered_to
        return bool(self.holder and offered_to and offered_to == self.sender)

    @property
    def is_for_void_game(self) -> bool:
        assert self.holder
        return self.context.session.get_one(GameRow, self.holder.game_id).status == "void"

    @property
    def author(self) -> Member:
        """The member, for callers who know that there is one."""
        assert self.member
        return self.member

    @cached_property
    def game(self) -> OpenGame:
        return OpenGame.of(self.context, self.author)

    @property
    def came_before_a_restore(self) -> bool:
        restored_at = judge_row(self.context.session).restored_at
        # The mailbox's clock may be behind the judge's, so the key has to be as old too.
        times = (self.row.arrived_at, *([self.key.issued_at] if self.key else []))
        return bool(restored_at and max(times) < restored_at)

    @property
    def answers_a_lost_report(self) -> bool:
        """Whether a restore lost the answered report, so that only an earlier key identifies the member."""
        row = self.game.row
        return bool(row.from_backup or row.restored_at) and not self.game.session.get(Key, self.reply.keys[0])

    def read_without_a_game(self, role: Role, lines: Sequence[str] | None = None) -> Parsed:
        """Parses a mail for the lobby or a change of address. Here a footer is known only by its shape."""
        reply, person = self.reply, person_at(self.context.session, self.sender)
        sender = Sender(
            names=(reply.sender_name, self.sender.partition("@")[0], person.name if person else ""),
            footer=frozenset(person.footer.known if person else ()),
            was_offered=bool(self.any_key and self.any_key.confirms != Confirmation()),
        )
        typed = reply.typed if lines is None else tuple(lines)
        parsed = parse(typed, role=role, writer=ANYBODY, sender=sender)
        signature = unread_signature(reply.unread, role, sender, ANYBODY.rules)
        closing = closing_of(typed, parsed, sender, ANYBODY.rules, signature)
        footer = {
            x.text for x in footers.harmless(closing, sender) if x.is_signed and x.is_footer_if_repeated
        }
        parsed = holding.with_unread_comments(parsed, ANYBODY)
        return replace(
            parsed,
            mistakes=[x for x in parsed.mistakes if x.text not in footer],
            unread=[x for x in (*parsed.unread, *signature) if x.text not in footer],
        )

    @cached_property
    def submission(self) -> Submission:
        key, now = self.key, self.context.now
        assert key
        arrived_at = min(self.row.arrived_at, now)
        return Submission(
            self.author,
            self.reply.typed,
            # The sender's clock may be wrong, but it wrote between the report and the arrival.
            written_at=min(max(self.reply.date or arrived_at, key.issued_at), arrived_at),
            arrived_at=arrived_at,
            moment=key.moment,
            terms=key.terms,
            sheet=tuple(key.sheet.splitlines()),
            confirmable=confirming.awaited(key, now),
            shown=key.confirms.shown,
            problem=self.reply.problem or "",
            by_mail=True,
            offer=key.offer,
            sender_name=self.reply.sender_name,
            unread=self.reply.unread,
            press_from=next((x.sender for x in reversed(self.author.delivery.press_sent)), ""),
        )


def living_key(session: Session, candidates: Iterable[str]) -> tuple[Key | None, Member | None]:
    """The best of some keys that is still alive, and its member. A lobby key has none."""
    for key in filter(None, (session.get(Key, token) for token in candidates)):
        member = session.get(Member, key.member_id) if key.member_id else None
        if not member or (
            member.generation == key.generation and key.address in (member.address, member.new_address)
        ):
            return key, member
    return None, None


def registered(session: Session, address: str) -> str | None:
    """The address as some game has it, if any does."""
    spellings = select(Member.address).join(Person).where(Person.mailbox == mailbox(address))
    return session.exec(spellings.order_by(col(Member.address) != address)).first()


def slips_in_play(parsed: Parsed) -> bool:
    """Whether an unread sentence names a legion or a hex, as no machine's prose does."""
    return any(_MARKER_OR_HEX.search(mistake.text) for mistake in parsed.doubts)


def _reading(session: Session, reply: Reply) -> Reply:
    """Takes seemingly automatic mail for a person's if it has that person's key and address, and orders."""
    if not (person := reply.if_person):
        return reply
    key, member = living_key(session, person.keys)
    if not (key and same_mailbox(key.address, person.sender)):
        return reply
    parsed = parse(person.typed, role="lobby" if not member else "gm" if member.role == "gm" else "player")
    if parsed.answer and not parsed.doubts:
        return person
    # A responder's prose can hold "Help", or "Away until Monday".
    if RESPONDERS_SUBJECT.match(person.subject):
        wrote = slips_in_play(parsed) or any(not isinstance(x.order, anytime.Help) for x in parsed.orders)
    else:  # a postmaster does not report that its own address has failed
        wrote = bool(parsed.orders or parsed.mistakes) or person.sender.startswith("postmaster@")
    return person if wrote else reply
