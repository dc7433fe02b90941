"""Sets up a new game."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from email.utils import unquote

from sqlmodel import Session

from adjudicator.addresses import valid_address
from adjudicator.errors import OperatorError
from adjudicator.judge.members import identity, lookup, names, people
from adjudicator.judge.open_game import Context, GameRows, OpenGame
from adjudicator.judge.results import events
from adjudicator.log import Seeding
from adjudicator.orders.gm import CAPTAIN
from adjudicator.orders.grammar.tidy import clean
from adjudicator.play.game_log import GameLog
from adjudicator.rules import Refusal, SeededDice, begin, commitment, house
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.referee.start import begin_from
from adjudicator.rules.ruleset import STANDARD, RuleSet
from adjudicator.rules.setup import Setup
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GAME_NAME, GAME_NAME_RULE, GameRow, Member, game_named, members_of

LONGEST_NOTE = 4000


def form(
    context: Context, name: str, variant: str, seats: int, gm: str | None, options: GameOptions
) -> GameRow:
    """Creates a game with its GM and no players yet. Without `gm`, the operator is the GM."""
    session, now = context.session, context.now
    name, kind = name.strip().lower(), VARIANTS[variant]
    if not GAME_NAME.fullmatch(name):
        raise OperatorError(f"A game's name is {GAME_NAME_RULE}.")
    if game_named(session, name):
        raise OperatorError(f"There is already a game named {name}.")
    if seats not in kind.seat_counts:
        raise OperatorError(f"{kind.title} needs {kind.seats_needed} players.")
    options = replace(checked(options, seats), event=events.spelling(session, options))
    row = GameRow(name=name, variant=variant, seats=seats, status="forming", options=options, created_at=now)
    row.gm_is_operator, gm = not gm, gm or context.config.operator
    session.add(row)
    session.flush()
    _add(context, row, "gm", *(person(context, gm) if gm else (None, "")))
    return row


def _add(context: Context, row: GameRow, role: str, address: str | None, name: str) -> None:
    context.session.add(member := identity.newcomer(row, role, address))
    people.link(GameRows(context, row))
    if name:
        people.give_name(context.session, member, name)


def checked(options: GameOptions, seats: int) -> GameOptions:
    note = "\n".join(map(clean, options.note.strip().splitlines()))
    if len(note) > LONGEST_NOTE:
        raise OperatorError(f"The note for the first mail can have {LONGEST_NOTE} characters at most.")
    if fault := options.bank_fault():
        raise OperatorError(fault)
    try:
        return replace(options, house=house.choose(options.house, seats), note=note)
    except ValueError as error:
        raise OperatorError(str(error)) from None


def players_of(session: Session, row: GameRow) -> list[Member]:
    return [member for member in members_of(session, row.id) if member.role == "player"]


def seat(context: Context, row: GameRow, players: Sequence[str]) -> None:
    """Adds players, each an address, with or without a name, or "captain", to a game that is forming."""
    for player in players:
        address, name = (None, "") if player.strip().lower() == CAPTAIN else person(context, player)
        if GameRows(context, row).holder_of(address):
            raise OperatorError(f"{address} cannot hold two seats in one game, however it is spelt.")
        _add(context, row, "player", address, name)


def start(
    context: Context,
    row: GameRow,
    trial_seed: int | None = None,
    setup: Setup | None = None,
    rules: RuleSet = STANDARD,
) -> OpenGame:
    """Gives out the colours, in the order of joining, and draws the Towers unless a position is given."""
    fresh = secrets.token_bytes(32)
    seed = fresh if trial_seed is None else hashlib.sha256(b"trial/%d" % trial_seed).digest()
    row.status, row.created_at = "running", context.now
    row.seeds, row.trial = (seed.hex(),), trial_seed is not None
    row.options = replace(row.options, public=context.public_archives)
    colours, options = setup.colours if setup else COLOURS[: row.seats], row.options
    if setup:
        _check_fit(setup, row, rules)
        opening = begin_from(setup, options.turn_limit, options.house)
    else:
        opening = begin(
            colours, SeededDice(seed), row.variant, options.turn_limit, house=options.house, rules=rules
        )
    for member, colour in zip(players_of(context.session, row), colours, strict=True):
        member.seat = colour
    log = GameLog().add(context.now, "judge", events=tuple(opening), seeding=Seeding(commitment(seed)))
    game = OpenGame(context, row, log)
    identity.note_gm_seat(game)
    return game


def _check_fit(setup: Setup, row: GameRow, rules: RuleSet) -> None:
    if setup.rules is not rules:
        raise OperatorError("The position was read for another rule set.")
    if len(setup.seats) != row.seats:
        seats = f"{len(setup.seats)} seats ({', '.join(setup.colours)})"
        raise OperatorError(f"The position has {seats}, and {row.seats} players are named.")
    if setup.variant != row.variant:
        raise OperatorError(f"The position is one of {VARIANTS[setup.variant].title}.")
    if (row.options.turn_limit or setup.turn) < setup.turn:
        raise OperatorError(f"The position is in turn {setup.turn}, which is past the turn limit.")


def person(context: Context, text: str, by_one_word: bool = False) -> tuple[str, str]:
    """The address and any new name in "Ann Smith <ann@example.org>", or the address of a member named."""
    if "@" not in text:
        return lookup.address_of(context.session, text, by_one_word), ""
    named = re.fullmatch(r"(.*)<([^<>]*)>", text.strip(), re.DOTALL)
    name, address = (named[1].strip(), named[2]) if named else ("", text)
    address = address.strip().lower()
    if not valid_address(address):
        example = "ann@example.org or 'Ann Smith <ann@example.org>'"
        raise OperatorError(f"{text!r} is not a mail address, such as {example}.")
    if address == context.config.address:
        raise OperatorError("The judge's own address cannot take part in a game.")
    name = unquote(name).strip()
    try:
        return address, names.checked(name, context.config.name) if name.lower() not in ("", address) else ""
    except Refusal as refusal:
        raise OperatorError(f"{name!r}: {refusal.text}") from None
