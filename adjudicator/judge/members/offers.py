"""The reading of a mail that waits for its writer's `yes`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from adjudicator.fog import story
from adjudicator.judge.members import submissions
from adjudicator.judge.members.delivery import terms_in
from adjudicator.judge.open_game import OpenGame
from adjudicator.orders import Order, gm, parse
from adjudicator.orders.grammar.writer import Writer
from adjudicator.orders.parsed import Playing
from adjudicator.play.preview import Preview, as_seen
from adjudicator.play.receipt import run_orders
from adjudicator.reports import model
from adjudicator.store.games import Member
from adjudicator.store.values import Offer

LONGEST_OPEN = timedelta(days=7)
"""For an offer that belongs to no decision, such as press."""


def make(
    game: OpenGame,
    member: Member,
    choices: Sequence[Sequence[Order]],
    unplaced: Sequence[str],
    question: str,
    sentences: Sequence[str],
) -> None:
    """It replaces any other."""
    orders, view = [order for choice in choices for order in choice], game.state.view(member.seat)
    has_play = not choices or any(isinstance(order, Playing) for order in orders)
    is_deciding = bool(member.seat and (view.question or view.is_fighting(member.seat)))
    is_bound = has_play or is_deciding or any(isinstance(order, gm.Command) for order in orders)
    offer = Offer(
        number=member.submissions.offers + 1,
        made_at=game.now,
        generation=member.generation,
        decision=_decision(game, member) if is_bound else "",
        has_play=has_play,
        choices=tuple(tuple(map(str, choice)) for choice in choices),
        unplaced=tuple(unplaced),
        question=question,
        sentences=tuple(sentences),
    )
    submissions.note_offer(member, offer)


def drop(member: Member) -> None:
    submissions.note_offer(member, None)


def current(game: OpenGame, member: Member) -> Offer | None:
    """The member's offer, unless it has lapsed."""
    offer = member.submissions.offer
    if not offer or offer.generation != member.generation:
        return None
    is_open = offer.decision == _decision(game, member) or (
        not offer.decision and game.now <= offer.made_at + LONGEST_OPEN
    )
    return offer if is_open else None


def shown(game: OpenGame, member: Member) -> model.Offer | None:
    """The current offer, with the position to which its only choice would lead."""
    if not (offer := current(game, member)):
        return None
    found = model.Offer(offer.number, offer.choices, offer.unplaced, offer.question)
    seat, before = member.seat, game.state.log
    if not (seat and offer.has_play and len(offer.choices) == 1):
        return found
    writer = Writer.of(seat, before.view(seat))
    lines = (line for text in offer.choices[0] for line in parse(text.splitlines(), writer=writer).orders)
    interpreter = Preview(as_seen(game.state, seat), seat)
    run_orders(interpreter, [line.order for line in lines if isinstance(line.order, Playing)], preview=True)
    log = interpreter.driver.state.log
    if log.view(seat) == before.view(seat):
        return found
    news = story(log.new_entries, log.witness(seat), before.witness(seat).shown, game.row.rulings)
    return replace(found, view=log.view(seat), story=news)


def _decision(game: OpenGame, member: Member) -> str:
    """A seat's offer also lapses if the position changes within its decision, as by a GM's correction."""
    view = game.state.view(member.seat)
    return f"{view.moment} {terms_in(view)} {view.log if member.seat else ''} {bool(view.result)}"
