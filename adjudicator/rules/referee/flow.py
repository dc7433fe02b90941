"""Carries a game on from one decision to the next (section 3)."""

from adjudicator.rules import events as e
from adjudicator.rules import options
from adjudicator.rules.position import Question
from adjudicator.rules.referee import battle, outcome, seats
from adjudicator.rules.referee.engagement import drop_impossible_terms
from adjudicator.rules.referee.play import Play


def advance(play: Play) -> None:
    """Runs whatever needs no seat, then asks the next question."""
    game, asked, mark = play.game, play.game.question, len(play.events)
    question = None
    while not game.result and not question:
        if not seats.carry_out_resignation(play):
            question = _engagement_step(play) if game.engagement else _turn_step(play)
    # Another seat might have had spoils or musters here, and whether it had must not show (section 10).
    interrupted = any(isinstance(event, e.Resolved | e.TurnBegan) for event in play.events)
    if question and (interrupted or question != asked):
        if asked and (interrupted or asked.seat != question.seat):
            # Inserted before the events that followed, which the asked seat must see no sooner than the
            # others.
            play.events.insert(mark, e.Answered((asked.seat,)))
        play.emit(e.Asked((question.seat,), question.seat, question.kind))


def _turn_step(play: Play) -> Question | None:
    game = play.game
    for seat in game.seats.values():
        if not seat.out and not game.legions_of(seat.name):
            if game.taking:
                return Question(game.partners(seat.name)[0], "give")
            return Question(seat.name, "take")
    if game.seats[game.mover].out:
        _next_turn(play)
    elif game.phase == "split" or game.phase == "move":
        return Question(game.mover, game.phase)
    elif game.phase == "engage":
        if game.engagements():
            return Question(game.mover, "engage")
        play.emit(e.MustersBegan(game.mover))
    elif options.musters(game):
        return Question(game.mover, "muster")
    else:
        _next_turn(play)
    return None


def _next_turn(play: Play) -> None:
    game, order = play.game, list(play.game.seats)
    later = [seat for seat in order[order.index(game.mover) + 1 :] if not game.seats[seat].out]
    if later:
        play.emit(e.TurnBegan(game.turn, later[0]))
    elif game.turn == game.turn_limit:
        outcome.stop(play)
    else:
        play.emit(e.TurnBegan(game.turn + 1, next(seat for seat in order if not game.seats[seat].out)))


def _engagement_step(play: Play) -> Question | None:
    drop_impossible_terms(play)
    game, engagement = play.game, play.game.engaged
    if engagement.resolved:
        if engagement.spoils and (
            options.acquisitions(game) or options.summonses(game) or options.reinforcements(game)
        ):
            return Question(engagement.spoils.seat, "spoils")
        outcome.close_engagement(play)
        return None
    question = _battle_step(play) if game.battle else Question(engagement.seats["defender"], "fight")
    if question and engagement.terms and engagement.terms.by == question.seat:
        return Question(engagement.opponent(question.seat), "terms")
    return question


def _battle_step(play: Play) -> Question | None:
    fight = play.game.fight
    seat = play.game.engaged.seats[fight.acting]
    if options.carries(fight):
        return Question(seat, "carry")
    if fight.stage == "maneuver" or options.strikes(fight):
        return Question(seat, fight.stage)
    battle.pass_strikes(play)
    return None
