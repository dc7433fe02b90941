"""What one mail costs the judge in the middle of a real game."""

import time
from pathlib import Path
from statistics import mean, median, quantiles

from adjudicator.demo.players import HABITS
from adjudicator.mail import compose_reply
from adjudicator.store.mail import Incoming
from tests.support.club import Club, ClubGame

FROM_TURN = 15
MAILS = 60


def seconds_to_judge(game: ClubGame, seat: str, orders: str) -> float:
    """From the start of a reply's transaction to its commit, with every report that it causes."""
    club, report, before = game.club, game.latest(seat), game.state
    raw = compose_reply(report.raw, report.to, orders, club.now)
    start = time.perf_counter()
    with club.database.transaction() as session:
        mail = Incoming(digest="", sender=report.to, size=len(raw), arrived_at=club.now, raw=raw)
        club.judge.handle(session, mail)
        club.judge.games_due(session, club.now)
    seconds = time.perf_counter() - start
    club.tick()
    assert game.state != before, f"A refusal was timed:\n{game.latest(seat).text}"
    return seconds


def measure(folder: Path, games: int) -> dict[str, float]:
    seconds, legions = [], []
    for seed in range(games):
        club = Club(folder / f"mid-game-{seed}", "answers_per_hour = 100000")
        game = club.start(players=4, seed=seed)
        for seat in game.play_until(lambda state: state.turn >= FROM_TURN, HABITS).seats.values():
            if not seat.out:
                game.write(seat.name, "set reports html")
        for _ in range(MAILS):
            if not (question := (state := game.state).question):
                break
            orders = "\n".join(game.scripted(question.seat, HABITS).orders())
            seconds.append(seconds_to_judge(game, question.seat, orders))
            legions.append(len(state.legions))
    return {
        "mail_ms": 1000 * median(seconds),
        "mail_ms_95": 1000 * quantiles(seconds, n=20)[-1],
        "mail_legions": mean(legions),
    }
