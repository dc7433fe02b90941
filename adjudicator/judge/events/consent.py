"""An organiser who plays needs another entrant's consent to whatever can change who wins."""

from dataclasses import replace

from adjudicator.addresses import mask_addresses, same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.commands.own_time import TIME_TO_CONSENT
from adjudicator.judge.events import games, letters, organising, views
from adjudicator.judge.events.open_event import OpenEvent
from adjudicator.keys import mask_keys
from adjudicator.orders import events as o
from adjudicator.store.events import Request, Table

_LAPSES = f"It lapses in {TIME_TO_CONSENT.days} days, or sooner if its tables change or a round starts."


def own_entry(event: OpenEvent, sender: str | None) -> int | None:
    """That of whoever gives an order. A seat that has moved to another address is still the GM's."""
    address = sender or event.context.config.operator
    if entrant := event.entrant_at(address):
        return None if entrant.awaits else entrant.entry
    if not (address and same_mailbox(address, event.organiser or "")):
        return None
    seats = ((x, event.game_at(x).gm_seat) for _, _, x in event.tables() if x.game)
    return next((games.seats_at(event, table)[seat].entry for table, seat in seats if seat), None)


def who_must_agree(event: OpenEvent, sender: str | None, order: o.EventOrder) -> list[int]:
    """The entries of which one has to consent. Empty if the order needs no consent."""
    if not (order.FOR_ORGANISER or isinstance(order, o.Withdraw)) or not (own := own_entry(event, sender)):
        return []
    tables = [table for _, _, table in event.tables()]
    others = [x for x in event.active if x != own]

    def players_of(table: Table) -> list[int]:
        return [x for x in table.entries if x in others] or others

    match order:
        case o.VoidTable(what=name) | o.Replay(who=name):
            return players_of(organising.table_named(event, name, void=isinstance(order, o.Replay))[2])
        case o.Forfeit() if (entry := event.find(order.what)) != own:
            theirs = [x for x in tables if x.state == "playing" and entry in x.entries]
            return players_of(theirs[-1]) if theirs else []
        case o.RoundLastDay():
            playing = [x for x in tables if x.state == "playing" and own in x.entries]
            return players_of(playing[-1]) if playing else []
        case o.Withdraw() if order.who and event.find(order.who) != own and event.row.status != "open":
            return others
        case o.EndEvent() if event.row.status != "open":
            return others
        case o.Swap():
            coming, swapped = organising.coming_round(event), {event.find(order.one), event.find(order.other)}
            elsewhere = {x for table in coming.tables if own not in table.entries for x in table.entries}
            return [] if coming.stage == "heat" and swapped <= elsewhere else others
        case o.KeepRounds() | o.Reseat():
            return others
    return []


def ask(
    event: OpenEvent,
    sender: str | None,
    order: o.EventOrder,
    asked: list[int],
    basis: str,
    about: tuple[int, ...],
) -> str:
    """Returns the organiser's answer. `about` holds the ids of the games that the order depends on."""
    whom = event.list_of(asked) if len(asked) < 6 else "the other entrants"
    said = f"You play in {event.name}, so this waits for another entrant's consent. It is asked of {whom}."
    if not any((x.orders, x.basis) == ((order,), basis) for x in event.open_requests.values()):
        own = own_entry(event, sender)
        assert own
        text = f"{event.called(own)}, who runs {event.name} and plays in it, asks to "
        text += mask_addresses(mask_keys(_wish(event, order))).rstrip(".") + "."
        if isinstance(order, o.KeepRounds | o.Reseat):
            text = " ".join([*(x.text for x in views.questions(event) if x.commands), text])
        by_organiser = bool(sender and same_mailbox(sender, event.row.organiser or ""))
        until = event.now + TIME_TO_CONSENT
        event.row.requests += (Request((order,), text, tuple(asked), basis, until, by_organiser, about),)
        agreeing = (o.ConsentToRequest(event.name, str(len(event.row.requests))),)
        how = f"That needs one other entrant's consent. To give yours, reply with the word confirm. {_LAPSES}"
        for entrant in (x for x in event.entrants if x.entry in asked):
            if entrant.address:
                letters.write_to(event, entrant.address, "Do you consent?", text, how, to_confirm=agreeing)
    return f"{said} {_LAPSES}"


def _wish(event: OpenEvent, order: o.EventOrder) -> str:
    match order:
        case o.VoidTable():
            again = " and have it played again" * order.replay
            return f"void {order.what}{again}, because {order.reason}"
        case o.Replay():
            table = organising.table_named(event, order.who, void=True)[2]
            return f"have the void game of {event.list_of(table.entries)} played again"
        case o.Forfeit():
            return f"make {event.called(event.find(order.what))} forfeit, because {order.reason}"
        case o.RoundLastDay():
            return f"make {order.day} the round's last day"
        case o.Withdraw():
            return f"withdraw {event.called(event.find(order.who))}"
        case o.Swap():
            return f"swap the seats of {event.list_of([event.find(order.one), event.find(order.other)])}"
        case o.KeepRounds():
            return "go on as seated, whatever the corrected results, with any void playoff counted as a tie"
        case o.Reseat():
            return "seat those who advance by the corrected results, and void each game that this changes"
    return "end the event as it stands"


def take(event: OpenEvent, entry: int, number: str) -> Request:
    """Closes the request to which the entry consents, and returns it as it was."""
    found = {str(n): x for n, x in event.open_requests.items()}.get(number)
    if not found:
        raise OperatorError(f"No such request waits in {event.name}. It may be settled, or have lapsed.")
    if entry not in found.asked:
        raise OperatorError("That needs the consent of one of the entrants who were asked.")
    event.row.requests = tuple(
        replace(x, orders=(), text="") if x is found else x for x in event.row.requests
    )
    return found
