"""What a game's first mail says about it."""

from collections.abc import Iterator

from adjudicator.durations import spell_duration
from adjudicator.judge.announcing import operator_is_unknown
from adjudicator.judge.members import names
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import last_day, wording
from adjudicator.reports.model import Welcome
from adjudicator.rules import commitment, house
from adjudicator.store.games import Member


def welcome(game: OpenGame, member: Member) -> Welcome:
    return Welcome(
        commitment=commitment(bytes.fromhex(game.row.seeds[-1])),
        trial=game.row.trial and len(game.row.seeds) == 1,
        players={x.seat: "you" if x is member else _holder(game, x) for x in game.players},
        house_rules=tuple(_house_rules(game)),
        rule_changes=tuple(map(str, house.in_force(game.position.house))),
        note=game.row.options.note,
    )


def _holder(game: OpenGame, player: Member) -> str:
    return (names.of(game, player) or "a player") if player.address else "the captain"


def _house_rules(game: OpenGame) -> Iterator[str]:
    options = game.row.options
    yield wording.in_full(options)
    if seat := game.row.gm_seat:
        plays = "also plays" if game.gms_own_seat else "has played"
        yield f"The GM {plays} {seat}. You will be told whenever the GM looks at anything hidden."
    elif operator_is_unknown(game):
        yield "No GM reads mail. You will be told whenever the judge's operator looks at anything hidden."
    if not any(seat.tower for seat in game.position.seats.values()):
        yield "The game starts from a position. Whoever entered it has seen every legion."
    if options.public:
        named = "with the players' names (`set name off` removes yours)"
        who = "without names" if options.anonymous else named
        yield f"When the game is over, anybody can see its replay on the web, {who}, but with no press."
    if options.event:
        yield f"The game counts for {options.event}. `standings` shows its table."
    if options.anonymous:
        yield "The game is anonymous: nobody's name is shown."
    elif name := names.of(game, game.gm):
        yield f"The GM is {name}."
    if options.replacement_time:
        yield f"A resignation waits {spell_duration(options.replacement_time)} for a replacement."
    if options.turn_limit:
        yield f"The game stops after turn {options.turn_limit}, scored by rule 9.6."
    if day := last_day.of(game):
        yield (
            f"The game stops at the end of {day} ({options.timezone}), scored by rule 9.6. Days on which it "
            "waits for a player who is away are added."
        )
