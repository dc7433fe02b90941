"""Who is absent, games that count for nothing, and coming back after a withdrawal."""

from datetime import timedelta

import pytest

from tests.support.commands import run
from tests.support.season import Season


def started(tmp_path, settings, entrants):
    cup = Season(tmp_path, settings, entrants)
    cup.do("event start Cup")
    return cup


def wait(cup, days=2):
    cup.club.wait(timedelta(days=1), days=days)


def withdrawn(cup):
    return {row[1] for row in cup.view.standings if row[-1] == "withdrawn"}


def stop(cup, name):
    assert not cup.club.game(name).operator("end game because of the test").refused


@pytest.mark.parametrize("ruling", ["end game", "end game winner Blue"])
def test_nobody_is_absent_who_was_never_late(tmp_path, ruling):
    cup = started(tmp_path, "heats", 3)
    assert not cup.club.game("cup-1-1").operator(f"{ruling} because of the test").refused
    assert not withdrawn(cup) and cup.seating() == [["Ann", "Bob", "Cy"]]


def test_all_who_let_the_first_deadline_pass_are_absent_alike(tmp_path):
    cup = started(tmp_path, "standbys off", 4)
    cup.club.game("cup-1-1").write(cup.seats("cup-1-1")["Di"], "status")
    wait(cup, 4)
    stop(cup, "cup-1-1")
    assert withdrawn(cup) == {"Ann", "Bob", "Cy"} and cup.view.winner == "Di"
    assert "Entries: 4, with 3 withdrawn." in cup.do("event show Cup")
    cup.do("event void Cup: cup-1-1 because the mail was down")
    wait(cup)
    assert len(cup.seats("cup-2-1")) == 4


def test_a_game_in_which_nobody_moved_is_in_no_tie_break_and_has_no_places(tmp_path):
    cup = started(tmp_path, "table 2, no final, pause off", 4)
    for name in cup.games("running"):
        stop(cup, name)
    assert cup.last_letter("Ann").says("cup-1-1, counts for nothing, since nobody had moved: Ann, Di")
    cup.award_all()
    assert (cup.column("Points"), cup.column("Opp.")) == ([1000, 1000, 100, 100], [100, 100, 1000, 1000])


def test_a_forfeit_is_not_called_an_absence(tmp_path):
    cup = started(tmp_path, "knockout", 2)
    cup.do("event forfeit Cup: Ann because she has left")
    assert "1. Bob, Ann (forfeit)" in cup.do("event show Cup")


@pytest.fixture
def absent(tmp_path):
    """Ann has won in the first heat and was absent from the second. The final is seated without her."""
    cup = started(tmp_path, "table 2, advance 2", 4)
    cup.award_all()
    wait(cup)
    (cup.missed,) = [x for x in cup.games("running") if "Ann" in cup.seats(x)]
    seats = cup.seats(cup.missed)
    cup.club.game(cup.missed).operator(f"replace {seats['Ann']} with Zed <zed@example.org> because she left")
    for name in cup.games("running"):
        stop(cup, name)
    assert withdrawn(cup) == {"Ann"} and "Ann" not in cup.seating()[0]
    return cup


@pytest.mark.parametrize("way", ["void", "enter", "be entered"])
def test_whoever_is_back_before_the_final_is_seated_by_the_results(absent, way):
    (displaced,) = set(absent.seating()[0]) - {"Bob"}
    order, who = {
        "void": (f"void Cup: {absent.missed} because so", "op"),
        "enter": ("enter Cup", "Ann"),
        "be entered": ("enter Cup: Ann", "op"),
    }[way]
    assert "Ann has a seat in the final" in absent.do(f"event {order}", who)
    assert absent.last_letter(displaced).says("Ann is back and ranks higher, so you no longer have a seat")
    wait(absent)
    assert sorted(absent.seats("cup-final")) == ["Ann", "Bob"] and not absent.view.needs


def test_a_rewind_takes_the_withdrawal_back(absent):
    absent.rewind(absent.missed)
    assert not withdrawn(absent)
    assert any("no longer withdrawn" in x.subject for x in absent.club.mail_to("Ann"))


def test_a_void_leaves_a_withdrawal_that_the_entrant_has_since_asked_for(absent):
    absent.do("event withdraw Cup", "Ann")
    absent.do(f"event void Cup: {absent.missed} because so")
    assert withdrawn(absent) == {"Ann"}


def test_a_return_after_the_final_has_begun_is_put_to_the_organiser(absent):
    wait(absent)
    assert "has begun. The organiser is asked" in absent.do("event enter Cup", "Ann")
    assert absent.last_letter("op").says("Ann would play the final")
    absent.do("event reseat Cup")
    assert sorted(absent.seats("cup-final")) == ["Ann", "Bob"]


@pytest.mark.parametrize("settings", ["table 2, rounds 1", "knockout"])
def test_a_finalist_who_withdrew_gets_the_seat_back_until_the_final_begins(tmp_path, settings):
    cup = started(tmp_path, settings, 4)
    cup.award_all()
    cup.do("event withdraw Cup", "Ann")
    cup.do("event enter Cup", "Ann")
    wait(cup)
    assert sorted(cup.seats("cup-final")) == ["Ann", "Bob"]


def test_a_finalist_who_withdrew_and_is_back_too_late_is_told_so(tmp_path):
    cup = started(tmp_path, "table 2, rounds 1", 4)
    cup.award_all()
    cup.do("event withdraw Cup", "Ann")
    wait(cup)
    assert "That seat is lost" in cup.do("event enter Cup", "Ann") and not cup.view.needs
    assert "Ann, who withdrew and came back too late" in cup.refusal("event reseat Cup")


def test_a_void_gives_no_second_rung_to_somebody_who_has_returned_to_a_ladder(tmp_path):
    cup = started(tmp_path, "ladder", 2)
    cup.do("event challenge Ann", "Bob")
    cup.club.game("cup-1").operator("replace Blue with Zed <zed@example.org> because Ann has left")
    cup.award("cup-1", "Bob")
    cup.do("event enter Cup", "Ann")
    cup.do("event void Cup: cup-1 because so")
    assert cup.column("Player") == ["Bob", "Ann"]


def test_in_a_final_in_which_nobody_moved_whoever_stayed_wins(tmp_path):
    cup = started(tmp_path, "table 3, rounds 1, pause off", 6)
    cup.award_all()
    game, seats = cup.club.game("cup-final"), cup.seats("cup-final")
    leaves = next(name for name, seat in seats.items() if seat == game.state.mover)
    silent, stays = (x for x in cup.column("Player")[:3] if x != leaves)
    game.write(seats[stays], "status")
    game.write(seats[leaves], "resign")
    game.write(seats[leaves], "confirm")
    stop(cup, "cup-final")
    assert cup.column("Player")[:3] == [stays, silent, leaves] and cup.view.winner == stays


def test_a_forfeit_makes_a_winner_of_an_opponent_who_has_not_moved_yet(tmp_path):
    cup = started(tmp_path, "knockout", 2)
    (name,) = cup.games()
    game, seats = cup.club.game(name), cup.seats(name)
    leaves, stays = sorted(seats, key=lambda x: seats[x] != game.state.mover)
    game.first_moves(1)
    cup.do(f"event forfeit Cup: {leaves} because so")
    assert cup.view.winner == stays and not game.latest(seats[stays]).says("never played")
    assert {x.name: x.place for x in cup.view.rounds[0].tables[0].seats}[stays] == 1
    for command in (["standings", "Cup"], ["ratings"]):
        shown = run(cup.club.config_path, *command)
        assert shown.index(stays) < shown.index(leaves)


def test_a_swap_gives_no_seat_to_somebody_who_is_knocked_out(tmp_path):
    cup = started(tmp_path, "knockout", 4)
    cup.award_all()
    ((seated, _),) = cup.seating()
    out = cup.column("Player")[-1]
    assert f"{out} is out of Cup" in cup.refusal(f"event swap Cup: {seated}, {out}")
