"""Answers that change nothing: `help`, `rule`, `history`, `map` and the like, and the GM's look-ups."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

from adjudicator.fog import News, NumberedEvent, View, story
from adjudicator.judge.across_games.answers import roster
from adjudicator.judge.commands import appeals, positions
from adjudicator.judge.members import submissions
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import progress
from adjudicator.orders import Order, gm
from adjudicator.orders import anytime as o
from adjudicator.orders.anytime import Query
from adjudicator.orders.help import help_text
from adjudicator.play.receipt import Outcome
from adjudicator.reports.blocks import Block
from adjudicator.reports.model import Answer, Receipt, Understood
from adjudicator.reports.reference import prose, tables
from adjudicator.reports.reference.legion import known_of
from adjudicator.reports.reference.odds import odds_between
from adjudicator.reports.wording import ranking
from adjudicator.rules import Refusal
from adjudicator.rules import events as e
from adjudicator.rules.rulebook import quote
from adjudicator.store.games import Member, Received
from adjudicator.store.mail import KEEP_INCOMING

LookUp = gm.As | gm.Log | gm.Peek | gm.ShowMail | gm.Roster

MAX_QUERIES = 20
TOO_MANY: Outcome = ("skipped", f"a mail gets at most {MAX_QUERIES} answers")
_LOG_TAIL = 100


def answer(game: OpenGame, member: Member, orders: Iterable[Order], receipt: Receipt) -> None:
    """Adds the answers to a receipt. Every report holds the status, so that needs none of its own."""
    queries = list(dict.fromkeys(x for x in orders if isinstance(x, Query) and x != o.Status()))
    news = cache(partial(_history, game, member.seat))
    receipt.answers += [replace(_answer(game, member, x, news), query=x) for x in queries[:MAX_QUERIES]]
    left_out = set(map(str, queries[MAX_QUERIES:]))
    receipt.understood = [
        Understood(x.order, *TOO_MANY) if x.order in left_out else x for x in receipt.understood
    ]


def _answer(game: OpenGame, member: Member, query: Query, history: Callable[[], News]) -> Answer:
    view, options, html = game.state.view(member.seat), game.row.options, member.settings.html
    match query:
        case o.Status():
            return Answer(f"as {member.seat}: status", position(game, member.seat))
        case o.Help(topic=str(name)) if name in view.rules.characters:
            return _of_blocks(game, query, tables.character(name, view))
        case o.ShowMap(terrain=str(terrain)):
            return _of_blocks(game, query, tables.terrain_map(view.rules, terrain, query.land, html))
        case o.ShowMap():
            return _of_blocks(game, query, tables.masterboard(view, options.hints, html))
        case o.Chart():
            return _of_blocks(game, query, tables.chart(view))
        case o.Show():
            return _of_blocks(
                game, query, known_of(query.legion, view, game.knowledge(member.seat), history())
            )
        case o.Odds() if not options.hints:
            return _prose(query, "This game is played without hints, so the judge gives no odds.")
        case o.Odds():
            return _prose(query, odds_between(query.legion, query.enemy, view, game.knowledge(member.seat)))
        case o.Help():
            return _prose(query, help_text(query.topic, "gm" if member.role == "gm" else "player"))
        case o.Rule():
            return _prose(query, quote(query.number, game.position.house))
        case o.History():
            news = history() if query.turn is None else _of_turn(history(), query.turn)
            return Answer(str(query), "" if news else f"There has been no turn {query.turn}.", news or None)


def _of_blocks(game: OpenGame, query: Query, shown: Iterable[Block]) -> Answer:
    blocks = tuple(shown)
    return Answer(str(query), game.context.reporter.text(blocks), blocks=blocks)


def _prose(query: Query, text: str) -> Answer:
    return Answer(str(query), text, blocks=tuple(prose.paragraphs(text)))


def for_gm(game: OpenGame, order: LookUp) -> tuple[Answer, str]:
    """The answer, and words for any secret that it shows the GM."""
    title = order.words()
    match order:
        case gm.As():
            assert isinstance(order.order, Query)
            news = partial(_history, game, order.seat)
            return _answer(game, game.player(order.seat), order.order, news), f"looked at {order.seat}'s view"
        case gm.Log():
            start = order.entry or game.state.view().log - _LOG_TAIL
            told = [x for x in _history(game, "") if x.log + (not isinstance(x, NumberedEvent)) >= start]
            return Answer(title, story=told), ""
        case gm.Roster():
            return Answer(title, roster(game)), "looked at who plays" * game.row.options.anonymous
        case gm.ShowMail():
            return Answer(title, _mail(game, order)), f"read {order.seat}'s mail {order.number}"
        case gm.Peek(appeal=int(number)):
            seen = f"looked at the orders behind appeal {number}"
            return Answer(title, appeals.evidence(game, number)), seen
        case gm.Peek(position=True):
            return Answer(title, positions.as_file(game)), "looked at every legion"
        case gm.Peek(legion=str(legion)):
            held = game.position.contents.get(legion)
            rules = game.position.rules
            text = f"{legion} holds {rules.listing(held)}." if held else "It is not on the board."
            return Answer(title, text), f"looked at {legion}"
        case gm.Peek():
            view = replace(View(**vars(game.position)), question=None, log=game.state.log.head_log)
            text = game.context.reporter.position(game.row.name, view, None)
            return Answer(title, text), "looked at every legion"


def position(game: OpenGame, seat: str) -> str:
    end = progress.of(game) if game.position.result else None
    places = ranking(end.places, absent=end.absent) if end else ""
    return game.context.reporter.position(game.row.name, game.state.view(seat), game.knowledge(seat), places)


def _mail(game: OpenGame, order: gm.ShowMail) -> str:
    member = game.player(order.seat)
    mail = game.session.get(Received, (member.id, order.number))
    if not 1 <= order.number <= member.submissions.mails:
        raise Refusal("", f"{order.seat} has sent {member.submissions.mails} mails.")
    if not mail or mail.arrived_at < game.now - KEEP_INCOMING:
        raise Refusal("", f"That mail is no longer kept. The judge keeps mail for {KEEP_INCOMING.days} days.")
    text = f"Arrived {mail.arrived_at:%Y-%m-%d %H:%M} UTC.\n\nAs received:\n{mail.text}"
    text += f"\n\nAs understood:\n{mail.understood}"
    if mail.refusal:
        text += f"\n\nRefusal {mail.refusal}: {mail.why}"
    if (other := submissions.refused(game.session, member, order.number)) and other.number != mail.number:
        text += f"\n\n{order.seat}'s refusal {order.number} is in its mail {other.number}."
    return text


def _history(game: OpenGame, seat: str) -> News:
    return story(game.entries(), game.state.log.witness(seat))


def _of_turn(news: News, wanted: int) -> News:
    events = (item.event for item in news if isinstance(item, NumberedEvent))
    turn, found = next(x.turn for x in events if isinstance(x, e.TurnBegan)), []
    turn_at: dict[int, int] = {}
    for item in news:
        if isinstance(item, NumberedEvent):
            if isinstance(item.event, e.TurnBegan):
                turn = item.event.turn
            elif isinstance(item.event, e.Rewound):
                turn = turn_at[item.event.log]
            turn_at[item.log] = turn
        if turn == wanted:
            found.append(item)
    return found
