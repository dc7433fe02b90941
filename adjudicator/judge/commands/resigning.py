"""A resignation: who is told of it, and its wait for a replacement."""

from adjudicator.judge.announcing import announce, how_to_replace
from adjudicator.judge.members import attendance, delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.log import Source
from adjudicator.play.ahead import OrdersAhead, StandingOrders
from adjudicator.rules import Refusal
from adjudicator.rules.actions import Resign
from adjudicator.store.game_values import Span
from adjudicator.store.games import Member

_HEADLINE = "A player has resigned"


def check_may_play(game: OpenGame, member: Member) -> None:
    if member.attendance.leaving:
        raise Refusal("9.5", "You have resigned, and your seat waits for a replacement.")
    if game.row.frozen_at:
        raise Refusal("", "The game is frozen. Send that again when it resumes, or file a `plan`.")


def resign(game: OpenGame, member: Member, source: Source) -> str:
    """Returns a note for the player's receipt."""
    seat, options = member.seat, game.row.options
    advice = how_to_replace(seat, "its player has resigned")
    if options.replacement_time:
        wait = Span(game.now, game.now + options.replacement_time)
        attendance.resign(member, wait)
        game.state = game.state.with_ahead(seat, **vars(OrdersAhead(StandingOrders(habits=()))))
        until = clock.spell(wait.end, options.timezone)
        text = f"{seat}'s player has resigned. The seat waits for a replacement until {until}."
        announce(game, "The judge", text, "")
        delivery.tell(game.gm, advice, _HEADLINE)
        return f"your seat waits for a replacement until {until}"
    attendance.resign(member)
    _take_effect(game, member, source)
    if game.position.seats[seat].out:
        return ""
    # A resignation is secret until the seat's turn comes, so a GM who plays is not told.
    if not (game.row.gm_seat or game.state.view().seats[seat].resigning):
        text = f"{seat} has resigned. Until the others learn of it, the seat can be kept in play. {advice}"
        delivery.tell(game.gm, text, _HEADLINE)
    return "the captain plays for you until it takes effect"


def end_waits(game: OpenGame, game_is_ending: bool = False) -> None:
    """Carries out the resignations for which no replacement has come."""
    for member in game.players:
        if (wait := member.attendance.leaving) and (game_is_ending or wait.end <= game.now):
            attendance.resign(member)
            if game.state.is_playing(member.seat) and not game.position.result:
                _take_effect(game, member, "order")


def _take_effect(game: OpenGame, member: Member, source: Source) -> None:
    asked = game.position.question and game.position.question.seat == member.seat
    act = game.state.act if asked else game.state.act_out_of_turn
    game.state = act(Resign(member.seat), source)
