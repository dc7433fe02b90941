"""Two rule sets with the same names are played side by side, and neither shows in the other's game."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from adjudicator.log.codec import encode
from adjudicator.rules import STANDARD, RuleSet
from adjudicator.rules import events as e
from adjudicator.rules.setup import Army, Setup, Stack
from tests.support.club import Club
from tests.support.commands import run
from tests.web import tapping
from tests.web.site import WEB, Site


def _other():
    data = STANDARD.data
    data["masterboard"]["1"]["terrain"] = "Marsh"
    data["characters"]["Ogre"] |= {"power": 7, "skill": 3, "flies": True}
    data["battlelands"]["Marsh"] = {"ground": {"tree": "C3 D4", "bramble": "B1 C1 C2 D2 D5 E3 E4"}}
    return RuleSet.of(data)


RULES = {"amber": STANDARD, "other": _other()}


def _position(rules):
    """Red's Ogres are one step behind Blue's, so that any roll brings a battle in a Marsh."""
    red = Stack("Rd01", 300, ("Titan", "Ogre")), Stack("Rd02", 100, ("Ogre", "Ogre"))
    blue = Stack("Bu01", 600, ("Titan", "Ogre")), Stack("Bu02", 41, ("Ogre", "Angel"))
    return Setup(2, "Red", (Army("Red", 0, red), Army("Blue", 0, blue)), rules=rules)


def play(folder, names, turns):
    """Red taps on the page and Blue writes mail, one decision in each game by turns."""
    club = Club(folder, f"answers_per_hour = 100000\n{WEB}")
    games = [club.start(x, position=_position(RULES[x]), rules=RULES[x], turn_limit=turns) for x in names]
    for game in games:
        game.write("Red", "roll")
        game.write("Red", "move Rd02 to 41\ndone")
    with Site(club) as site:
        pages = {game: site.open(game, "Red") for game in games}
        while running := [game for game in games if game.state.question]:
            for game in running:
                tapping.play_out(game, {"Red": pages[game]}, until=game.state.__ne__)
    return {game.name: game for game in games}


def events_of(game):
    return [encode(event) for entry in game.entries() for event in entry.events]


def in_a_new_process(folder, turns):
    """The other game's events when it is played alone, and what `verify` says of both games' archives."""
    command = [sys.executable, "-m", "tests.whole_games.test_two_rule_sets", str(folder), str(turns)]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))


@pytest.mark.parametrize("turns", [2, pytest.param(12, marks=pytest.mark.long)])
@pytest.mark.slow
def test_interleaved_games_go_as_they_would_alone_and_their_archives_verify(tmp_path, turns):
    games = play(tmp_path / "both", RULES, turns)
    for name, power in ("amber", 6), ("other", 7):
        battle = next(
            x for entry in games[name].entries() for x in entry.events if isinstance(x, e.BattleBegan)
        )
        assert battle.terrain == "Marsh" and {x.power for x in battle.pieces if x.name == "Ogre"} == {power}
    # The standard game filled each cache first, so the other is the one that would have gone astray.
    alone, verdicts = in_a_new_process(tmp_path, turns)
    assert alone == events_of(games["other"])
    assert ["rule set of its own" in verdict for verdict in verdicts] == [False, True]


def test_each_game_is_read_described_and_drawn_by_its_own_rule_set(tmp_path):
    club = Club(tmp_path, WEB)
    amber, other = (club.start(name, rules=rules, html=True) for name, rules in RULES.items())
    assert amber.write("Red", "help Ogre\nmap Plains 1").says("power 6, skill 2")
    assert other.write("Red", "help Ogre\nmap Marsh 1").says("power 7, skill 3")
    assert other.latest("Red").says("C3 D4 (nobody can stand there)")
    assert amber.write("Red", "map Marsh 1").says("Land 1 is Plains, not Marsh")
    assert other.write("Red", "move Rd01 to Plains 1").says("Land 1 is Marsh, not Plains")
    with Site(club) as site:
        art = [site.open(game, "Red").ask("art") for game in (amber, other)]
    assert [x["masterboard"]["lands"]["1"]["terrain"] for x in art] == ["Plains", "Marsh"]
    assert [bool(x["characters"]["Ogre"].get("flies")) for x in art] == [False, True]
    assert art[0]["battlelands"]["Marsh"] != art[1]["battlelands"]["Marsh"]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    events = events_of(play(folder / "alone", ["other"], int(sys.argv[2]))["other"])
    archives = (folder / "both/archive" / name for name in RULES)
    print(json.dumps([events, [run(folder / "no config", "archive", "verify", x) for x in archives]]))
