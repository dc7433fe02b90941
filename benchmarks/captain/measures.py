"""The captain's figures. None of them uses a seed that fitting or tuning does."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from statistics import fmean

from adjudicator.captain import battle_odds
from adjudicator.fog import View, Witness
from adjudicator.rules import Game
from adjudicator.rules.markers import COLOURS
from benchmarks.captain import players
from benchmarks.captain.battles import engaged, fight, meeting
from benchmarks.captain.games import match, play

BANDS = 5

Figures = Iterator[tuple[str, float]]


def share(key: str, won: int, played: int) -> Figures:
    """With its 95% interval, by Wilson's formula."""
    z, rate = 1.96, won / played
    middle, spread = rate + z * z / 2 / played, z * sqrt(rate * (1 - rate) / played + (z / 2 / played) ** 2)
    yield key, rate
    yield f"{key}_low", (middle - spread) / (1 + z * z / played)
    yield f"{key}_high", (middle + spread) / (1 + z * z / played)


def win_rate(games: int, player: players.Player = players.full) -> float:
    """Against random play."""
    return sum(seat in played.winners for seat, played in match(player, players.at_random, games)) / games


def slowest_ms(games: int) -> float:
    played = (play(seed, dict.fromkeys(COLOURS[:4], players.full)) for seed in range(games))
    return 1000 * max(max(seconds) for x in played for seconds in x.seconds.values())


def first_release(games: int) -> Figures:
    won = sum(seat in played.winners for seat, played in match(players.full, players.first_release, games))
    yield from share("captain_vs_first_release", won, games)


def even_battles(battles: int) -> Figures:
    """Each is fought twice, from both sides."""
    meetings = [meeting(seed, within=1.1) for seed in range(battles // 2)]
    attacking = sum(fight(m, players.full, players.first_release).winner == "attacker" for m in meetings)
    defending = sum(fight(m, players.first_release, players.full).winner == "defender" for m in meetings)
    yield from share("captain_even_battles", attacking + defending, 2 * len(meetings))
    yield from share("captain_even_battles_attacking", attacking, len(meetings))
    yield from share("captain_even_battles_defending", defending, len(meetings))


def odds_error(battles: int) -> Figures:
    """The attacker and the defender are told the odds in turn."""
    told = []
    for seed in range(battles):
        m = meeting(100_000 + seed, within=1.5)
        seat, side = [("Red", "attacker"), ("Blue", "defender")][seed % 2]
        chance = battle_odds(View(**vars(engaged(m)), seat=seat), "Rd01", "Bu01").chance
        told.append((chance, fight(m, players.full, players.full).winner == side))
    gaps = []
    for stated, won, size in _bands(told):
        rate, low, high = (x for _, x in share("", round(won * size), size))
        gaps.append(
            (abs(rate - stated), max(0, low - stated, stated - high), max(stated - low, high - stated))
        )
    keys = "odds_error", "odds_error_low", "odds_error_high"
    yield from zip(keys, map(max, zip(*gaps, strict=True)), strict=True)


def unseen_odds_error(games: int) -> Figures:
    """The odds told against a legion that is partly unseen, beside those told with every legion in sight."""
    told: list[tuple[float, float]] = []
    for seed in range(games):
        seats = dict.fromkeys(COLOURS[: 2 + seed % 3], players.full)
        play(200_000 + seed, seats, estimated=True, watch=partial(_compare_odds, told, random.Random(seed)))
    yield "unseen_odds_error", max(abs(stated - true) for stated, true, _ in _bands(told))
    sure = [true for stated, true in told if stated >= 0.9]
    yield "unseen_odds_upsets", sum(true < 0.5 for true in sure) / len(sure)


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


LONG = {
    "match": (first_release, 200),
    "battles": (even_battles, 2200),
    "odds": (odds_error, 2000),
    "unseen": (unseen_odds_error, 60),
}
"""Those that `--quick` leaves out, with their sizes."""
