"""Orders from a page for an event, the lobby or the standby list. Signing in has proved the address."""

import re
from dataclasses import replace

from sqlmodel import col, select

from adjudicator.addresses import mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge import closing
from adjudicator.judge.by_mail import sending
from adjudicator.judge.by_page import club
from adjudicator.judge.events import desk
from adjudicator.judge.lobby import forming
from adjudicator.judge.lobby.visit import Visit
from adjudicator.judge.open_game import Context, OpenGame
from adjudicator.judge.standbys import roster, seats
from adjudicator.orders import Order, anytime, events, lobby
from adjudicator.orders.reading.parser import parse
from adjudicator.reports.filters import QUOTED
from adjudicator.rules import Refusal
from adjudicator.store.events import Entrant, all_events
from adjudicator.store.games import Member, game_named
from adjudicator.store.people import Person
from adjudicator.store.previews import OUT_OF_DATE, Command, Effect, Outcome, refused

_ForTheLobby = lobby.Create | lobby.Join | lobby.Leave | lobby.Watch | lobby.Fill | lobby.Cancel


def address_of(context: Context, person: Person) -> str:
    """The spelling of the person's mailbox that the club uses."""
    session = context.session
    known = [context.config.operator, *(row.organiser for row in all_events(session))]
    for table in (Member, Entrant):
        own = select(table.address).where(table.person_id == person.id)
        known += session.exec(own.order_by(col(table.id).desc()))
    known += [person.standby, *context.config.members]
    return next((x for x in known if x and mailbox(x) == person.mailbox), person.mailbox)


def give(context: Context, person: Person, command: Command, trial: bool) -> Outcome:
    """The caller has to roll a trial back."""
    address, written = address_of(context, person), []
    notes: tuple[str, ...] = ()
    basis = ""
    if command.matter and not club.is_at_stage(context, address, command.matter):
        return OUT_OF_DATE
    try:
        with context.session.begin_nested():
            order = _read(command)
            written = [str(order)]
            if isinstance(order, events.EventOrder):
                notes = _who_is_meant(context, address, order)
                answer = desk.attempt(context, address, order, trial)
                if not answer.order:
                    raise Refusal("", answer.text)
                order, said, basis = answer.order, answer.text, answer.basis
            elif not forming.is_member(context, address):
                raise Refusal("", "That is for the club's members. Ask its operator.")
            elif command.scope == "standby":
                said = _as_standby(context, person, address, order, trial)
            else:
                basis = Visit(context, address).basis([order])
                said = _in_lobby(context, address, order, trial)
    except (Refusal, OperatorError) as refusal:
        return refused(str(refusal), *written)
    if isinstance(order, events.WriteToAll):  # only a mail needs the marks, so that no reply runs a line
        said = re.sub(f"(?m)^{re.escape(QUOTED.rstrip())} ?", "", said)
    changes = not isinstance(order, desk.LookUp)
    effect = Effect(notes=notes, answers=(said,), changes=changes, basis=said + basis)
    return Outcome((str(order).removesuffix("\nend"),), (effect,))


def _who_is_meant(context: Context, address: str, order: events.EventOrder) -> tuple[str, ...]:
    """The pages' buttons give entries by number, since two people can have one name."""
    match order:
        case events.Swap():
            meant = [order.one, order.other]
        case events.Forfeit(what=who) | events.Withdraw(who=who) | events.Challenge(who=who):
            meant = [who]
        case _:
            return ()
    return tuple(
        f"No. {entry} is {event.called(entry, event.is_run_by(address))}."
        for event in desk.visible(context, address)
        if event.name == order.event
        for entry in event.active
        if str(entry) in meant
    )


def _read(command: Command) -> Order:
    """The grammar is given a stand-in for a reason or a letter, since it would cut either at a `#`."""
    text = command.text + " because x" * bool(command.reason) + ": x" * bool(command.letter)
    parsed = parse(text.splitlines(), role="lobby")
    if parsed.doubts:
        raise Refusal("", parsed.doubts[0].message)
    match [line.order for line in parsed.orders]:
        case [events.WriteToAll() as letter] if command.letter:
            return replace(letter, text=command.letter)
        case [events.Forfeit() | events.VoidTable() as ruling] if command.reason:
            return replace(ruling, reason=command.reason)
        case [order] if not (command.reason or command.letter or parsed.passed_over):
            return order
    raise Refusal("", "Give one order at a time. Only a forfeit and a void take a reason.")


def _in_lobby(context: Context, address: str, order: Order, trial: bool) -> str:
    if not (context.config.lobby and isinstance(order, _ForTheLobby)):
        raise Refusal("", "That is not an order that this page takes.")
    visit = Visit(context, address)
    said = visit.commit(order, confirmed=True)
    for game in () if trial else visit.changed:
        closing.play_on_and_close(game)
    return said


def _as_standby(context: Context, person: Person, address: str, order: Order, trial: bool) -> str:
    match order:
        case anytime.Standby(on=True):
            for offer in roster.join(context, person, address):
                sending.send_plain(context, offer)
            return f"Y{roster.JOINED[1:]}."
        case anytime.Standby():
            roster.leave(person)
            return f"Y{roster.LEFT[1:]}."
        case lobby.Join(name=name, seat=str(seat)):
            if not ((row := game_named(context.session, name)) and row.status == "running"):
                raise Refusal("", "That game is not in play.")
            seats.check_may_take(game := OpenGame(context, row), seat, person)
            if not trial:
                with closing.changing(game):
                    seats.take(game, seat, person)
            return f"You play {seat} in {name}. If you lose, that does not count against you."
    raise Refusal("", "That is not an order for the standby list.")
