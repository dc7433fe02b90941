"""A seat's press as conversations: what each side has said, and what the seat has yet to send."""

from adjudicator.judge.by_page import press
from adjudicator.judge.by_page.drafts import press_to
from adjudicator.judge.members import names
from adjudicator.judge.time import clock
from adjudicator.store.member_values import Message
from adjudicator.web import responses
from adjudicator.web.desk import Desk


def readers(desk: Desk) -> list[str]:
    """Those whom the seat may write to, as `press` names them."""
    view = desk.view
    partners = () if view.result else view.partners(desk.seat)
    others = [x for x in view.seats if x not in (desk.seat, *partners)]
    return [*others, *(() if partners else ("all",)), "gm"]


def words(desk: Desk, name: str) -> responses.Words:
    text, revision = "".join(desk.drafts[name].lines), desk.drafts.revision(name)
    return responses.Words(
        name=name, revision=revision, text=text, is_from_backup=desk.drafts.is_from_backup(name)
    )


def conversations(desk: Desk) -> list[responses.Conversation]:
    people, told, writable = names.shown(desk.game), desk.told, readers(desk)
    threads: dict[str, list[Message]] = {reader: [] for reader in writable}
    threads |= press.threads(told, desk.seat)
    unanswered = press.unanswered(told, desk.seat)

    def said(message: Message) -> responses.PressMessage:
        is_own, person = message.sender == desk.seat, people.get(message.sender)
        who = "You sent" if is_own else message.sender + (f" ({person})" if person else "")
        title = f"{who}, {clock.spell(message.at, desk.member.zone)}"
        return responses.PressMessage(title=title, text=message.text, sender=message.sender, is_own=is_own)

    return [
        responses.Conversation(
            label={"all": "Everybody", "gm": "GM"}.get(reader, reader),
            messages=list(map(said, thread)),
            is_unanswered=bool(thread) and thread[-1] in unanswered,
            unsent=words(desk, press_to(reader)) if reader in writable else None,
        )
        for reader, thread in threads.items()
    ]
