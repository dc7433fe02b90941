"""The captain's figures. Training draws its games and battles from other seeds."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import fmean
from typing import TypeVar

from adjudicator.captain import battle_odds
from adjudicator.captain.worlds import chances
from adjudicator.fog import View, Witness
from adjudicator.rules import Game
from adjudicator.rules.markers import COLOURS
from benchmarks.captain import players
from benchmarks.captain.battles import engaged, fight, meeting
from benchmarks.captain.games import play, wins

BANDS = 5
_TABLES = [(2, "standard")] * 3 + [(3, "standard"), (4, "standard"), (4, "twins")]

T = TypeVar("T")
Figures = Iterator[tuple[str, float]]


def share(key: str, won: int, played: int) -> Figures:
    """With its 95% interval, by Wilson's formula."""
    z, rate = 1.96, won / played
    middle, spread = rate + z * z / 2 / played, z * sqrt(rate * (1 - rate) / played + (z / 2 / played) ** 2)
    yield key, rate
    yield f"{key}_low", (middle - spread) / (1 + z * z / played)
    yield f"{key}_high", (middle + spread) / (1 + z * z / played)


def slowest_ms(games: int) -> float:
    played = (play(seed, dict.fromkeys(COLOURS[:4], players.full)) for seed in range(games))
    return 1000 * max(max(seconds) for x in played for seconds in x.seconds.values())


def _on_every_core(work: Callable[[int], T], count: int) -> list[T]:
    with Pool() as pool:
        return pool.map(work, range(count), chunksize=1)


def match(
    key: str, player: players.Player, rival: players.Player, seats: int, variant: str, games: int
) -> Figures:
    yield from share(key, sum(_on_every_core(partial(wins, player, rival, seats, variant), games)), games)


def even_battles(battles: int) -> Figures:
    """Each is fought twice, from both sides."""
    attacking, defending = map(sum, zip(*_on_every_core(_even_battle, battles // 2), strict=True))
    yield from share("captain_even_battles", attacking + defending, battles // 2 * 2)
    yield from share("captain_even_battles_attacking", attacking, battles // 2)
    yield from share("captain_even_battles_defending", defending, battles // 2)


def _even_battle(seed: int) -> tuple[bool, bool]:
    m, ours, theirs = meeting(seed, within=1.1), players.full, players.last_release
    return fight(m, ours, theirs) == "attacker", fight(m, theirs, ours) == "defender"


def odds_error(battles: int) -> Figures:
    gaps = []
    for stated, won, size in _bands(_on_every_core(_odds_told, battles)):
        rate, low, high = (x for _, x in share("", round(won * size), size))
        gaps.append(
            (abs(rate - stated), max(0, low - stated, stated - high), max(stated - low, high - stated))
        )
    keys = "odds_error", "odds_error_low", "odds_error_high"
    yield from zip(keys, map(max, zip(*gaps, strict=True)), strict=True)


def _odds_told(seed: int) -> tuple[float, bool]:
    """The attacker and the defender are told the odds in turn."""
    m, (seat, side) = (
        meeting(100_000 + seed, within=1.5),
        [("Red", "attacker"), ("Blue", "defender")][seed % 2],
    )
    chance = battle_odds(View(**vars(engaged(m)), seat=seat), "Rd01", "Bu01").chance
    return chance, fight(m, players.full, players.full) == side


def chance_error(games: int) -> Figures:
    """The interval comes from drawing whole games again, since a game's turns share its result."""
    told, chance = _on_every_core(_chances_told, games), random.Random(0)

    def error(sample: list[list[tuple[float, bool]]]) -> float:
        return max(abs(stated - won) for stated, won, _ in _bands([x for game in sample for x in game]))

    errors = sorted(error(chance.choices(told, k=games)) for _ in range(200))
    yield from {
        "chance_error": error(told),
        "chance_error_low": errors[5],
        "chance_error_high": errors[-6],
    }.items()


def _chances_told(seed: int) -> list[tuple[float, bool]]:
    """Each playing seat's chance as each round begins, and whether it won."""
    told: dict[int, dict[str, float]] = {}

    def watch(game: Game, _: Witness) -> None:
        if game.turn > 1 and game.turn not in told:
            told[game.turn] = chances(game)

    seats, variant = _TABLES[seed % len(_TABLES)]
    winners = play(300_000 + seed, dict.fromkeys(COLOURS[:seats], players.full), variant, watch).winners
    return [(x, seat in winners) for each in told.values() for seat, x in each.items() if x]


def unseen_odds_error(games: int) -> Figures:
    """The odds told against a legion that is partly unseen, beside those told with every legion in sight."""
    told = [x for game in _on_every_core(_unseen_odds_told, games) for x in game]
    yield "unseen_odds_error", max(abs(stated - true) for stated, true, _ in _bands(told))
    sure = [true for stated, true in told if stated >= 0.9]
    yield "unseen_odds_upsets", sum(true < 0.5 for true in sure) / len(sure)


def _unseen_odds_told(seed: int) -> list[tuple[float, float]]:
    told: list[tuple[float, float]] = []
    seats = dict.fromkeys(COLOURS[: 2 + seed % 3], players.full)
    play(200_000 + seed, seats, watch=partial(_compare_odds, told, random.Random(seed)))
    return told


def _compare_odds(
    told: list[tuple[float, float]], chance: random.Random, game: Game, witness: Witness
) -> None:
    view = witness.view
    if view.question and view.question.kind == "split":
        own = chance.choice(view.legions_of(view.mover)).marker
        enemy = chance.choice([x for x in view.legions.values() if x.seat != view.mover]).marker
        pair = chance.sample([own, enemy], 2)
        odds = battle_odds(view, *pair, witness.ledger.knowledge(view))
        if odds.guessed:
            told.append((odds.chance, battle_odds(View(**vars(game), seat=view.seat), *pair).chance))


def _bands(told: Sequence[tuple[float, float]]) -> Iterator[tuple[float, float, int]]:
    """For each band of stated chances: their mean, the mean of what came of them, and how many there are."""
    for number in range(BANDS):
        if band := [x for x in told if min(int(x[0] * BANDS), BANDS - 1) == number]:
            yield fmean(x[0] for x in band), fmean(x[1] for x in band), len(band)


_NEW_AND_OLD = players.full, players.last_release
LONG = {
    "match": (partial(match, "captain_vs_last_release", *_NEW_AND_OLD, 2, "standard"), 400),
    "four": (partial(match, "captain_one_against_three", *_NEW_AND_OLD, 4, "standard"), 200),
    "twins": (partial(match, "captain_twins", *_NEW_AND_OLD, 4, "twins"), 200),
    "easy": (partial(match, "easy_vs_full", players.easy, players.full, 2, "standard"), 100),
    "battles": (even_battles, 2200),
    "chances": (chance_error, 600),
    "odds": (odds_error, 2000),
    "unseen": (unseen_odds_error, 60),
}
"""Those that `--quick` leaves out, with their sizes."""
