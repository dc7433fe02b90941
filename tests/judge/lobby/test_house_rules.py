"""House rules and places, from the command line to the archive."""

import json

import pytest

from adjudicator.archive.record import ArchiveError, read
from adjudicator.archive.verifying import verify
from adjudicator.rules.house import HOUSE_RULES
from tests.support.club import Club, ClubGame
from tests.support.commands import invoke

PLAYERS = ("--player", "red@example.org", "--player", "blue@example.org")


def new(club, *options):
    done = invoke(
        "game", "new", "amber", *PLAYERS, "--seed", 1, "--deadline", "off", *options, config=club.config_path
    )
    club.tick()
    return done


def test_from_the_first_mail_to_the_archive(tmp_path):
    club = Club(tmp_path)
    note = "Round 2. <b>Be kind.</b>\nWrite to gm@example.org"
    assert (
        new(club, "--house", "WBC two player", "--house", "no-titan-teleport", "--note", note).exit_code == 0
    )
    game = ClubGame(club, "amber")
    first = game.latest("Blue")
    for name in ("no-titan-teleport", "wbc-two-player", *HOUSE_RULES["wbc-two-player"].includes):
        assert first.says(f"House rule {name}: {HOUSE_RULES[name].text}")
    assert first.says("Round 2. <b>Be kind.</b>") and first.says("Write to gm@example.org")
    assert "<b>Be kind" not in first.message.get_body(("html",)).get_content()
    for order in ("rule 2.3", "rule reroll-2-5", "Rule house"):
        assert game.write("Blue", order).says(HOUSE_RULES["reroll-2-5"].text)

    mover, other = game.state.seats
    marker, prey = game.state.legions
    game.operator("dice 2 because so")
    game.write(mover, f"split {marker}: Titan Centaur Gargoyle Ogre\nroll")
    game.operator("dice 5 because so")
    game.write(mover, "mulligan")
    game.write(mover, "mulligan")
    assert game.state.mulligans == 2
    game.play_until(lambda state: state.turn == 2 and state.phase == "move")
    marker, prey = sorted(
        (x for x, held in game.state.contents.items() if "Titan" in held),
        key=lambda x: game.state.legions[x].seat != mover,
    )
    land = game.state.legions[prey].land
    assert not game.operator(f"place {marker} at {land}\nas {mover}: engage {land}\nbecause so").refused
    game.write(other, "propose both die")
    end = game.write(mover, "accept")
    (winner,) = game.state.result.winners
    loser = other if winner == mover else mover
    assert end.says("A die broke the tie") and end.says(f"Places: 1. {winner}, 2. {loser}.")

    folder = club.config.judge.archive / "amber"
    said = invoke("archive", "verify", folder).output
    assert "House rules: wbc-two-player, no-titan-teleport." in said and "Verified" in said
    page = (folder / "index.html").read_text()
    assert "wbc-two-player, no-titan-teleport" in page and f"1. {winner}, 2. {loser}" in page
    record = json.loads((folder / "game.json").read_text())
    assert record["places"] == {winner: 1, loser: 2}
    assert "Be kind" in record["options"]["note"] and "gm@" not in record["options"]["note"]
    for forged in ({"places": {winner: 2, loser: 1}}, {"options": record["options"] | {"house": []}}):
        (folder / "game.json").write_text(json.dumps(record | forged))
        with pytest.raises(ArchiveError, match="but its log gives"):
            verify(read(folder))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (("--house", "no-towers"), "There is no house rule 'no-towers'"),
        (("--house", "opposite-towers", "--player", "captain"), "is for 2 players, not 3"),
        (("--note", "x" * 4001), "4000 characters at most"),
    ],
)
def test_a_wrong_choice_creates_nothing(tmp_path, options, why):
    club = Club(tmp_path)
    done = new(club, *options)
    assert done.exit_code == 1 and why in done.output
    assert "no games" in invoke("game", "list", config=club.config_path).output
