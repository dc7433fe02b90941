"""The GM's commands that change a game. Each is announced as a numbered ruling."""

from adjudicator.addresses import same_mailbox
from adjudicator.errors import OperatorError
from adjudicator.judge.announcing import announce, new_ruling
from adjudicator.judge.commands import appeals, corrections, resigning, timing
from adjudicator.judge.commands.corrections import OnPosition
from adjudicator.judge.commands.rewinding import rewind
from adjudicator.judge.lobby import applications
from adjudicator.judge.members import identity, lookup, names
from adjudicator.judge.open_game import OpenGame, PlainMail
from adjudicator.keys import mask_keys
from adjudicator.orders import gm
from adjudicator.rules import Refusal

Ruled = OnPosition | timing.Timing | gm.Approve | gm.Rewind | gm.RewindTurn | gm.Replace | gm.Uphold | gm.Deny


def rule(game: OpenGame, order: Ruled, author: str) -> str:
    """Carries out a command, and returns the text of its ruling."""
    if isinstance(order, gm.Rewind | gm.RewindTurn):
        return rewind(game, order, author)
    if isinstance(order, gm.EndGame) and not (order.seats or game.position.result):
        resigning.end_waits(game, game_is_ending=True)
        if game.position.result:
            announce(game, author, text := "The game is ended, by the resignation that waited.", order.reason)
            return text
    if isinstance(order, OnPosition):
        action, text = corrections.action_and_ruling(order, game.row.variant)
        # After a correction the steps before it cannot be undone, so everybody is shown them.
        private = corrections.private_part(game.position, order)
        ruling = new_ruling(game, game.state.log.head_log, author, text, order.reason, *private)
        game.state = game.state.act(action, "gm", ruling=ruling)
        return text
    if isinstance(order, gm.Uphold | gm.Deny):
        text = appeals.close(game, order.appeal, isinstance(order, gm.Uphold))
    elif isinstance(order, gm.Approve):
        application = applications.close(game, order.application, not order.declined)
        if order.declined:
            return f"Application {order.application} is declined."
        replacing = gm.Replace(application.seat, application.address, application.name, reason=order.reason)
        text = _replace(game, replacing)
    else:
        text = _replace(game, order) if isinstance(order, gm.Replace) else timing.carry_out(game, order)
    announce(game, author, text, order.reason)
    return text


def _address(game: OpenGame, player: str) -> str:
    try:
        return player.lower() if "@" in player else lookup.address_of(game.session, player)
    except OperatorError as error:
        raise Refusal("", str(error)) from None


def _replace(game: OpenGame, order: gm.Replace) -> str:
    member = game.player(order.seat)
    address = None if order.player == gm.CAPTAIN else _address(game, order.player)
    if game.position.result or game.position.seats[member.seat].out:
        raise Refusal("9.1", f"{member.seat} is no longer playing. Rewind first.")
    if address:
        identity.check_address(game, address)
    if (held := game.seat_of(address)) or address == member.address:
        raise Refusal("", f"That player already holds {held or member.seat}.")
    if member.address:
        reason = mask_keys(order.reason) or "the seat was vacant"
        text = f"{member.seat} is in other hands now, and your keys are dead. The GM's reason: {reason}"
        game.plain_mail += (PlainMail(member.address, "You have been replaced", text),)
    name = order.name and names.checked(order.name, game.context.config.name)
    identity.hand_over(game, member, address, name)
    newcomer = "a new player"
    if address and same_mailbox(address, game.gm.address or ""):
        newcomer = "the GM, who may have seen anything that is hidden"
    return f"{member.seat} is now played by {newcomer if address else 'the captain'}."
