"""Order text against a `State`, with no database, mail or clock. `support/positions.py` has the positions."""

from copy import copy
from dataclasses import replace
from functools import cache

from adjudicator.fog import story
from adjudicator.fog.witness import START
from adjudicator.orders import ahead, anytime
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.reading.parser import parse
from adjudicator.play.ahead import OrdersAhead
from adjudicator.play.game_log import GameLog
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.plans import file_plan, read_plan
from adjudicator.play.preview import Preview, as_seen
from adjudicator.play.receipt import DONE, Query, is_preview, run_orders
from adjudicator.play.running import play_captains
from adjudicator.play.standing_orders import in_force, set_standing_order
from adjudicator.play.state import State
from adjudicator.play.trial import try_out
from adjudicator.rules import begin
from adjudicator.rules.markers import COLOURS
from tests.support.dice import TOWERS, TowerDice
from tests.support.games import NOON
from tests.support.guide import GUIDE, GuideDice
from tests.support.positions import Playable, Positions, as_a_scene


class Rig(Positions):
    def opening(self, players=2, towers=TOWERS, **options):
        return RigGame(begin(COLOURS[:players], TowerDice(towers), **options), self)

    _new_game = opening


class RigGame(Playable):
    """`now` is the `State`. A `copy.copy` of the game plays on by itself."""

    def __init__(self, opening, dice):
        log = GameLog().add(NOON, "judge", events=tuple(opening))
        seats = log.game.seats
        self.now = State(
            log, dice, NOON, dict.fromkeys(seats, OrdersAhead()), secrets=dict.fromkeys(seats, 0)
        )
        self._before = None

    @property
    def state(self):
        return self.now.game

    def entries(self):
        return self.now.log.recent

    def set_up(self, *events, ask=None):
        self._play_on(self.now.with_entry("judge", events=as_a_scene(self.state, events, ask)))

    def send(self, seat, *lines):
        """Runs the orders and plays on, the captain included. Returns the receipt."""
        parsed = parse("\n".join(lines).splitlines(), writer=Writer.of(seat, self.now.view(seat)))
        assert parsed.orders and not parsed.doubts, parsed
        orders = [line.order for line in parsed.orders]
        state = self._before = replace(self.now, untold=frozenset([seat]), notices=(), repeats=())
        if is_preview(orders):
            return run_orders(_Previewed(as_seen(state, seat), seat), orders, preview=True).receipt
        run = run_orders(runner := _Orders(state, seat), orders)
        self._play_on(runner.driver.state)
        return run.receipt

    def ahead(self, seat):
        return self.now.ahead[seat]

    def in_force(self, seat):
        return in_force(self.now, seat)

    def notices(self, seat):
        """Those that the last orders led to."""
        return [notice.text for notice in self.now.notices if notice.seat == seat]

    def news(self, seat):
        """What the seat has been shown since just before the last orders."""
        shown = self._before.log.witness(seat).shown if self._before else START
        return story(self.entries(), self.now.log.witness(seat), shown)

    def told(self, seat, kind):
        """The source of each event of a kind that the last orders led to, if the seat is to hear of them."""
        news = self.news(seat) if seat in self.now.untold else ()
        return [x.source for x in news if isinstance(x.event, kind)]

    def _play_on(self, state):
        self.now = play_captains(state, "quick", time_is_up=lambda: False)


def guide_at(scene):
    """The game in the players' guide."""
    return copy(_guide()[scene])


@cache
def _guide():
    game, scenes = RigGame(begin(COLOURS[:2], TowerDice()), GuideDice()), {}
    for scene, mails in GUIDE.items():
        for seat, text in mails:
            game.play(seat, text)
        scenes[scene] = copy(game)
    return scenes


def read(state, text):
    """The standard orders of a mail from the asked seat, and its faults. " | " is a line break."""
    seat = state.game.question.seat
    parsed = parse(text.split(" | "), writer=Writer.of(seat, state.view(seat)))
    trial = try_out(state, seat, [line.order for line in parsed.orders])
    faults = [mistake.message for mistake in parsed.doubts] + [fault.text for _, fault in trial.faults]
    return [str(order) for orders in trial.passed.values() for order in orders], faults


class _Orders(Interpreter):
    """Takes plans and standing orders too, which the judge hands to `play` itself."""

    def fit(self, order, later=()):
        if isinstance(order, ahead.Plan):
            return [read_plan(self.driver.state, self.driver.seat, order)[0]]
        return super().fit(order, later)

    def run(self, order):
        driver = self.driver
        if isinstance(order, ahead.Plan):
            driver.state = file_plan(driver.state, driver.seat, order)
        elif isinstance(order, ahead.StandingOrder):
            driver.state = set_standing_order(driver.state, driver.seat, order)
        elif not isinstance(order, Query | anytime.Preview):
            return super().run(order)
        return DONE


class _Previewed(_Orders, Preview):
    pass
