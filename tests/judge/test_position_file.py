"""Bringing a game over from a position file, and correcting its legions."""

import re
from itertools import count
from pathlib import Path

import pytest

from adjudicator.archive.record import read as read_archive
from adjudicator.archive.verifying import verify
from adjudicator.errors import OperatorError
from adjudicator.judge.position_file import read, write
from adjudicator.keys import mask_keys
from adjudicator.rules import Game, replay
from adjudicator.rules.referee.start import begin_from
from adjudicator.rules.setup import Army, Setup, Stack, setup_of
from tests.archive.games import play
from tests.rules.soundness import assert_sound
from tests.support.club import Club, ClubGame
from tests.support.commands import invoke
from tests.support.games import Table

PAGE = (Path(__file__).parents[2] / "docs" / "positions.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
OTHERWISE = EXAMPLE.replace("Titan, 2 Trolls, Ranger", "Angel, Lion, 2 Trolls").replace(
    "Angel, 3 Lions", "Titan, Ranger, 2 Lions"
)
PLAYERS = ("--player", "red@example.org", "--player", "blue@example.org")


def changed(*pairs, text=EXAMPLE):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def faults(text):
    with pytest.raises(OperatorError) as raised:
        read(text)
    return [line.strip() for line in str(raised.value).splitlines()]


@pytest.fixture
def start(tmp_path):
    folders = (tmp_path / str(n) for n in count())

    def start(text=EXAMPLE, **options):
        setup = read(text)
        return Club(next(folders)).start(
            players=setup.colours, position=setup, variant=setup.variant, **options
        )

    return start


def test_the_example():
    red = (
        Stack("Rd01", 42, ("Ranger", "Titan", "Troll", "Troll")),
        Stack("Gd03", 105, ("Angel", "Lion", "Lion", "Lion"), ("Lion", "Lion")),
    )
    blue = (Stack("Bu01", 300, ("Angel", "Cyclops", "Cyclops", "Titan")),)
    dead = ("Centaur",) * 3 + ("Ogre",) * 7 + ("Troll",)
    setup = Setup(40, "Blue", (Army("Red", 412, red, ("Gold",)), Army("Blue", 230, blue)), dead)
    assert read(EXAMPLE) == read(write(setup)) == setup
    game = replay(begin_from(setup), Game())
    assert_sound(game)
    assert (game.supply["Ogre"], game.supply["Troll"], len(game.seats["Red"].markers)) == (18, 25, 22)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.upper(),
        EXAMPLE.lower().replace(" = ", "\u00a0=\t"),
        re.sub(r'"(.*?)"', "\u201c\\1\u201d", EXAMPLE),
        changed("colour", "color", '["Gold"]', '"gold"', "412", '"412"', "42", '"Swamp 42"', "Rd01", "rd 1"),
        changed("Titan, 2 Trolls, Ranger", "tit troll, Troll and a ranger", "2 Cyclopes", "two Cyclops"),
        changed(
            "2 Trolls", "Troll 2", "3 Lions", "Lion x3", "7 Ogres", "7xOgre", "3 Centaurs", "Centaur (3)"
        ),
        changed('"Titan, 2 Trolls, Ranger"', '["Titan", "2 Trolls", "Ranger"]', "Rd01", "Cross"),
    ],
)
def test_it_may_be_typed_freely(text):
    assert read(text) == read(EXAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("turn = 40", "", "turn: It is missing."),
        ("40", "0", "turn: A turn is from 1"),
        ("40", "true", "turn: It needs a whole number"),
        ('mover = "Blue"', 'mover = "Green"', "mover: Green has no seat"),
        ("7 Ogres", "26 Ogres", "dead: The game has 25 Ogres, not 26: dead 26."),
        ("7 Ogres", "Angel", "dead: Leave out the Angel"),
        ("7 Ogres", "Ogres", "dead: Say how many"),
        ("score = 412", "scor = 412", "seat 1 (Red): 'scor' is not a key. Did you mean score?"),
        ("412", "-5", "seat 1 (Red), score:"),
        ("412", "412\nScore = 3", "seat 1 (Red), score: It is given twice."),
        ("230", "230\nturn = 3", 'seat 2 (Blue): "turn" belongs above'),
        ("230", '230\ncaptured = "Gold"', "seat 2 (Blue), captured: Red has captured Gold's markers too."),
        ('"Gold"', '"Gold", "Blue"', "seat 1 (Red), captured: Blue still has a seat"),
        ('["Gold"]', "[]", "seat 1 (Red), legion 2 (Gd03), marker: Gd03 is Gold's marker"),
        ("Gd03", "Rd01", "seat 1 (Red), legion 2 (Rd01), marker: Rd01 is already on another"),
        ("Gd03", "Rd13", "seat 1 (Red), legion 2, marker:"),
        ("300", "42", "seat 2 (Blue), legion 1 (Bu01), land: Rd01 is in Swamp 42 too."),
        ("300", '"Jungle 300"', "seat 2 (Blue), legion 1 (Bu01), land: Land 300 is Tower, not Jungle."),
        ("2 Trolls", "6 Trolls", "seat 1 (Red), legion 1 (Rd01), characters: A legion holds 1 to 7"),
        (
            "Titan, 2",
            "Titna, 2",
            'seat 1 (Red), legion 1 (Rd01), characters: "titna" is not a character. Did',
        ),
        ("Titan, 2", "2", "seat 1 (Red), legions: It holds no Titan."),
        ("Angel, 3", "Titan, 3", "seat 1 (Red), legions: A seat has only one Titan."),
        ('"2 Lions"', '"4 Lions"', "seat 1 (Red), legion 2 (Gd03), shown: It cannot have shown 4 Lions"),
        ("turn = 40", 'turn = 40\nvariant = "chess"', "variant:"),
    ],
)
def test_a_fault_is_named_once_with_its_place(old, new, fault):
    _, found = faults(changed(old, new))
    assert found.startswith(fault)


def test_every_fault_is_named():
    assert "\n  ".join(faults(changed("Centaurs", "Centuar", "300", "42"))) in PAGE
    assert len(faults(changed("7 Ogres", "30 Ogres, Orc, Angel", "412", "[]", "Bu01", "Bk01"))) == 1 + 5


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "turn: It is missing"),
        ("turn = 1\nmover = Blue", "line 2"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 100_001, "at most 100,000"),
        ("seat = 3", "seat: Each has to be a table"),
        (changed("7 Ogres", "99 Ogres, " * 9000), "dead: That is more than the game holds."),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_position(text, why):
    assert why in " ".join(faults(text))


@pytest.mark.parametrize(("seed", "players", "variant"), [(1, 4, "standard"), (2, 4, "twins")])
def test_any_turn_of_a_real_game_can_be_written_and_taken_up(seed, players, variant):
    table = Table(seed, players, variant)
    for turn in (1, 2, 9):
        game = play(table, until=lambda game, turn=turn: game.turn == turn).game
        again = replay(begin_from(read(write(setup_of(game, {})))), Game())
        assert_sound(again)
        assert (again.contents, again.supply, again.question) == (game.contents, game.supply, game.question)
        assert all(again.partners(seat) == game.partners(seat) for seat in again.seats)


def test_the_command_line(tmp_path):
    club, path = Club(tmp_path), tmp_path / "amber.toml"

    def game(*words):
        return invoke("game", *words, config=club.config_path)

    for text, more, why in [
        (changed("300", "42"), (), "has a fault"),
        (EXAMPLE, ("--player", "captain"), "has 2 seats (Red, Blue), and 3 players"),
        (EXAMPLE, ("--turn-limit", 39), "past the turn limit"),
    ]:
        path.write_text(text)
        assert why in game("new", "amber", "--position", path, *PLAYERS, *more).output
    assert "no games" in game("list").output
    assert game("new", "amber", "--position", path, *PLAYERS, "--gm", "blue@example.org").exit_code == 0
    written = read(game("position", "amber").output)
    assert replay(begin_from(written), Game()) == ClubGame(club, "amber").state
    assert written.seats[0].legions[0].shown == ("Lion", "Lion")
    club.tick()
    assert any(x.says("The GM has peeked: looked at every legion") for x in club.mail_to("Red"))


def told(game, seat):
    return [mask_keys(mail.text) for mail in game.club.mail_to(seat)]


def test_a_seat_learns_what_another_holds_in_all_and_no_more(start):
    one, other = start(), start(OTHERWISE)
    assert told(one, "Blue") == told(other, "Blue") and told(one, "Red") != told(other, "Red")
    witness = one.log.witness("Blue")
    knowledge = witness.ledger.knowledge(witness.view)
    assert (knowledge.certain["Gd03"], knowledge.certain["Rd01"]) == (("Lion", "Lion"), ())
    assert one.latest("Blue").says("Red held in all: Titan, Angel, Ranger, 2 Trolls, 3 Lions")


def test_it_is_played_rewound_and_verified(start):
    game = start(changed("Red", "Brown", "Rd01", "Br01", "Gd03", "Gd12"), gm="gm")
    first = game.state
    game.play_until(lambda state: state.turn == 41 and state.phase == "move")
    (file,) = game.write("gm", "peek position").message.iter_attachments()
    assert "is not in it" in file.get_content() and read(file.get_content()).turn == 41
    game.operator("rewind 1 because of a slip")
    assert game.state == first
    game.play_until(lambda state: state.turn == 41)
    assert game.write("Blue", "history 1").says("There has been no turn 1")
    game.operator("end game because it is late")
    found = verify(read_archive(game.club.config.judge.archive / "amber"))
    assert found.from_position and found.places == {"Brown": 1, "Blue": 2}


def test_a_private_correction_is_told_to_its_seat_alone(start):
    one, other = start(gm="gm"), start(gm="gm")
    one.write("gm", "correct Rd01: Titan, Troll x2, Hydra because it was mistyped")
    other.write("gm", "correct Rd01: Angel, 3 Lions; Gd03: Titan Hydra Troll Troll because it was mistyped")
    assert one.state.contents["Rd01"] == other.state.contents["Gd03"] == ("Hydra", "Titan", "Troll", "Troll")
    assert told(one, "Blue") == told(other, "Blue")
    assert one.latest("Blue").says("The GM corrected Red's legions")
    assert one.latest("Red").says("It was `correct Rd01: Titan Troll Troll Hydra`")


def test_a_refused_private_correction_by_a_gm_who_plays_is_announced_without_its_words(start):
    game = start(gm="Red")
    game.write("gm", "correct Rd01: 4 Serpents because so")
    assert game.latest("Blue").says("The GM has peeked: tried `correct (in private)`.")


def test_legions_are_created_and_disbanded_by_mail(start):
    game = start(gm="gm")
    game.write("gm", "create Gd07 at Brush 3 with 2 ogres and a Troll\ndisband Gd03\nbecause so")
    assert game.state.contents["Gd07"] == ("Ogre", "Ogre", "Troll") and "Gd03" not in game.state.legions
    assert game.latest("Blue").says("The GM created Red's legion Gd07 in Brush 3, with Troll, 2 Ogres.")


def test_a_character_in_battle_is_named_by_its_hex(stage):
    game = stage.battle("Ogre:A1 Ogre:B1:3 Lion:C1", "Troll:F4 Centaur:F1")
    assert not game.operator("remove the Ogre at A1\nslay F4\nbecause so").refused
    assert [x.hex for x in game.state.battle.pieces] == ["B1", "C1", "F1"]
    assert game.latest("Blue").says("The GM ruled the Troll at F4 slain.")
