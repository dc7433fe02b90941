"""The reading of a mail that waits for its writer's `yes`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from adjudicator.fog import story
from adjudicator.judge.members import submissions
from adjudicator.judge.members.delivery import decision_of
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Order, gm, loose, play
from adjudicator.orders.parsed import Playing
from adjudicator.play.interpreter import Interpreter
from adjudicator.play.preview import Preview, as_seen
from adjudicator.play.receipt import run_orders
from adjudicator.reports import model
from adjudicator.rules import forced
from adjudicator.store.games import Member
from adjudicator.store.member_values import Offer

MOST_UNPLACED = 40
LONGEST_OPEN = timedelta(days=7)
"""How long an offer stays open if it belongs to no decision, as with press."""


def make(
    game: OpenGame,
    member: Member,
    choices: Sequence[Sequence[Order]],
    unplaced: Sequence[str],
    question: str,
    sentences: Sequence[str],
) -> None:
    """Makes an offer, which replaces any earlier one."""
    orders, view = [order for choice in choices for order in choice], game.state.view(member.seat)
    has_play = not choices or any(isinstance(order, Playing) for order in orders)
    is_deciding = bool(member.seat and (view.question or view.is_fighting(member.seat)))
    is_bound = has_play or is_deciding or any(isinstance(order, gm.Command) for order in orders)
    offer = Offer(
        number=member.submissions.offers + 1,
        made_at=game.now,
        generation=member.generation,
        decision=decision_of(game, member) if is_bound else None,
        log=view.log,
        has_play=has_play,
        choices=tuple(map(tuple, choices)),
        unplaced=tuple(unplaced[:MOST_UNPLACED]),
        question=question,
        sentences=tuple(sentences),
    )
    submissions.note_offer(member, offer)


def drop(member: Member) -> None:
    submissions.note_offer(member, None)


def current(game: OpenGame, member: Member) -> Offer | None:
    """The member's offer, unless it has lapsed."""
    offer = _unlapsed(game, member)
    return offer if offer and offer.is_shown else None


def refused(game: OpenGame, member: Member) -> Offer | None:
    """The lines of the member's refused mail, while the position is the same."""
    offer = _unlapsed(game, member)
    return offer if offer and not offer.is_shown else None


def _unlapsed(game: OpenGame, member: Member) -> Offer | None:
    offer = member.submissions.offer
    if not offer or offer.generation != member.generation:
        return None
    if not offer.decision:
        return offer if game.now <= offer.made_at + LONGEST_OPEN else None
    has_moved = member.seat and offer.log != game.state.view(member.seat).log
    return offer if offer.decision == decision_of(game, member) and not has_moved else None


def shown(game: OpenGame, member: Member) -> model.Offer | None:
    """The current offer, with the position to which its only choice would lead."""
    if not (offer := current(game, member)):
        return None
    choices = tuple(tuple(map(str, choice)) for choice in offer.choices)
    found = model.Offer(offer.number, choices, offer.unplaced, offer.question)
    seat, before = member.seat, game.state.log
    if not (seat and offer.has_play and len(offer.choices) == 1):
        return found
    orders = [order for order in offer.choices[0] if isinstance(order, Playing)]
    found = replace(found, ends_moves=_ends_moves_unsaid(game, seat, orders))
    interpreter = Preview(as_seen(game.state, seat), seat)
    run_orders(interpreter, orders, preview=True)
    log = interpreter.driver.state.log
    if log.view(seat) == before.view(seat):
        return found
    news = story(log.new_entries, log.witness(seat), before.witness(seat).shown, game.row.rulings)
    return replace(found, view=log.view(seat), story=news)


def _ends_moves_unsaid(game: OpenGame, seat: str, orders: Sequence[Order]) -> bool:
    if not all(
        loose.phase_of(x) in ("move", "maneuver", "muster") or isinstance(x, play.Stay) for x in orders
    ):
        return False
    interpreter = Interpreter(as_seen(game.state, seat), seat)
    asked = interpreter.driver.asked
    run_orders(interpreter, orders)
    is_over = interpreter.driver.asked != asked or forced(interpreter.driver.game)
    return asked in ("move", "maneuver") and bool(is_over)


def outdated(game: OpenGame, member: Member) -> Offer | None:
    """An offer whose decision is still open, but in a position that has changed, as by a GM's correction."""
    offer = member.submissions.offer
    is_open = offer and offer.is_shown and offer.decision and offer.decision == decision_of(game, member)
    return (
        offer
        if offer and is_open and offer.generation == member.generation and not current(game, member)
        else None
    )
