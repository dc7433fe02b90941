"""Advances the game for one seat's orders: the actions that they name or imply, and the automatic steps."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from adjudicator.fog import View
from adjudicator.log import Source
from adjudicator.orders.play import PlayOrder
from adjudicator.play.ahead import Held
from adjudicator.play.automatic import Step, forced_step, next_step, offer_step, owed_strike
from adjudicator.play.offers import open_offer
from adjudicator.play.receipt import DONE, Outcome
from adjudicator.play.state import State
from adjudicator.rules import Game, Refusal, options
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.position import Battle

# Points of no return: events in which dice are rolled, something hidden is shown, or play passes.
_NO_RETURN = (e.Rolled, e.Struck, e.Seen, e.Resolved, e.Answered, e.TurnBegan, e.GameEnded)
OWN_TERMS = (
    "Your terms stand until they are answered, and cannot be withdrawn. Meanwhile you can replace them "
    "(see `help propose`), or ask your opponent by press to reject them."
)


class Unforeseen(Exception):
    """The game asks a question that the mail does not answer. The exception's text names the question."""


class Driver:
    """Holds the changing `State` while one seat's orders run. Without a seat, only automatic steps run."""

    def __init__(self, state: State, seat: str = "", source: Source = "order") -> None:
        self.state, self.seat, self.source = state, seat, source
        self.start = state.game
        self.kept = state
        """The state after the last point of no return. A refusal goes back to this state."""
        self.points = 0
        """How many points of no return the orders have passed."""
        self.roll = state.game.roll
        self.struck = False
        """Whether the orders have rolled strike dice, whose hits may have made later orders needless."""
        self.last_strikes: Battle | None = None
        """The battle as it was at the seat's latest strike, kept because play may have passed on since."""
        self.carry: tuple[str, ...] = ()
        """The targets of a `carry` order that was written before its strike."""
        self.moved = ""
        """The legion that the orders moved last."""
        self.latest_order: PlayOrder | None = None
        self.staying: frozenset[str] = frozenset()
        """The legions or hexes that were ordered to stay."""
        self.engagements: tuple[int, ...] = ()
        """The lands of the engagements that the orders have queued."""
        self.overruled = False
        """Whether the GM has allowed the present order against the judge's refusal."""
        self.check: Callable[[Game, Sequence[e.Event]], None] = lambda game, events: None
        """Called with each step's events before they are logged. It may raise a `Refusal`."""
        self._play_passed = False

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def view(self) -> View:
        return self.state.view(self.seat)

    @property
    def held(self) -> Held:
        return self.state.ahead[self.seat].held

    def hold(self, **changes: object) -> None:
        self.state = self.state.with_held(self.seat, **changes)

    @property
    def asked(self) -> str:
        """The kind of question that the seat is being asked, or "" if none, or if play has passed on."""
        question = self.game.question
        return question.kind if question and question.seat == self.seat and not self._play_passed else ""

    def do(self, action: a.SeatAction) -> Outcome:
        """Carries out an action that an order names."""
        if not self.asked:
            raise self.not_asked()
        self.take(Step(action, self.source), self.overruled)
        return DONE

    def do_unasked(self, action: a.Concede | a.Propose) -> Outcome:
        """Carries out a concession or a proposal, which a seat may make even when it is not being asked."""
        if self.asked:
            return self.do(action)
        if self._play_passed or self.game.seats[self.seat].resigning:
            raise self.not_asked()
        self.state = self.kept = self.state.act_out_of_turn(action, self.source)
        self.points += 1
        return DONE

    def not_asked(self) -> Refusal:
        if not self.game.question:
            return Refusal("9.4", "The game is over.")
        if self.points:
            return Refusal("3", f"{self._what_has_ended()} with the lines above, so this one came too late.")
        if (engagement := self.view.engagement) and engagement.terms and engagement.terms.by == self.seat:
            return Refusal("6.3", OWN_TERMS)
        return Refusal(
            "3", "The game is not waiting for you. To order your next turn ahead, see `help plan`."
        )

    def out_of_place(self, rule: str, text: str) -> Refusal:
        """The refusal of an order that does not answer the open question, if the seat has one at all."""
        return Refusal(rule, text) if self.asked else self.not_asked()

    def _what_has_ended(self) -> str:
        if self.struck:
            return "Your strikes had ended"
        return "Your turn had ended" if self.game.mover != self.start.mover else "Play had passed on"

    def drive(self, choose: Callable[[State], Step | None]) -> None:
        """Takes the steps that `choose` gives, until it gives None."""
        while step := choose(self.state):
            self.take(step)

    def lead_up(self, *wanted: str) -> None:
        """Plays on until one of these questions is asked: a strike order, say, first ends the maneuver."""
        self.drive(lambda _: None if self.asked in wanted else self._step_towards(wanted))

    def finish_strikes(self) -> None:
        """Ends the strike phase. Owed strikes are made first, if they need no choice by the player."""
        phase = _strike_phase(self.game)

        def choose(state: State) -> Step | None:
            if _strike_phase(state.game) != phase or not self.asked:
                return None
            if self.asked == "carry":
                return next_step(state) or Step(a.Decline(self.seat, "carry"), self.source)
            return self._last_strikes()

        self.drive(choose)

    def finish_battle_steps(self) -> None:
        """After the last order, takes the seat's automatic battle steps, and also ends an empty maneuver.

        `next_step` leaves such a maneuver to the player where skipping it would show that no summons was
        possible. Once the player has sent orders, ending it shows nothing.
        """

        def choose(state: State) -> Step | None:
            if self.asked and state.game.battle and state.ahead[self.seat].must_ask != self.view.moment:
                return next_step(state) or forced_step(state)
            return None

        self.drive(choose)

    def _step_towards(self, wanted: Sequence[str]) -> Step | None:
        question, seat = self.game.question, self.seat
        if self._play_passed or not question:
            return None
        if question.seat != seat:
            # The loser's last strikes lie between a winning blow and the spoils.
            answering = "spoils" in wanted and self.struck and question.kind in ("strike_back", "carry")
            is_real = question.seat in self.state.log.settled.witnesses  # an imagined game has one seat
            return next_step(self.state) if answering and is_real else None
        match question.kind:
            case "move" if "engage" in wanted:
                return Step(a.EndMoves(seat), self.source)
            case "fight" if "maneuver" in wanted:
                return Step(a.Fight(seat), self.source)
            case "maneuver" if "strike" in wanted:
                return offer_step(self.state, seat) or self._end_of_maneuver()
            case "strike_back" if {"maneuver", "strike", "spoils"} & set(wanted):
                return self._last_strikes()
            case "strike" if "spoils" in wanted:
                return self._last_strikes()
            case "split":
                return next_step(self.state)
            case "carry":
                if step := next_step(self.state):
                    return step
                raise Unforeseen("the carry")
        return None

    def _end_of_maneuver(self) -> Step:
        battle = self.game.fight
        if offer := open_offer(self.game):
            raise Unforeseen("the summons" if offer == "summon" else "the reinforcement")
        for piece in battle.outside(battle.active):
            if piece.newcomer and options.reach(battle, piece):
                raise Unforeseen(f"where the {piece.name} enters")
        return Step(a.EndManeuver(self.seat), self.source)

    def _last_strikes(self) -> Step:
        return owed_strike(self.state, self.seat) or Step(a.EndStrikes(self.seat), self.source)

    def take(self, step: Step, overruled: bool = False) -> None:
        overruled |= self.overruled and isinstance(step.action, a.EndMoves | a.EndStrikes)
        events = self.state.decide(step.action, overruled)
        self.check(self.game, events)
        if isinstance(step.action, a.Strike) and step.action.seat == self.seat:
            battle = self.game.fight
            pieces = (replace(x, struck=True) if x.hex == step.action.hex else x for x in battle.pieces)
            self.last_strikes = replace(battle, pieces=tuple(pieces))
        self.state = self.state.record(step.action, events, step.source, overruled=overruled)
        for event in events:
            self.roll = event.value if isinstance(event, e.Rolled) else self.roll
            self.struck |= isinstance(event, e.Struck)
            self._play_passed |= isinstance(event, e.TurnBegan)
            self._play_passed |= isinstance(event, e.ManeuverBegan) and event.seat != self.seat
        if any(isinstance(event, _NO_RETURN) for event in events):
            self.kept, self.points = self.state, self.points + 1


def _strike_phase(game: Game) -> tuple[int, str] | None:
    return (game.battle.half, game.battle.stage) if game.battle else None
