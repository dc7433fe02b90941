"""Adds samples of the present formats: `python -m tests.formats.keep`. Older samples are never made again."""

import gzip
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import text

from adjudicator.archive import exporting
from adjudicator.demo.players import HABITS
from adjudicator.store.games import game_named
from tests.support.club import Club

SAMPLES = Path(__file__).with_name("samples")


def _keep(name, content):
    path = SAMPLES / f"{name}.gz"
    if not path.exists():
        path.write_bytes(gzip.compress(content, mtime=0))
        print(f"Wrote {path}")


def _wounded(state):
    return state.battle and state.battle.stage == "maneuver" and any(x.hits for x in state.battle.pieces)


def main(folder):
    club = Club(folder)
    finished = club.start("finished", gm="gm", seed=1)
    finished.play_until(_wounded)
    finished.operator("rewind 20 fresh dice because of a sample\nscore Red 30 because of a sample")
    finished.play_until(habits=HABITS)

    battle = club.start("battle", players=["Red", "Blue", "captain"], gm="gm", seed=1)
    asked = battle.play_until(_wounded).question.seat
    battle.operator("observer add watcher@example.org\nextend 1 day because of a sample")
    battle.write(
        asked, "memo Keep the Titan back\n\nauto muster\naway 2027-02-01 to 2027-02-03\nappeal: a sample"
    )
    battle.write(asked, "plan\nroll\nend")
    battle.write(asked, "flee")

    SAMPLES.mkdir(exist_ok=True)
    with club.database.transaction() as session:
        for name in ("battle", "finished"):
            record = exporting.files(session, game_named(session, name))["game.json"]
            _keep(f"archive-{json.loads(record)['version']}-{name}.json", record)
        revision = session.scalar(text("SELECT version_num FROM alembic_version"))
        # As the daemon does to old mail. The last report to each address is there to be replied to.
        last = "SELECT max(id) FROM outgoing WHERE game = 'battle' GROUP BY recipient"
        session.execute(text(f"UPDATE outgoing SET raw = x'' WHERE id NOT IN ({last})"))
    club.database.close()
    with closing(sqlite3.connect(club.database.path)) as connection:
        connection.execute("VACUUM INTO ?", [str(folder / "sample.db")])
    _keep(f"database-{revision}.db", (folder / "sample.db").read_bytes())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
