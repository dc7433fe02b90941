"""Votes for a draw. They are secret, and the captain has none."""

from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.play.standing_orders import votes_for_draw
from adjudicator.rules.actions import Stop
from adjudicator.store.games import Member

_PROPOSED = "A draw has been proposed. It takes `draw yes` from every player; votes are secret."


def vote(game: OpenGame, member: Member, agree: bool) -> str:
    first = not any(votes_for_draw(game.state, x.seat) for x in game.people)
    game.state = game.state.with_ahead(member.seat, draw_vote=game.position.turn if agree else None)
    if not agree:
        return ""
    for other in game.people:
        if first and other is not member:
            delivery.tell(other, _PROPOSED)
    return f"your vote holds until the end of turn {game.position.turn + 1}"


def count(game: OpenGame) -> None:
    """Ends the game if all have voted for a draw.

    This runs only after a mail's orders are final, so that neither a preview nor a refusal shows the other
    votes. A player who has resigned in secret cannot vote, but is still waited for.
    """
    voters = game.people_in_sight
    if not game.position.result and voters and all(votes_for_draw(game.state, x.seat) for x in voters):
        game.state = game.state.act(Stop(draw=True), "judge")
