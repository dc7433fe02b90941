"""Games to archive, and a judge's command line to do it with."""

import json
from dataclasses import dataclass
from pathlib import Path

from adjudicator import log
from adjudicator.captain import choose
from adjudicator.demo.players import HABITS
from adjudicator.store import Database
from adjudicator.store.game_values import GameOptions
from adjudicator.store.games import GameRow, LogEntry, Member
from tests.support.club import Club, ClubGame, create_database
from tests.support.commands import invoke
from tests.support.games import Table

MARKUP = "</script><script>window.hacked = 1</script><img src=x onerror=window.hacked=1><!--"


def refusal(result):
    """The one line with which a command failed."""
    (line,) = result.output.splitlines()
    assert result.exit_code == 1, line
    return line


def record_in(folder):
    return json.loads((folder / "game.json").read_text())


def play(table, until=lambda game: False):
    while not table.game.result and not until(table.game):
        table.do(choose(table.view(table.game.question.seat), 7, quick=True))
    return table


def captains_game(seed, players, variant, turn_limit=None):
    return play(Table(seed, players, variant, turn_limit))


class Office:
    """A judge that is used only through its command line."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.config, self.database = folder, folder / "config.toml", folder / "judge.db"
        self.config.write_text(
            '[judge]\naddress = "judge@example.org"\ndatabase = "judge.db"\ncaptain = "quick"\n'
            '[maildir]\ninbox = "in"\noutbox = "out"\n'
        )

    def run(self, *words):
        return invoke(*words, config=self.config)

    def keep(self, name, table, **options):
        """Stores a game that was played through the library. A person holds Red."""
        game = table.game
        create_database(self.database)
        with Database(self.database) as database, database.transaction() as session:
            row = GameRow(
                name=name,
                variant=game.variant,
                seats=len(game.seats),
                status="ended" if game.result else "running",
                seeds=(table.dice.seed.hex(),),
                options=GameOptions(**options),
                created_at=table.entries[0].at,
                ended_at=table.entries[-1].at if game.result else None,
            )
            session.add(row)
            session.flush()
            session.add(Member(game_id=row.id, role="gm", address="gm@example.org"))
            for seat in filter(None, table.witnesses):
                address = "ann@example.org" if seat == "Red" else None
                session.add(Member(game_id=row.id, role="player", seat=seat, address=address))
            session.add_all(
                LogEntry(game_id=row.id, number=x.number, text=log.dump(x)) for x in table.entries
            )

    def export(self, name, *options, into=None):
        folder = into or self.folder / "archive" / name
        done = self.run("archive", "export", name, folder, *options)
        assert done.exit_code == 0, done.output
        return folder


@dataclass
class Troubled:
    club: Club
    game: ClubGame
    folder: Path
    midway: dict[str | None, Path]
    """Exports made while it was running, after it had been ended once and reopened."""


def _wounded(state):
    return state.battle and state.battle.stage == "maneuver" and any(x.hits for x in state.battle.pieces)


def troubled_game(folder):
    club = Club(folder)
    game = club.start("amber", gm="gm", seed=1)

    def rule(command, reason="of a slip"):
        receipt = game.operator(f"{command} because {reason}")
        assert not receipt.refused, receipt

    def until_split(turn):
        return game.play_until(lambda x: x.turn >= turn and x.question.kind == "split", HABITS).question.seat

    def angels_legion(seat):
        state = game.state
        return next(x for x in state.legions_of(seat) if "Angel" in state.contents[x.marker])

    game.write("Red", "memo: A private memo")
    game.write("Red", "press Blue: A private word")
    until_split(2)
    rule("rewind 6", MARKUP)
    seat = until_split(2)
    rule("dice 3")
    rule(f"as {seat}: roll")
    game.write(seat, f"move {angels_legion(seat).marker} to 1000")
    rule(f"allow {seat} 1")
    game.write(seat, "undo")
    rule("score Red 30")
    rule("replace Blue carol@example.org", "blue@example.org has left")
    rule(f"rewind turn 2 {seat} fresh dice")
    game.write(seat, "roll")
    enemy = "Red" if seat == "Blue" else "Blue"
    rule(f"place {angels_legion(seat).marker} {angels_legion(enemy).land}")
    game.play_until(_wounded)
    rule("dice 6 6")
    rule("replace Red captain")
    game.play_until(lambda state: not state.fixed_dice)
    before_the_end = game.log.view().log
    rule("end game")
    rule(f"rewind {before_the_end}")
    midway = {seat: folder / f"midway-{seat}" for seat in (None, "Blue")}
    for seat, place in midway.items():
        invoke(
            "archive", "export", "amber", place, *(["--as", seat] if seat else []), config=club.config_path
        )
    game.play_until(lambda state: not state.engagement, HABITS)
    if not game.state.result:
        rule("end game")
    return Troubled(club, game, club.config.judge.archive / "amber", midway)
