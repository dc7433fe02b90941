"""Orders so grave that a key alone is not enough: they wait for a reply from the registered address."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from adjudicator.durations import spell_duration
from adjudicator.judge.commands import resigning
from adjudicator.judge.members import delivery, identity
from adjudicator.judge.open_game import OpenGame
from adjudicator.log import Source
from adjudicator.orders import Order, gm
from adjudicator.orders import anytime as o
from adjudicator.play.receipt import DONE, Outcome, Run
from adjudicator.reports.model import Receipt, Understood
from adjudicator.reports.news.correspondence import what_resigning_does
from adjudicator.rules import Refusal
from adjudicator.store.games import Key, Member

GraveOrder = o.Resign | o.NewKey | o.SetAddress

TIME_TO_CONFIRM = timedelta(days=7)


def awaited(key: Key | None, now: datetime) -> tuple[Order, ...]:
    """The orders that a reply with this key can confirm."""
    return key.confirms.orders if key and now <= key.issued_at + TIME_TO_CONFIRM else ()


def expand(orders: Iterable[Order], confirmable: Sequence[Order]) -> list[Order]:
    """Puts the confirmed orders in the place of `confirm`."""
    expanded: list[Order] = []
    once = GraveOrder | gm.EndGame | gm.Eliminate
    confirmed: list[Order] = [x for x in confirmable if isinstance(x, once)]
    for order in orders:
        if isinstance(order, o.Confirm) and confirmable:
            expanded += [each for each in confirmable if each not in expanded]
            confirmed = list(confirmable)
        elif order not in confirmed or order not in expanded:
            expanded.append(order)
    return expanded


def nothing_to_confirm() -> Refusal:
    return Refusal(
        "", "That report asked for no confirmation, or did so over a week ago. Send the order again."
    )


def ask(game: OpenGame, member: Member, order: Order) -> Outcome:
    delivery.add_to_confirm(member, order)
    text = (
        f"`{order}` takes effect only if you reply to this very mail with `confirm`, within a week. "
        "If you did not send it, somebody else has your key: send `new key`."
    )
    if isinstance(order, o.Resign):
        wait = game.row.options.replacement_time
        first = (
            f"Your seat first waits {spell_duration(wait)} for a replacement. If none comes: " if wait else ""
        )
        text = f"{first}{what_resigning_does(game.state.view(member.seat))} {text}"
    delivery.tell(member, text, identity.PLEASE_CONFIRM)
    return "held", "until you confirm it"


def ask_before_the_end(game: OpenGame, orders: Sequence[Order]) -> Run:
    """Holds a whole mail of the GM's, since it is the orders together that end the game."""
    for order in orders:
        delivery.add_to_confirm(game.gm, order)
    text = (
        "Your commands end the game, which publishes every secret. "
        "They take effect only if you reply to this very mail with `confirm`, within a week."
    )
    delivery.tell(game.gm, text, identity.PLEASE_CONFIRM)
    return Run(Receipt(understood=[Understood(str(x), "held", "until you confirm it") for x in orders]))


def check(game: OpenGame, member: Member, order: GraveOrder) -> None:
    if isinstance(order, o.Resign) and (game.position.result or not game.state.is_playing(member.seat)):
        raise Refusal("9.5", "You are no longer playing in this game.")
    if isinstance(order, o.Resign):
        resigning.check_may_play(game, member)
    if isinstance(order, o.SetAddress):
        identity.check_address(game, order.address)
        if order.address.lower() == member.address:
            raise Refusal("", "That is the registered address already.")


def carry_out(game: OpenGame, member: Member, order: GraveOrder, source: Source) -> Outcome:
    match order:
        case o.Resign():
            return "done", resigning.resign(game, member, source)
        case o.NewKey():
            identity.kill_keys(member)
            return "done", "the keys of all earlier reports are dead"
        case o.SetAddress() if source == "gm":
            identity.change_address(game, member, order.address.lower())
            return DONE
        case o.SetAddress():
            identity.invite_address(game, member, order.address.lower(), order.all_games)
            return "done", "now confirm from the new address, which has been sent a mail"
