"""Times the commands that read every finished game. `python -m benchmarks.results` runs only these."""

import random
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

from sqlmodel import insert

from adjudicator.judge.members import people
from adjudicator.store.games import GameRow, Member, game_named, members_of
from tests.support.club import Club
from tests.support.commands import run

GAMES, PEOPLE = 5000, 400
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


def _seconds(club: Club, words: tuple[str, ...]) -> float:
    """Processor time, which other work on the machine changes little. The database is in the page cache."""
    start = time.process_time()
    output = run(club.config_path, *words)
    assert len(output.splitlines()) > PEOPLE
    return time.process_time() - start


def measure(folder: Path) -> dict[str, float]:
    club = club_of(folder)
    return {key: median(_seconds(club, words) for _ in range(5)) for key, words in _COMMANDS.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(measure(Path(scratch)))
