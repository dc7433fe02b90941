"""All that play depends on, as one value. Going back after a refusal is keeping the old one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple, Self

from adjudicator.fog import View
from adjudicator.fog.witness import Mark
from adjudicator.log import Source
from adjudicator.orders.play import BEST, NONE
from adjudicator.play.ahead import PRESENT_BATTLE, ForAttack, Held, HeldMuster, OrdersAhead
from adjudicator.play.game_log import PUBLIC, GameLog
from adjudicator.rules import Dice, Game, Refusal, decide
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.battlelands import SIDES


class Repeat(NamedTuple):
    """Part of a seat's story that only repeats its own steps, which `act_out_of_turn` logged again."""

    seat: str
    start: Mark
    end: Mark


class Notice(NamedTuple):
    seat: str
    text: str
    at_once: bool
    """Whether it causes a report. Otherwise it waits for the seat's next report."""


def value_ratio(game: Game) -> float:
    """The attacker's value over the defender's. A legion that has just been emptied counts as one point."""
    legions = (game.legions[game.engaged.legions[side]] for side in SIDES)
    attacker, defender = (
        game.rules.value_of(game.contents[x.marker], game.seats[x.seat].score) or 1 for x in legions
    )
    return attacker / defender


@dataclass(frozen=True)
class State:
    log: GameLog
    dice: Dice
    now: datetime
    ahead: Mapping[str, OrdersAhead]
    """For every seat."""
    captains: frozenset[str] = frozenset()
    """The seats that no person holds."""
    absent: frozenset[str] = frozenset()
    """The seats that the captain holds for a player who has fallen silent."""
    secrets: Mapping[str, int] = field(default_factory=dict)
    """For each seat, the number by which the captain varies its splits."""

    # What the judge has to tell the seats. These three fields are not stored.
    untold: frozenset[str] = frozenset()
    """The seats to which something has happened that they did not just order."""
    notices: tuple[Notice, ...] = ()
    repeats: tuple[Repeat, ...] = ()

    @property
    def game(self) -> Game:
        return self.log.game

    def view(self, seat: str = PUBLIC) -> View:
        return self.log.view(seat)

    def moment(self, seat: str) -> str:
        return self.view(seat).moment

    def is_playing(self, seat: str) -> bool:
        """Whether a person holds this seat, and is still in the game."""
        found = self.game.seats.get(seat)
        return bool(found and seat not in self.captains and not (found.out or found.resigning))

    def is_late(self, seat: str) -> bool:
        """Whether the captain answers the seat's open question because its player has missed a deadline."""
        ahead, view = self.ahead[seat], self.view(seat)
        if seat in self.absent or ahead.late == view.moment:
            return True
        # A further deadline for a muster or for spoils would show everybody that the seat had been asked.
        is_secret = view.question and view.question.kind in ("muster", "spoils")
        if is_secret and ahead.late_for.startswith(view.turn_moment):
            return True
        return bool(ahead.late_for) and view.moment.startswith(ahead.late_for)

    def with_ahead(self, seat: str, **changes: Any) -> Self:
        return replace(self, ahead={**self.ahead, seat: replace(self.ahead[seat], **changes)})

    def with_held(self, seat: str, **changes: Any) -> Self:
        return self.with_ahead(seat, held=replace(self.ahead[seat].held, **changes))

    def with_muster(self, seat: str, legion: str, wish: HeldMuster) -> Self:
        return self.with_held(seat, musters=self.ahead[seat].held.musters | {legion: wish})

    def with_attack(self, seat: str, legion: str, **changes: Any) -> Self:
        attacks = self.ahead[seat].held.attacks
        attack = replace(attacks.get(legion, ForAttack()), **changes)
        return self.with_held(seat, attacks=attacks | {legion: attack})

    def with_notice(self, seat: str, text: str, at_once: bool = False) -> Self:
        return replace(self, notices=(*self.notices, Notice(seat, text, at_once)))

    def with_untold(self, *seats: str) -> Self:
        return replace(self, untold=self.untold | set(seats))

    def with_lopsided_battle(self, seat: str) -> Self:
        """Hands the seat's engagement to the captain if `auto battle over` says so.

        That is settled once, or the battle would change hands as characters died.
        """
        game, standing = self.game, self.ahead[seat].standing
        if not (standing.battle_over and game.is_fighting(seat)):
            return self
        legion, ratio = game.engaged.legions[game.engaged.side_of(seat)], value_ratio(game)
        is_exempt = "Titan" in game.contents[legion] or legion in standing.battles
        if is_exempt or max(ratio, 1 / ratio) <= standing.battle_over:
            return self
        battles = {PRESENT_BATTLE: True} | standing.battles
        return self.with_ahead(seat, standing=replace(standing, battles=battles))

    def without_draw_votes(self) -> Self:
        """Votes lapse whenever the voters change, since nobody has voted on the game that is left."""
        return replace(self, ahead={seat: replace(x, draw_vote=None) for seat, x in self.ahead.items()})

    def with_entry(self, source: Source, **fields: Any) -> Self:
        return replace(self, log=self.log.add(self.now, source, **fields))

    def undo(self, source: Source, keep: int = 0) -> Self:
        return replace(self, log=self.log.undo(self.now, source, keep))

    def decide(self, action: a.Action, overruled: bool = False) -> list[e.Event]:
        events = decide(self.game, action, self.dice, overruled)
        if isinstance(events, Refusal):
            raise events
        return events

    def record(self, action: a.Action, events: Sequence[e.Event], source: Source, **fields: Any) -> Self:
        state = self.with_entry(source, action=action, events=tuple(events), **fields)
        if source in ("held", "standing", "forced") and isinstance(action, a.SeatAction):
            state = state.with_untold(action.seat)
        if source == "held" and isinstance(action, a.Muster):
            musters = state.ahead[action.seat].held.musters
            if wish := musters.get(action.legion):
                state = state.with_muster(action.seat, action.legion, replace(wish, taken=True))
        for event in events:
            state = state._follow(event, self.game)
        return state

    def act(self, action: a.Action, source: Source, **fields: Any) -> Self:
        return self.record(action, self.decide(action), source, **fields)

    def act_out_of_turn(self, action: a.Action, source: Source) -> Self:
        """Logs an action before the steps that the asked seat may still undo, and then repeats those steps.

        Logged after them, the action would show the steps to its own seat, and the asked seat could no longer
        undo them.
        """
        state = self.undo("judge").act(action, source)
        untold = state.untold
        for step in self.log.steps:
            assert step.action
            events = decide(state.game, step.action, state.dice, step.overruled)
            if isinstance(events, Refusal):  # the action has ended that decision
                break
            state = state.record(step.action, events, step.source, overruled=step.overruled)
        # Telling a seat its own steps again would show that something had happened in secret.
        repeats = [
            Repeat(seat, self.log.witness(seat).shown, state.log.witness(seat).shown)
            for seat in self.ahead
            if self.log.steps and self.view(seat) == state.view(seat)
        ]
        return replace(state, untold=untold, repeats=(*self.repeats, *repeats))

    def _follow(self, event: e.Event, before: Game) -> Self:
        """Updates the orders given ahead after an event, and notes which seats have to be told of it."""
        match event:
            case e.TurnBegan():
                return self._without_held_orders()
            case e.Engaged():
                attacked = self._with_plan_dropped(event)
                attacked = attacked.with_held(event.defender, answers={})._with_attack_begun(event.attacker)
                attacked = attacked.with_lopsided_battle(event.attacker).with_lopsided_battle(event.defender)
                return attacked.with_untold(event.defender)
            case e.Resolved():
                fighters = before.engagement.seats.values() if before.engagement else ()
                return self._without_orders_for(PRESENT_BATTLE).with_untold(*fighters)
            case e.HandedOver():
                return self._without_orders_for(event.legion).with_untold(event.seat, event.taker)
            case e.Disbanded() | e.Rejoined() | e.LegionRemoved():  # the marker will be used again
                return self._without_orders_for(event.legion)
            case e.Eliminated() | e.Vacated():
                return self.without_draw_votes()
        return self

    def _with_plan_dropped(self, attack: e.Engaged) -> Self:
        seat = attack.defender
        if not (plan := self.ahead[seat].plan_in_force):
            return self
        text = f"Your plan is dropped, since {attack.attacker} attacked you. You can send a new one."
        return self.with_ahead(seat, plan=replace(plan, attacked=True)).with_notice(seat, text, at_once=True)

    def _with_attack_begun(self, seat: str) -> Self:
        """Puts in force what the attacker ordered for this engagement before it opened."""
        standing, attacks = self.ahead[seat].standing, dict(self.ahead[seat].held.attacks)
        ordered = attacks.pop(self.game.engaged.legions["attacker"], ForAttack())
        if ordered.auto_battle:
            standing = replace(standing, battles=standing.battles | {PRESENT_BATTLE: True})
        answers = {"summon": ordered.summon} if ordered.summon else {}
        return self.with_ahead(seat, standing=standing).with_held(seat, answers=answers, attacks=attacks)

    def _without_held_orders(self) -> Self:
        state = self
        for seat, ahead in self.ahead.items():
            for marker, wish in ahead.held.musters.items():
                if not wish.taken and wish.character not in (BEST, NONE) and marker in self.game.legions:
                    text = f"{marker} could not muster the {wish.character} that you ordered."
                    state = state.with_notice(seat, text)
            state = state.with_ahead(seat, held=Held())
        return state

    def _without_orders_for(self, legion: str) -> Self:
        ahead = {seat: replace(x, standing=x.standing.without([legion])) for seat, x in self.ahead.items()}
        return replace(self, ahead=ahead)
