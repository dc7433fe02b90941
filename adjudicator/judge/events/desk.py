"""The one way in for an event's orders, from a mail, the command line or a page."""

import hashlib
from dataclasses import dataclass, replace
from difflib import get_close_matches

from adjudicator.addresses import same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.events import (
    consent,
    creating,
    entries,
    ladders,
    letters,
    organising,
    running,
    views,
    wording,
)
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.judge.lobby import forming
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.orders import events as o
from adjudicator.orders.reading.parser import parse
from adjudicator.rules import Refusal
from adjudicator.store.events import Table, all_events, name_key
from adjudicator.store.people import person_at

LookUp = o.ListEvents | o.ShowEvent
ANY_EVENT = "*"
"""Marks the key of a mail that is about no one event."""


@dataclass(frozen=True)
class Answer:
    text: str
    order: o.EventOrder | None = None
    """As it was understood, with its event's full name. None if it was refused."""
    basis: str = ""
    """A digest of the tables and games that the order is about. A preview lapses if it changes."""
    is_held: bool = False
    """The order waits for an entrant's consent."""


def visible(context: Context, address: str | None) -> list[OpenEvent]:
    """The events that this address may see and ask to enter. None stands for the command line."""
    events = [OpenEvent(context, row) for row in all_events(context.session)]
    is_known = address and (context.config.lobby or person_at(context.session, address))
    if address and is_known and forming.is_member(context, address):
        return events
    invited = [x for x in events if any(each.awaits == address for each in x.entrants)]
    return [x for x in events if x.is_run_by(address) or x.entrant_at(address) or x in invited]


def views_for(context: Context, address: str | None) -> list[views.EventView]:
    return [views.view(event, event.is_run_by(address)) for event in visible(context, address)]


def is_operator(context: Context, address: str | None) -> bool:
    return address is None or same_mailbox(address, context.config.operator or "")


def give(context: Context, sender: str | None, text: str, preview: bool = False) -> Answer:
    """Carries out one order, given as text. `sender` is an address that has been proved."""
    parsed = parse(text.splitlines(), role="lobby")
    if parsed.mistakes:
        return Answer(parsed.mistakes[0].message)
    match [line.order for line in parsed.orders]:
        case [o.EventOrder() as order] if not parsed.unread:
            return carry_out(context, sender, order, preview)
    return Answer("That is not one order for an event, such as `event show Spring Cup`.")


def carry_out(context: Context, sender: str | None, order: o.EventOrder, preview: bool = False) -> Answer:
    """None as the sender is the command line. A preview or a refusal changes nothing, and sends no mail."""
    with context.session.begin_nested() as whole:
        answer = attempt(context, sender, order, trial=preview)
        if preview:
            whole.rollback()
    return answer


def carry_out_as_shown(context: Context, sender: str | None, order: o.EventOrder, shown: Answer) -> Answer:
    """Refuses the order if its preview would no longer be the same."""
    if carry_out(context, sender, order, preview=True) != shown:
        return Answer(
            "Things have changed since you were asked, so nothing was done. Give the command again."
        )
    return carry_out(context, sender, order)


def attempt(context: Context, sender: str | None, order: o.EventOrder, trial: bool) -> Answer:
    """A trial writes no file, and its caller has to roll the database back."""
    try:
        with context.session.begin_nested():
            return _answer(context, sender, order, trial)
    except (OperatorError, Refusal) as refusal:
        return Answer(str(refusal))


def _answer(context: Context, sender: str | None, order: o.EventOrder, trial: bool) -> Answer:
    if isinstance(order, o.ListEvents):
        listed = (wording.headline(x) for x in views_for(context, sender))
        return Answer("\n\n".join(listed) or "There are no events.", order)
    if isinstance(order, o.NewEvent):
        if not is_operator(context, sender):
            raise OperatorError("Only the operator can open an event.")
        return Answer(creating.create(context, order.event, creating.read_settings(order.settings)), order)
    event = _named(context, sender, order)
    about_others = (isinstance(order, o.EnterEvent) and order.people) or (
        isinstance(order, o.Withdraw) and order.who
    )
    if (order.FOR_ORGANISER or about_others) and not event.is_run_by(sender):
        raise OperatorError(f"Only the organiser of {event.name} can do that.")
    running.read_results(event)
    order = order.about(event.name)
    if isinstance(order, o.Challenge):  # the ladder may move before it is confirmed
        order = replace(order, who=event.called(event.find(order.who, by_address=False)))
    if not isinstance(order, LookUp):
        event.row.due_at = context.now
    basis = _basis(event, sender, order)
    if asked := consent.who_must_agree(event, sender, order):
        text, effect = _tried(event, sender, order)
        games = tuple(x.game for x in _tables_about(event, sender, order) if x.game)
        waits = consent.ask(event, sender, order, asked, effect, games)
        return Answer(f"{waits} With consent:\n{text}", order, basis, is_held=True)
    return Answer(_in_event(event, sender, order, trial), order, basis)


def _tried(event: OpenEvent, sender: str | None, order: o.EventOrder) -> tuple[str, str]:
    """What the order would answer, and a digest of that and its tables. Play may go on meanwhile."""
    with event.session.begin_nested() as trial:
        copy = OpenEvent(event.context, event.row)
        basis = _basis(copy, sender, order, with_play=False)
        text = _in_event(copy, sender, order, trial=True)
        trial.rollback()
    return text, hashlib.sha256((text + basis).encode()).hexdigest()


def _consent(event: OpenEvent, entry: int, number: str, trial: bool) -> str:
    request = consent.take(event, entry, number)
    (order,), by = request.orders, event.row.organiser if request.by_organiser else None
    assert isinstance(order, o.EventOrder)
    if _tried(event, by, order)[1] != request.basis:
        raise OperatorError("Things have changed since that was asked, so the request has lapsed.")
    answer = _in_event(event, by, order, trial)  # it may hold addresses, so only the organiser gets it
    said = f"{request.text} {event.called(entry)} consents, so that is carried out."
    if address := by or event.context.config.operator:
        letters.write_to(event, address, "Consent is given", said, answer)
    return said


def _tables_about(event: OpenEvent, sender: str | None, order: o.EventOrder) -> list[Table]:
    tables = [table for _, _, table in event.tables()]
    match order:
        case o.Forfeit(what=who) | o.Withdraw(who=who):
            entry = event.find(who) if who else _own_entry(event, sender)
            tables = [x for x in tables if entry in x.entries]
        case o.VoidTable():
            tables = [organising.table_named(event, order.what, void=False)[2]]
        case o.Replay():
            tables = [organising.table_named(event, order.who, void=True)[2]]
        case _ if isinstance(order, o.WriteToAll) or not order.FOR_ORGANISER:
            tables = []
    return tables


def _basis(event: OpenEvent, sender: str | None, order: o.EventOrder, with_play: bool = True) -> str:
    """The answer's words are not enough, since a new game or event can take the name of an old one."""
    tables = _tables_about(event, sender, order)
    facts = [(x.entries, x.state, x.results, x.game, x.game and event.game_at(x).rulings) for x in tables]
    stops_play = with_play and isinstance(order, o.Forfeit | o.VoidTable)
    played = [_public_progress(event, x) for x in tables if stops_play and x.state == "playing"]
    return hashlib.sha256(repr((event.plan, event.row.options, facts, played)).encode()).hexdigest()


def _public_progress(event: OpenEvent, table: Table) -> tuple[int, list[str]]:
    """The log number, and the announced resignations. A lapse for a hidden step would give it away."""
    game = OpenGame(event.context, event.game_at(table))
    view = game.state.view()
    return view.log, [x.seat for x in game.players if view.seats[x.seat].resigning or x.attendance.leaving]


def meant_event(context: Context, sender: str | None, order: o.EventOrder) -> str:
    """The event whose name the order seems to have mistyped, if any."""
    known = {name_key(x.name): x.name for x in visible(context, sender)}
    typed = name_key(order.event), name_key(order.event.lower().removeprefix("the "))
    if isinstance(order, o.NewEvent) or any(x.startswith(tuple(known)) for x in typed):
        return ""
    return next((known[x] for x in get_close_matches(typed[1], known, cutoff=0.8)), "")


def _named(context: Context, sender: str | None, order: o.EventOrder) -> OpenEvent:
    events = visible(context, sender)
    if order.event:
        typed = order.event, o.without_reason(order.event)
        wanted = [name_key(x) for name in typed for x in (name, name.lower().removeprefix("the "))]
        fitting = [x for key in wanted for x in events if name_key(x.name) == key][:1]
    else:
        fitting = [x for x in events if not x.is_over] or events
        if isinstance(order, o.Challenge):
            fitting = [x for x in fitting if x.plan.format == "ladder"]
        if isinstance(order, o.Withdraw | o.Challenge):
            fitting = [x for x in fitting if x.entrant_at(sender)] or fitting
    if len(fitting) == 1:
        return fitting[0]
    known = f"The events here: {', '.join(x.name for x in events) or 'none'}."
    if any(name_key(order.event).startswith(name_key(x.name)) for x in events):
        known += " Put a colon between an event's name and whatever follows it."
    elif meant := meant_event(context, sender, order):
        known = f"Did you mean {meant}?"
    raise OperatorError(f"{'There is no such event' if order.event else 'Name the event'}. {known}")


def _own_entry(event: OpenEvent, sender: str | None) -> int:
    if not (own := event.entrant_at(sender)):
        raise OperatorError(f"You are not entered in {event.name}.")
    return own.entry


def _in_event(event: OpenEvent, sender: str | None, order: o.EventOrder, trial: bool) -> str:
    match order:
        case o.ShowEvent():
            return "\n\n".join(wording.whole(views.view(event, event.is_run_by(sender))))
        case o.EnterEvent() if order.people or not sender:
            return entries.enter_others(event, order.people)
        case o.EnterEvent() if sender:
            return entries.enter_self(event, sender, order.partner)
        case o.Withdraw():
            return entries.withdraw(
                event, event.find(order.who) if order.who else _own_entry(event, sender), sender
            )
        case o.ConsentToRequest():
            return _consent(event, _own_entry(event, sender), order.number, trial)
        case o.Challenge():
            return ladders.challenge(
                event, _own_entry(event, sender), event.find(order.who, by_address=False)
            )
    return _for_organiser(event, sender, order, trial)


def _for_organiser(event: OpenEvent, sender: str | None, order: o.EventOrder, trial: bool) -> str:
    match order:
        case o.StartEvent():
            return organising.start(event)
        case o.HoldEvent():
            return organising.hold(event)
        case o.Swap():
            return organising.swap(event, event.find(order.one), event.find(order.other))
        case o.RoundLastDay():
            return organising.set_last_day(event, order.day, sender)
        case o.Forfeit():
            return organising.forfeit(event, event.find(order.what), order.reason, sender)
        case o.VoidTable():
            return organising.void(event, order, sender, trial)
        case o.Replay():
            return organising.replay(event, order.who)
        case o.KeepRounds():
            return organising.keep(event)
        case o.Reseat():
            return organising.reseat(event, sender, trial)
        case o.EndEvent():
            return organising.end(event)
        case o.WriteToAll():
            return organising.write(event, order.text)
    raise OperatorError("That is not an order for an event.")
