"""Whether ending a game costs more when the archive folder is full."""

import os
import time
from pathlib import Path
from statistics import median

from adjudicator.archive import folders
from adjudicator.demo.players import HABITS
from tests.support.club import Club

OTHERS = 1000
_ROUNDS = 7
_TURNS = 10


def _end(club: Club) -> float:
    """The seconds from the GM's command until the last mails are queued and the index is written."""
    game = club.game("amber")
    start = time.perf_counter()
    ending = game.operator("end game because of a benchmark")
    seconds = time.perf_counter() - start
    rewinding = game.operator(f"rewind turn {_TURNS} {game.state.result.winners[0]} because of a benchmark")
    assert not ending.refused and not rewinding.refused
    return seconds


def measure(folder: Path) -> dict[str, float]:
    _, among_many = clubs = [Club(folder / name) for name in ("alone", "among many")]
    for club in clubs:
        club.start(players=4, html=True).play_until(lambda state: state.turn > _TURNS, HABITS)
        _end(club)
    shelf = among_many.config.judge.archive
    for number in range(OTHERS):
        folders.write(shelf / f"other-{number}", {})
        os.link(shelf / "amber" / "game.json", shelf / f"other-{number}" / "game.json")
    none, many = (median(each) for each in zip(*(map(_end, clubs) for _ in range(_ROUNDS)), strict=True))
    return {"ending_ms": 1000 * none, "many_archives_ratio": many / none}
