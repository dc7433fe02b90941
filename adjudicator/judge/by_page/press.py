"""A seat's press, sorted into conversations."""

from adjudicator.store.member_values import Delivery, Message


def threads(told: Delivery, seat: str) -> dict[str, list[Message]]:
    """By the other side, as `press` names it."""
    found: dict[str, list[Message]] = {}
    for message in told.conversations:
        found.setdefault(_other_side(message, seat), []).append(message)
    return found


def unanswered(told: Delivery, seat: str) -> list[Message]:
    """The last message of each conversation, if it has come since the seat last wrote to the judge."""
    return [x[-1] for x in threads(told, seat).values() if x[-1] in (*told.press_sent, *told.press)]


def _other_side(message: Message, seat: str) -> str:
    if message.to == "all" or message.sender == seat:
        return message.to
    return "gm" if message.sender == "GM" else message.sender
