"""Events from their entries to their end, and what the organiser can do on the way."""

import hashlib
from datetime import date, timedelta

import pytest

from adjudicator.judge.across_games import forgetting
from adjudicator.judge.events import games
from adjudicator.judge.results import voiding
from adjudicator.store.games import game_named
from adjudicator.store.notes import judge_row
from tests.support.season import Season


@pytest.fixture
def season(tmp_path):
    def start(settings, entrants, **more):
        season = Season(tmp_path, settings, entrants, **more)
        season.do("event start Cup")
        return season

    return start


def options_of(season, name):
    with season.club.database.reading() as session:
        return game_named(session, name).options


def pause(season):
    season.club.wait(timedelta(days=1), days=2)


def test_every_game_gets_the_events_clock_house_rules_and_last_day(season):
    cup = season("round days 30, bank 5 days, skip weekends, house no-draw, organiser gm@example.org", 7)
    assert cup.seating() == [["Ann", "Di", "Ed"], ["Bob", "Cy", "Fay", "Gus"]]
    for name in ("cup-1-1", "cup-1-2"):
        options = options_of(cup, name)
        assert (options.bank.days, options.skip_weekends, options.house) == (5, True, ("no-draw",))
        assert (options.last_day, options.event) == (date(2027, 2, 3), "Cup")
        assert cup.club.game(name).member("gm").address == "gm@example.org"
    cup.do("event last-day Cup: 2027-03-01", "gm")
    assert options_of(cup, "cup-1-2").last_day == date(2027, 3, 1)


def test_a_knockout_runs_to_its_end_and_publishes_its_seed(season):
    cup = season("knockout, pause off", 3)
    promised = cup.view.commitment
    assert (cup.seating(), cup.games()) == ([["Ann"], ["Bob", "Cy"]], ["cup-semi-2"])
    assert cup.last_letter("Ann").says("A bye: Ann") and cup.last_letter("Ann").says(promised)
    cup.award("cup-semi-2", "Cy")
    assert not cup.view.seed
    cup.award("cup-final", "Cy")
    assert cup.column("Player") == ["Cy", "Ann", "Bob"]
    assert cup.last_letter("Bob").says("The winner is Cy.") and cup.last_letter("Bob").says(cup.view.seed)
    assert hashlib.sha256(cup.view.seed.encode()).hexdigest() == promised


def test_seeds_follow_the_ratings(tmp_path):
    cup = Season(tmp_path, "knockout", 3)
    cup.club.start("amber", ["Cy", "Ann"])
    cup.award("amber", "Cy")
    assert cup.seating()[0] == ["Cy"]


def test_the_seating_can_be_changed_and_held_until_the_round_starts(tmp_path):
    cup = Season(tmp_path, "table 2, rounds 1", 4)
    cup.do("event last-day Cup: 2027-02-01")
    cup.do("event swap Cup: Ann, bob@example.org")
    assert "Table 1" not in cup.do("event show Cup", "Ann")
    cup.do("event start Cup")
    assert list(cup.seats("cup-1-1")) == ["Bob", "Di"]
    assert options_of(cup, "cup-1-1").last_day == date(2027, 2, 1)
    assert "waiting to start" in cup.refusal("event swap Cup: Ann, Bob")
    cup.award_all()
    assert cup.last_letter("Di").says("The seating of the final, which starts Wed 6 Jan")
    cup.do("event hold Cup")
    pause(cup)
    assert not cup.games("running") and "held" in cup.view.needs[0].text
    cup.do("event swap Cup: Bob, Di")
    cup.do("event start Cup")
    assert sorted(cup.seats("cup-final")) == ["Ann", "Di"]


def test_a_new_entry_undoes_a_swap_aloud_and_keeps_the_last_day(tmp_path):
    cup = Season(tmp_path, "heats", 6)
    cup.do("event last-day Cup: 2027-02-01")
    cup.do("event swap Cup: 1, 2")
    cup.do("event enter Cup", "Op")
    assert cup.last_letter("op").says("without the organiser's swaps")
    assert cup.view.rounds[0].last_day == date(2027, 2, 1)


def test_a_finalist_who_withdraws_is_replaced_by_the_next_in_line(season):
    cup = season("table 2, rounds 1", 4)
    cup.award_all()
    third = cup.column("Player")[2]
    cup.do("event withdraw Cup", "Ann")
    assert cup.last_letter(third).says("You now have a seat in the final")
    pause(cup)
    assert sorted(cup.seats("cup-final")) == ["Bob", third]


def test_a_withdrawal_from_a_knockout_gives_a_walkover(season):
    cup = season("knockout", 4)
    cup.award_all()
    cup.do("event withdraw Cup: Ann")
    pause(cup)
    assert (cup.view.winner, cup.games("running")) == ("Bob", [])


def test_a_latecomer_plays_the_next_heat_but_is_too_late_after_the_last(season):
    cup = season("heats", 3)
    cup.award_all()
    cup.do("event enter Cup: Di <di@example.org>")
    pause(cup)
    assert sorted(cup.seats("cup-2-1")) == ["Ann", "Bob", "Cy", "Di"]
    assert "no more entries" in cup.refusal("event enter Cup: ed@example.org")


def test_a_forfeit_is_announced_and_scores_nothing(season):
    cup = season("rounds 1, no final", 3)
    cup.do("event forfeit Cup: Ann because she has left")
    assert cup.club.game("cup-1-1").state.seats["Red"].out
    assert any(x.says("she has left") for x in cup.club.mail_to("Ann"))
    cup.award("cup-1-1", "Cy")
    assert (cup.column("Player"), cup.column("Points")[::2]) == (["Cy", "Bob", "Ann"], [1000, 0])


def test_a_replaced_entrant_keeps_the_loss_even_if_the_seat_wins(season):
    cup = season("knockout", 2)
    cup.club.game("cup-final").operator("replace Red with Zed <zed@example.org> because Ann has left")
    cup.award("cup-final", "Zed")
    assert (cup.view.winner, cup.column("Player")) == ("Bob", ["Bob", "Ann"])


def test_titans_slain_are_counted_for_the_side_that_slew_them(stage):
    game = stage.engagement("Troll Troll", "Titan Ogre")
    game.play("Blue", "concede")
    with game.club.database.reading() as session:
        assert games.titans_slain(game.club.open(session, game.name)) == {"Red": 1}


def test_a_preview_changes_nothing_and_sends_nothing(season):
    cup = season("table 2, rounds 1", 4)
    cup.award("cup-1-1", "Ann")
    before = cup.view, len(cup.club.sent), cup.games(), sorted(cup.club.config.judge.archive.iterdir())
    for order in ("void Cup: cup-1-1 because so", "forfeit Cup: Bob because so", "write Cup: Hi", "end Cup"):
        assert cup.give(f"event {order}", preview=True).order
    assert (
        cup.view,
        len(cup.club.sent),
        cup.games(),
        sorted(cup.club.config.judge.archive.iterdir()),
    ) == before


@pytest.fixture
def corrected(season):
    """Ann and Bob are in the final, but a rewind has given Ann's game to Di."""
    cup = season("knockout, pause off", 4)
    cup.award_all()
    cup.rewind("cup-semi-1")
    assert cup.last_letter("op").says("cup-semi-1 is in play again")
    cup.award("cup-semi-1", "Di")
    assert cup.last_letter("op").says("Di would play the final in place of Ann")
    return cup


def test_a_rewind_that_changes_who_advanced_waits_for_the_organiser(corrected):
    corrected.award("cup-final", "Ann")
    assert corrected.view.status == "running"
    assert list(corrected.view.needs[0].commands) == ["event reseat Cup", "event keep Cup"]
    corrected.do("event keep Cup")
    assert (corrected.view.winner, corrected.view.needs) == ("Ann", ())


def test_the_organiser_can_seat_those_who_have_now_advanced(corrected):
    corrected.do("event reseat Cup")
    assert corrected.games("void") == ["cup-final-void-1"]
    assert corrected.last_letter("Ann").says("you no longer have a seat in the final")
    corrected.award("cup-final", "Di")
    assert corrected.view.winner == "Di"


def test_a_rewind_that_changes_nothing_asks_nothing_more(season):
    cup = season("knockout, pause off", 4)
    cup.award_all()
    cup.rewind("cup-semi-1")
    cup.award("cup-semi-1", "Ann")
    assert cup.view.needs == ()


def test_a_rewind_of_the_final_corrects_the_winner(season):
    cup = season("knockout", 2)
    cup.award("cup-final", "Ann")
    cup.rewind("cup-final")
    assert not cup.view.winner
    cup.award("cup-final", "Bob")
    assert "The corrected result" in cup.last_letter("Ann").subject and cup.view.winner == "Bob"


def test_game_void_of_a_heat_holds_the_final_if_it_changes_the_finalists(season):
    cup = season("table 2, rounds 1", 4)
    cup.award_all()
    with cup.club.database.transaction() as session:
        voiding.void(cup.club.judge.context(session), game_named(session, "cup-1-1"), "a leak")
    pause(cup)
    assert cup.last_letter("op").says("Cy would play the final in place of Ann") and not cup.games("running")
    assert "Settle this first" in cup.refusal("event start Cup")
    cup.do("event replay Cup: cup-1-1")
    cup.award("cup-1-1", "Ann")
    assert sorted(cup.seats("cup-final")) == ["Ann", "Bob"]


def test_a_void_knockout_game_is_played_again_or_left_to_the_die(season):
    cup = season("knockout", 2)
    cup.do("event void Cup: cup-final and replay because of a leak")
    assert cup.games("running") == ["cup-final"]
    cup.do("event void Cup: cup-final because of another")
    assert cup.last_letter("op").says("was to decide who goes on") and not cup.view.winner
    cup.do("event keep Cup")
    assert f"{cup.view.winner} goes on, by the die" in cup.view.rounds[0].tables[0].tie_break


def test_a_ladder_moves_by_challenges_and_a_void_moves_it_back(season):
    cup = season("ladder, reach 2", 4)
    assert "You can challenge Bob or Cy" in cup.refusal("event challenge Cup: Ann", "Di")
    cup.do("event challenge Bob", "Di")
    assert "Bob is in a game" in cup.refusal("event challenge Cup: Bob", "Cy")
    cup.award("cup-1", "Di")
    cup.do("event enter Cup: Ed <ed@example.org>")
    assert cup.column("Player") == ["Ann", "Di", "Bob", "Cy", "Ed"]
    assert "meet again 7 days after" in cup.refusal("event challenge Cup: Di", "Bob")
    cup.do("event void Cup: cup-1 because of a leak")
    cup.do("event withdraw Cup", "Ann")
    cup.do("event enter Cup", "Ann")
    cup.do("event end Cup")
    assert (cup.view.winner, cup.column("Player")) == ("Bob", ["Bob", "Cy", "Di", "Ed", "Ann"])


def test_twins_pairs_sit_as_partners_and_an_odd_pair_has_a_bye(season):
    cup = season("twins, rounds 1, pause off", 6)
    assert cup.seating() == [["Ann & Bob", "Cy & Di"], ["Ed & Fay"]]
    game, seats = cup.club.game("cup-1-1"), cup.seats("cup-1-1")
    assert list(game.state.partners(seats["Cy"])) == [seats["Di"]]
    cup.do("event forfeit Cup: Bob because they have left")
    assert cup.seating() == [["Cy & Di", "Ed & Fay"]]


def test_an_entrants_new_address_serves_in_the_next_round(season):
    cup = season("table 2, pause off", 2)
    cup.club.game("cup-1-1").operator("as Red: set address ann@example.net because she asked")
    cup.award("cup-1-1", "Ann")
    assert cup.club.game("cup-2-1").member("Red").address == "ann@example.net"
    assert cup.column("Wins") == [1, 0]


def test_the_organisers_rights_follow_a_new_address(season):
    cup = season("organiser gm@example.org", 2)
    (_, invitation) = cup.club.reply(
        cup.club.game("cup-1-1").write("gm", "set address new@example.org"), "confirm"
    )
    cup.club.reply(invitation, "confirm")
    assert "no such event" in cup.refusal("event end Cup", "gm")
    cup.do("event end Cup", "new")


def test_after_a_restore_no_round_starts_a_second_time_unasked(season):
    cup = season("table 2", 2)
    cup.award_all()
    with cup.club.database.transaction() as session:
        judge_row(session).rolled_back = True
        cup.club.judge.recover(session)
    pause(cup)
    assert not cup.games("running")
    assert any(x.says("The next round is held") for x in cup.club.mail_to("op"))


def test_a_mail_sets_the_clock_in_a_gms_words(season):
    cup = season(
        "bank 7 days plus 1 day up to 9 days, standbys off, skip weekends on, timezone Europe/Oslo", 2
    )
    options = options_of(cup, "cup-1-1")
    assert (options.bank.days, options.increment.days, options.bank_cap.days) == (7, 1, 9)
    assert (options.standbys, options.skip_weekends, options.timezone) == (False, True, "Europe/Oslo")


def test_a_forgotten_entrant_leaves_only_a_number(season):
    cup = season("heats", 3)
    cup.award_all()
    with cup.club.database.transaction() as session:
        forgetting.forget(cup.club.judge.context(session), "ann@example.org")
    assert b"ann@example.org" not in cup.club.saved().database
    pause(cup)
    assert (cup.column("Player")[0], sorted(cup.seats("cup-2-1"))) == ("Entrant 1", ["Bob", "Cy"])


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ("table 7", "from 2 to 6"),
        ("knockout, rounds 3", "for the format heats"),
        ("advance 17", "From 2 to 16"),
        ("house nonsense", "no house rule"),
        ("heats table 4", '"heats table 4" is not known'),
        ("increment 1 day", "needs a bank"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, settings, why):
    assert why in Season(tmp_path, "").refusal(f"event new Cup: {settings}")
