"""A whole season under a moved clock, with no step by the organiser after `event start`."""

import hashlib
from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from adjudicator.judge.lobby import new_game
from adjudicator.judge.members import people
from tests.support.season import NAMES, Season

NO_SHOW, DROP_OUT, STANDBY = "Wyn", "Vic", "Zed"
TYING = {"Ann", "Lou", "Max"}
"""Their table in the first heat agrees on a draw. Two of them then withdraw, and stay level in everything."""


class Members:
    def __init__(self, season):
        self.season, self.club, self.answered = season, season.club, set()

    def play(self, name):
        """Everybody who reads their mail answers it, until the game waits for somebody who does not."""
        game, seats = self.club.game(name), self.season.seats(name)
        at = {seat: who for who, seat in seats.items()}
        for who, seat in seats.items():
            if who != NO_SHOW and not game.member(seat).attendance.heard:
                game.write(seat, "status")

        def is_silent(state):
            who = at[state.question.seat]
            return who == NO_SHOW or (who == DROP_OUT and state.turn > 1)

        if name == "cup-final" or (name.startswith("cup-1") and set(seats) == TYING):
            game.play_until(lambda state: state.turn > 1)
            for seat in () if game.state.result else at:
                game.write(seat, "draw yes")
        game.play_until(is_silent)

    def answer_letters(self):
        for mail in list(self.club.sent):
            who = mail.to.partition("@")[0].title()
            if id(mail) in self.answered:
                continue
            self.answered.add(id(mail))
            if who == STANDBY and "A seat for a standby" in mail.subject and "cup-1-3" in mail.subject:
                self.club.reply(mail, "yes")
            if who in ("Lou", "Max") and "Results of heat 1" in mail.subject:
                self.club.reply(self.club.reply(mail, "Please withdraw me.")[0], "confirm")


@pytest.mark.long
def test_a_season_runs_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(
        new_game, "secrets", SimpleNamespace(token_bytes=Random(1).randbytes)
    )  # the games' dice
    season = Season(
        tmp_path, "heats, table 4, rounds 2, turn limit 3, deadline 1 day, misses 1, round days 30", 23
    )
    club, members = season.club, Members(season)
    with club.database.transaction() as session:
        people.rename(session, people.at(session, "zed@example.org"), STANDBY)
    club.reply(club.write_afresh(STANDBY, "standby on")[0], "yes")
    season.do("event start Cup")
    promised = season.view.commitment

    for _ in range(200):
        members.answer_letters()
        for name in season.games("running"):
            members.play(name)
        if season.view.status == "finished":
            break
        club.wait(timedelta(hours=6), hours=12)

    seen = season.view
    assert [x.title for x in seen.rounds] == ["heat 1", "heat 2", "final"] and seen.status == "finished"
    assert season.games() == season.games("ended") and len(season.games()) == 6 + 5 + 1
    first, second, (final,) = map(season.seating, range(3))
    assert sorted(map(len, first)) == [3, 4, 4, 4, 4, 4]
    assert {x for table in second for x in table} == {*NAMES[:23]} - {NO_SHOW, DROP_OUT, "Lou", "Max"}
    assert max(Counter(pair for table in first + second for pair in combinations(table, 2)).values()) == 1

    rows = {row[1]: dict(zip(seen.columns, row, strict=True)) for row in seen.standings}
    assert STANDBY in season.seats("cup-1-3") and STANDBY not in rows
    for who in (NO_SHOW, DROP_OUT):
        assert (rows[who]["Points"], rows[who]["Note"]) == (0, "withdrawn")
        assert any("You are withdrawn" in mail.subject for mail in club.mail_to(who))

    def die(who):
        return hashlib.sha256(f"{seen.seed}/2/{rows[who]['No.']}".encode()).hexdigest()[:8]

    def merit(who):
        return *(rows[who][x] for x in ("Wins", "Points", "Titans", "Opp.")), die(who)

    assert hashlib.sha256(seen.seed.encode()).hexdigest() == promised
    assert merit("Lou")[:4] == merit("Max")[:4] and [rows[x]["Die"] for x in ("Lou", "Max")] == [
        die("Lou"),
        die("Max"),
    ]
    by_heats = sorted(rows, key=merit, reverse=True)
    assert final == sorted([x for x in by_heats if rows[x]["Note"] != "withdrawn"][:4])
    assert list(rows)[4:] == [x for x in by_heats if x not in final]
    drawn = [seat.name for seat in seen.rounds[-1].tables[0].seats if seat.result.place == 1]
    assert len(drawn) > 1 and seen.winner == min(drawn, key=by_heats.index)
    for who in (x for x in rows if rows[x]["Note"] != "withdrawn"):
        subjects = [x.subject for x in club.mail_to(who) if x.subject.startswith("[Titan] Cup: ")]
        assert [x.removeprefix("[Titan] Cup: ") for x in subjects] == [
            "You are entered",
            "It has begun",
            "Results of heat 1",
            "Results of heat 2",
            "The final standings",
        ]
