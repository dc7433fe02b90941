"""Times the commands that read every finished game. `python -m benchmarks.results` runs only these."""

import os
import random
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

from sqlmodel import insert

from adjudicator.judge.members import people
from adjudicator.store.games import GameRow, Member, game_named, members_of
from tests.support.club import Club

GAMES, PEOPLE, RUNS = 5000, 400, 5
_COMMANDS = {
    "standings_seconds": ("standings", "League"),
    "game_list_seconds": ("game", "list"),
    "ratings_seconds": ("ratings",),
}


def _columns(row: GameRow | Member) -> dict[str, object]:
    return {name: getattr(row, name) for name in type(row).model_fields}


def club_of(folder: Path) -> Club:
    """One game of four is played and ended. Its rows are copied, with other people in the seats."""
    club, chance = Club(folder), random.Random(1)
    played = club.start(players=4, event="League")
    played.first_moves(4)
    for seat in ("Red", "Blue", "Green"):
        played.operator(f"eliminate {seat} because of a benchmark")
    with club.database.transaction() as session:
        row = game_named(session, played.name)
        gm, *players = members_of(session, row.id)
        everybody = [people.at(session, f"p{number}@example.org") for number in range(PEOPLE)]
        for number, person in enumerate(everybody):
            person.name = f"Player {number}"
        games, members = [], []
        for game in range(2, GAMES + 1):
            ended_at = row.ended_at + timedelta(hours=game)
            games.append(_columns(row) | {"id": game, "name": f"game-{game}", "ended_at": ended_at})
            members.append(_columns(gm) | {"id": None, "game_id": game})
            for member, person in zip(players, chance.sample(everybody, 4), strict=True):
                who = {"address": person.mailbox, "person_id": person.id, "entrant": f"{person.id:016x}"}
                record = replace(member.attendance, kept=chance.randrange(200), missed=chance.randrange(5))
                members.append(_columns(member) | who | {"id": None, "game_id": game, "attendance": record})
        session.connection().execute(insert(GameRow), games)
        session.connection().execute(insert(Member), members)
    club.database.close()
    return club


def _processor_time() -> float:
    """Of this process's children that have ended. Other work on the machine changes it little."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _seconds(*words: str | Path, lines: int = 0) -> float:
    """The median for a new Python process, which has to print at least so many lines."""
    # pip compiles what it installs. In a checkout, the first run does that, and so it is not counted.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    times = []
    for _ in range(1 + RUNS):
        start = _processor_time()
        output = subprocess.check_output([sys.executable, *words], env=environment)
        times.append(_processor_time() - start)
        assert len(output.splitlines()) >= lines
    return median(times[1:])


def measure(folder: Path) -> dict[str, float]:
    command = ("-m", "adjudicator", "--config", club_of(folder).config_path)
    return {key: _seconds(*command, *words, lines=PEOPLE) for key, words in _COMMANDS.items()} | {
        "help_seconds": _seconds(*command, "--help", lines=10),
        "libraries_seconds": _seconds("-c", "import click, sqlmodel"),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(measure(Path(scratch)))
