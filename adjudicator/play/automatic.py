"""Chooses the steps that need no player: held orders, forced steps, standing orders and the captain's."""

from typing import NamedTuple

from adjudicator import captain
from adjudicator.log import Source
from adjudicator.orders.ahead import ALL
from adjudicator.orders.play import BEST, NONE
from adjudicator.play import offers
from adjudicator.play.ahead import Held, HeldMuster
from adjudicator.play.delegating import is_delegated, waits_for_captain
from adjudicator.play.state import State, value_ratio
from adjudicator.rules import Position, forced, options
from adjudicator.rules import actions as a
from adjudicator.rules.characters import MAX_HEIGHT
from adjudicator.rules.decisions import forced_strike
from adjudicator.rules.mustering import Recruits, best_recruit


class Step(NamedTuple):
    action: a.SeatAction
    source: Source


def next_step(state: State) -> Step | None:
    """What happens next, unless that takes a person or the captain's slow thinking."""
    question = state.game.question
    if not question:
        return None
    if step := _step_without_captain(state, question.seat):
        return step
    # Both levels of the captain strike alike, and quickly. A player's orders may go on past those strikes.
    striking = question.kind in ("strike", "strike_back", "carry") and not state.game.engaged.terms
    return captains_step(state, question.seat) if striking and waits_for_captain(state) else None


def _step_without_captain(state: State, seat: str) -> Step | None:
    if not state.is_playing(seat):
        return forced_step(state)
    ahead, moment = state.ahead[seat], state.moment(seat)
    if moment in (ahead.must_ask, ahead.late):
        return None
    if action := _held(state.game, ahead.held, moment):
        return Step(action, "held")
    if not _might_summon(state.game) and (step := forced_step(state)):
        return step
    if ahead.by_hand != moment and not spoiled_musters(state, seat) and (action := _standing(state, seat)):
        return Step(action, "standing")
    return None


def forced_step(state: State) -> Step | None:
    action = forced(state.game)
    return Step(action, "forced") if action else None


def captains_step(state: State, seat: str, level: str = "quick") -> Step:
    """`level` is the config's. An easy captain does its best when it plays for a person."""
    witness, standing_in = state.log.witness(seat), state.is_playing(seat)
    secret, knowledge = state.secrets.get(seat, 0), witness.ledger.knowledge(witness.view)
    quick, easy = level == "quick", level == "easy" and not standing_in
    action = captain.choose(witness.view, secret, knowledge, standing_in, quick=quick, easy=easy)
    by_standing_order = standing_in and not state.is_late(seat)
    return Step(action, "standing" if by_standing_order else "captain")


def owed_strike(state: State, seat: str) -> Step | None:
    """A strike that has to be made before the strikes can end, if it needs no choice of the player's."""
    if strike := forced_strike(state.game):
        return Step(strike, "forced")
    if "strike" in state.ahead[seat].standing.habits and options.owed_strikes(state.game.fight):
        choice = captain.choose_strike(state.view(seat), owed_only=True)
        assert choice
        return Step(choice, "standing")
    return None


def offer_step(state: State, seat: str) -> Step | None:
    """What was ordered ahead for a summons or reinforcement that keeps a maneuver from ending."""
    if action := offers.early_action(state.game, seat, state.ahead[seat].held.answers):
        return Step(action, "held")
    action = offers.standing_action(state.game, seat, state.ahead[seat], ending=True)
    return Step(action, "standing") if action else None


def spoiled_musters(state: State, seat: str) -> list[str]:
    """The legions that a seat is asked about again, since they can no longer muster as it ordered."""
    game, held = state.game, state.ahead[seat].held
    if not game.question or (game.question.seat, game.question.kind) != (seat, "muster"):
        return []
    choices = options.musters(game)
    return [
        x for x, wish in held.musters.items() if x in choices and not as_muster(game, x, wish, choices[x])
    ]


def as_muster(p: Position, marker: str, wish: HeldMuster, recruits: Recruits) -> a.Muster | None:
    """The action for a muster order, or None if the legion cannot muster that recruit."""
    if wish.character == NONE:
        return a.Muster(p.mover, marker, None)
    name = best_recruit(p.rules, recruits, p.contents[marker]) if wish.character == BEST else wish.character
    ways = [way for way in recruits.get(name, ()) if not way or wish.using in (None, way[0])]
    return a.Muster(p.mover, marker, name, ways[0]) if ways else None


def _might_summon(p: Position) -> bool:
    """Whether a summons looks possible to others. Skipping the maneuver would tell them that it is not."""
    battle = p.battle
    return bool(battle and battle.stage == "maneuver" and options.summons_due(battle) and options.donors(p))


def _held(p: Position, held: Held, moment: str) -> a.SeatAction | None:
    assert p.question
    seat = p.question.seat
    if p.question.kind in ("maneuver", "spoils") and (early := offers.early_action(p, seat, held.answers)):
        return early
    match p.question.kind:
        case "engage":
            waiting = p.engagements()
            return next((a.Engage(seat, land) for land in held.engagements if land in waiting), None)
        case "maneuver" if held.maneuver_done == moment:
            unanswered = options.summonses(p) or options.reinforcements(p)
            entering = any(options.reach(p.fight, x) for x in p.fight.outside(p.fight.active))
            return None if unanswered or entering else a.EndManeuver(seat)
        case "muster":
            choices = options.musters(p)
            ordered = [as_muster(p, x, wish, choices[x]) for x, wish in held.musters.items() if x in choices]
            passed = [
                a.Muster(seat, x, None) for x in choices if held.no_more_musters and x not in held.musters
            ]
            return next(filter(None, (*ordered, *passed)), None)
    return None


def _standing(state: State, seat: str) -> a.SeatAction | None:
    game, habits = state.game, state.ahead[seat].standing.habits
    assert game.question
    if game.question.kind in ("maneuver", "spoils"):
        ending = state.ahead[seat].held.maneuver_done == state.moment(seat)
        if action := offers.standing_action(game, seat, state.ahead[seat], ending):
            return action
    match game.question.kind:
        case "split" if "roll" in habits:
            full = any(legion.height >= MAX_HEIGHT for legion in game.legions_of(seat))
            return None if full else a.Roll(seat)
        case "muster" if "muster" in habits:
            marker, recruits = next(iter(options.musters(game).items()))
            return as_muster(game, marker, HeldMuster(BEST), recruits)
        case "spoils" if "acquire" in habits:
            return _acquire(game, seat, state.ahead[seat].held)
        case "fight" | "maneuver" | "strike" | "strike_back" | "carry" if not game.engaged.terms:
            return _in_engagement(state, seat)
    return None


def _acquire(p: Position, seat: str, held: Held) -> a.Acquire | None:
    assert p.engaged.spoils
    legion = p.legions[p.engaged.spoils.legion]
    muster = held.musters.get(legion.marker)
    room = MAX_HEIGHT - legion.height - bool(muster and muster.character != NONE)
    return next((a.Acquire(seat, name) for name in options.acquisitions(p) if room > 0), None)


def _in_engagement(state: State, seat: str) -> a.SeatAction | None:
    game, standing = state.game, state.ahead[seat].standing
    legion = game.engaged.legions[game.engaged.side_of(seat)]
    delegated = is_delegated(state, seat)
    if not game.battle:
        ratio = standing.flee.get(legion, standing.flee.get(ALL))
        if ratio is not None and options.may_flee(game) and value_ratio(game) > ratio:
            return a.Flee(seat)
        return a.Fight(seat) if delegated else None
    if delegated:
        return None
    carries = options.carries(game.battle)
    if len(carries) == 1 and "carry" in standing.habits:
        return a.Carry(seat, carries[0])
    if game.battle.stage != "maneuver" and "strike" in standing.habits:
        passing = a.Decline(seat, "carry") if carries else a.EndStrikes(seat)
        return captain.choose_strike(state.view(seat)) or passing
    return None
