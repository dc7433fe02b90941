"""`peek position`: a game written as a position file."""

from adjudicator.fog import Witness
from adjudicator.judge import position_file
from adjudicator.judge.open_game import OpenGame
from adjudicator.log import line_of_play
from adjudicator.rules import Game, replay
from adjudicator.rules.setup import setup_of


def as_file(game: OpenGame) -> str:
    """The game at the start of the present turn, since a position file can describe no other moment."""
    line, start, public = line_of_play(game.entries()), Game(), Witness.of(None)
    position, played = Game(), 0
    for count, entry in enumerate(line, 1):
        position = replay(entry.events, position)
        if _begins_turn(position):
            start, played = position, count
    for entry in line[:played]:
        public.follow(entry)
    heading = f"{game.row.name}, as {start.mover}'s turn {start.turn} began. This holds every secret."
    if start != position:
        heading += f"\nWhat has happened since log {public.view.log} is not in it."
    if start.house:
        heading += f"\nIts house rules: {' '.join(f'--house {name}' for name in start.house)}"
    return position_file.write(setup_of(start, public.ledger.knowledge(public.view).certain), heading)


def _begins_turn(p: Game) -> bool:
    unsplit = len({legion.land for legion in p.legions.values()}) == len(p.legions)
    return bool(p.question and p.question.kind == "split" and unsplit)
