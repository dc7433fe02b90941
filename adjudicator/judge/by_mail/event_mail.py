"""Mail about events. From proves nothing, so every change is shown first, and waits for a `confirm`."""

import hashlib
from collections.abc import Sequence

from sqlmodel import select

from adjudicator.judge.across_games import answers
from adjudicator.judge.by_mail import limits, sending
from adjudicator.judge.by_mail.incoming import Mail
from adjudicator.judge.commands import confirming
from adjudicator.judge.events import desk, requests
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.members import identity, names, people
from adjudicator.orders import Order, Parsed, anytime, lobby
from adjudicator.orders.events import EventOrder, ListEvents, NewEvent, StartEvent
from adjudicator.orders.help import help_text
from adjudicator.orders.parsed import Mistake
from adjudicator.orders.reading.event_orders import is_event_order
from adjudicator.reports.news.offer import UNPLACED, shortened
from adjudicator.reports.wording import series
from adjudicator.rules import Refusal
from adjudicator.store.games import Key
from adjudicator.store.member_values import Confirmation
from adjudicator.store.people import person_at

_MOST_ORDERS = 10
_MOST_LINES = 50
"""Of a mail that are searched for a request."""
_NOT_YET = (
    "Nothing has been done yet. To carry out what follows, reply to this mail with the word confirm. "
    "Should you not have asked for it, do nothing."
)
_CHANGED = "Things have changed since you were asked, so your `confirm` would not do what that mail showed."
_HOW_TO_OPEN = "To open an event, write a line such as `event new Spring Cup: 2 heats at tables of 4`."
_DONE_ALREADY = "That has been carried out already, on your earlier `confirm`. Nothing more was done."


def takes(mail: Mail) -> bool:
    """Answers the mail if it is about an event that its sender may see. Returns whether it was."""
    context, key, lines = mail.context, mail.key, mail.reply.lines[:_MOST_LINES]
    events = desk.visible(context, mail.sender)
    known, is_operator = [event.name for event in events], desk.is_operator(context, mail.sender)
    theirs = [x.name for x in events if x.is_run_by(mail.sender)]
    asks = any(is_event_order(line) or requests.found_in(line, known) for line in lines)
    is_reply = bool(key and key.confirms.event)
    is_about = any(
        requests.names_an_event(line, theirs) or (is_operator and requests.asks_for_new_event(line))
        for line in lines
    )
    if not (is_reply or is_about or (asks and (known or is_operator))):
        return False
    if not (key or _may_answer_without_a_key(mail)):
        return True
    parsed = mail.read_without_a_game("lobby")
    orders = [line.order for line in parsed.orders]
    if context.config.lobby and not asks and any(map(_is_for_the_lobby, orders)):
        return False
    if not (is_reply or asks) and (key or orders):  # it only mentions an event, and the lobby can read it
        return False
    # A responder writes prose, which may hold the line "Help".
    is_meant = parsed.answer or any(not isinstance(order, anytime.Help) for order in orders)
    is_meant = is_meant or any(is_event_order(x.text) for x in parsed.mistakes)
    if not key or limits.may_answer_reply(context, mail.sender, bool(is_meant)):
        _Answering(mail, known).answer(parsed)
    return True


def _may_answer_without_a_key(mail: Mail) -> bool:
    context, sender = mail.context, mail.sender
    is_known = person_at(context.session, sender) or desk.is_operator(context, sender)
    return limits.may_answer_keyless(context, sender) and bool(
        is_known or limits.may_answer(context, *limits.STRANGERS)
    )


def _is_for_the_lobby(order: Order) -> bool:
    return isinstance(order, lobby.LobbyOrder) and not isinstance(order, EventOrder | lobby.Standings)


class _Answering:
    def __init__(self, mail: Mail, known: list[str]) -> None:
        self.mail, self.context, self.known = mail, mail.context, known
        self.about = mail.key.confirms.event if mail.key else ""
        self.said: list[str] = []
        self.to_confirm: list[Order] = []
        self.effects: list[str] = []
        """What each order in `to_confirm` for an event would answer, and the tables that it is about."""
        self.was_refused = False
        self.waits_for_consent = False
        self.has_changed = False

    def answer(self, parsed: Parsed) -> None:
        mail, context = self.mail, self.context
        self._read(parsed)
        if self.to_confirm:
            self.said.insert(0, _NOT_YET)
        if self.has_changed:
            self.said.insert(0, _CHANGED)
        self.said += limits.last_answer_notice(context, mail.sender, keyed=bool(mail.key))
        asked = Confirmation(tuple(self.to_confirm), event=self.about or desk.ANY_EVENT, shown=self._digest())
        token = sending.issue_key(context, mail.sender, asked).token
        subject = f"[Titan] {identity.PLEASE_CONFIRM if self.to_confirm else 'Events'}"
        sending.send_notice(context, mail.sender, subject, self.said, token, mail.reply.message_id)

    def _read(self, parsed: Parsed) -> None:
        key = self.mail.key
        awaited = confirming.awaited(key, self.context.now)
        events, sender = desk.visible(self.context, self.mail.sender), self.mail.sender
        others = {word for event in events for word in event.words_of_others(sender)}
        requested = {x: requests.found_in(x.text, self.known, self.about, others) for x in parsed.doubts}
        typed = [*(line.order for line in parsed.orders), *filter(None, requested.values())]
        is_done = bool(key and key.confirms.done)
        if parsed.answer and (awaited or is_done):
            typed[:0] = [anytime.Confirm()] * parsed.answer.yes
        if is_done and (anytime.Confirm() in typed or parsed.answer):
            self.said.append(_DONE_ALREADY)
            if not (typed := [x for x in typed if x != anytime.Confirm()]):
                return
        elif key and parsed.answer and not parsed.answer.yes:
            key.confirms = Confirmation(event=self.about)
        faults = [x.cause for x in parsed.mistakes if is_event_order(x.text)]
        self._list_unread([x for x, order in requested.items() if not order][:_MOST_ORDERS], events)
        if faults or not 1 <= len(typed) <= _MOST_ORDERS:
            self.said += [" ".join(["Nothing was done.", *faults[:_MOST_ORDERS]])]
            self.said += [] if parsed.answer else [help_text("event", "lobby")]
            return
        confirmed = awaited if anytime.Confirm() in typed and not parsed.doubts else ()
        if key and confirmed and not self._would_do_as_shown(key.confirms):
            confirmed, self.has_changed = (), True
        orders = sorted(confirming.expand(typed, awaited), key=lambda x: not isinstance(x, anytime.SetName))
        for order in (x for x in orders if x in confirmed):
            self._run(order, confirmed=True)
        if key and confirmed:
            self._mark_done(key)
        self._preview([x for x in orders if x not in confirmed])

    def _list_unread(self, unread: Sequence[Mistake], events: Sequence[OpenEvent]) -> None:
        sender, texts = self.mail.sender, [x.text for x in unread]
        is_operator = desk.is_operator(self.context, sender)
        if unread and (self.mail.key or is_operator or any(x.is_run_by(sender) for x in events)):
            self.said.append(f"{UNPLACED}: {shortened(texts)}")
        elif unread:  # the words may be a stranger's, for a third party, so they are not repeated
            numbers = list(dict.fromkeys(x.number for x in unread))
            self.said.append(f"{UNPLACED}: some words in line{'s' * bool(numbers[1:])} {series(numbers)}.")
        if is_operator and any(requests.asks_for_new_event(x) for x in texts if not is_event_order(x)):
            self.said.append(_HOW_TO_OPEN)

    def _preview(self, orders: Sequence[Order]) -> None:
        """Tries them one after another, so that an event can be opened, entered and started at once."""
        with self.context.session.begin_nested() as trial:
            for order in orders:
                self._run(order, confirmed=False)
            trial.rollback()

    def _digest(self) -> str:
        """The answers themselves may hold addresses, which a key must not keep."""
        return hashlib.sha256(repr(self.effects).encode()).hexdigest() if self.effects else ""

    def _would_do_as_shown(self, asked: Confirmation) -> bool:
        if not asked.shown:  # a partner's invitation shows no answer
            return True
        again = _Answering(self.mail, self.known)
        again._preview(asked.orders)
        return again._digest() == asked.shown

    def _mark_done(self, key: Key) -> None:
        """An order that was mailed twice has two requests, and one `confirm` answers both."""
        asked = key.confirms
        for each in self.context.session.exec(select(Key).where(Key.address == key.address)).all():
            if each.confirms == asked:
                each.confirms = Confirmation(event=self.about, done=True)

    def _run(self, order: Order, confirmed: bool) -> None:
        if not confirmed and self.effects and isinstance(order, desk.LookUp | lobby.Standings):
            # After a change that is only tried, it could show the throw of a die, or the die's seed.
            self.to_confirm.append(order)
            self.said.append(f"Your `{order}` is answered once you have confirmed.")
            return
        match order:
            case EventOrder():
                self._event_order(order, confirmed)
            case anytime.SetName():
                self._set_name(order, confirmed)
            case lobby.Standings():
                self.said.append(answers.standings(self.context, order.event or self.about))
            case lobby.Ratings():
                self.said.append(answers.rating_list(self.context, self.mail.sender))
            case anytime.Help():
                self.said.append(help_text(order.topic or "event", "lobby"))
            case anytime.Confirm():
                self.said.append(confirming.nothing_to_confirm().text)
            case _:
                self.said.append("An order that is not about an event needs a mail of its own.")

    def _event_order(self, order: EventOrder, confirmed: bool) -> None:
        if self.was_refused and not isinstance(order, desk.LookUp):
            self.said.append(f"Your `event {order.VERB}` was left out, since an order before it was refused.")
            return
        if self.waits_for_consent and isinstance(order, StartEvent):
            self.said.append("Your `event start` was left out, since an order before it waits for consent.")
            return
        if not (order.event or isinstance(order, ListEvents | NewEvent)) and self.about in self.known:
            order = order.about(self.about)
        if not confirmed and (meant := desk.meant_event(self.context, self.mail.sender, order)):
            self.said.append(f"There is no event of that name. The nearest is {meant}.")
            order = order.about(meant)
        answer = desk.attempt(self.context, self.mail.sender, order, trial=not confirmed)
        if not answer.order:
            self.said.append(f"Your `event {order.VERB}` was refused. {answer.text}")
            self.was_refused |= not isinstance(order, desk.LookUp)
            return
        self.about = answer.order.event or self.about
        self.waits_for_consent |= answer.is_held
        if confirmed or isinstance(order, desk.LookUp):
            self.said.append(answer.text)
        else:
            self.to_confirm.append(answer.order)
            self.effects.append(answer.text + answer.basis)
            self.said += [
                f"Your order is `{str(answer.order).splitlines()[0]}`. Its answer would be:",
                answer.text,
            ]

    def _set_name(self, order: anytime.SetName, confirmed: bool) -> None:
        session = self.context.session
        try:
            name = order.name and names.checked(order.name, self.context.config.name)
        except Refusal as refusal:
            self.said.append(refusal.text)
            return
        person = people.at(session, self.mail.sender)
        people.rename(session, person, name)
        if confirmed:
            self.said.append(
                f"You are {person.name} in all your games." if name else "You go by no name now."
            )
        else:
            self.to_confirm.append(order)
            self.said.append(f"Your order is `{order}`.")
