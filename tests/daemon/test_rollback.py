"""The judge's whole disk goes back to an earlier state. Only the mailbox remembers what came after."""

import gzip
import json
import re
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select

from adjudicator import log
from adjudicator.daemon import Daemon
from adjudicator.judge.by_page import receiving as by_page
from adjudicator.judge.judge import Judge
from adjudicator.judge.open_game import OpenGame
from adjudicator.keys import new_key
from adjudicator.mail.transport import NOTE_WORD
from adjudicator.play.ahead import OrdersAhead, StandingOrders
from adjudicator.rules import options
from adjudicator.rules.events import Rolled
from adjudicator.store import Database
from adjudicator.store.games import game_named, log_texts
from adjudicator.store.mail import Outgoing, Priority, Pulse
from tests.formats.keep import SAMPLES
from tests.support.echo import ANN, Clock, Rig, message
from tests.support.operated import Operated
from tests.support.post_offices import eventually

pytestmark = pytest.mark.slow

RULING = "has been restored from a backup"
SPLIT = "split Rd01: Titan Ogre Ogre Centaur"


@pytest.fixture
def judge(tmp_path):
    return Operated(tmp_path, operator=True)


def notes_in(folder):
    mail = (file.read_bytes() for file in sorted(folder.glob("inbox/*/*"), key=lambda file: file.name))
    return [raw for raw in mail if NOTE_WORD.encode() in raw]


@pytest.mark.parametrize(
    "mailbox", ["Maildir", pytest.param("IMAP", marks=pytest.mark.long), "IMAP that had never been read"]
)
def test_no_game_runs_on_a_seed_that_was_published(tmp_path, request, mailbox):
    judge = Operated(tmp_path, request.getfixturevalue("office") if "IMAP" in mailbox else None)
    if "never" not in mailbox:
        judge.serve()
    judge.snapshot()
    judge.gm("end game")
    (published,) = judge.seeds
    assert published in judge.serve()["ann"][-1].text
    judge.roll_back()

    told = judge.serve()
    assert all(told[who][-1].says(RULING) for who in ("ann", "bob", "gm"))
    assert not any(judge.serve().values())
    assert len(judge.seeds) == 2 and judge.seeds[-1] != published


def test_a_command_before_the_daemon_rolls_no_die_with_the_old_seed(judge):
    judge.serve()
    judge.snapshot()
    judge.gm("end game")
    judge.serve()
    judge.roll_back()
    judge.gm(f"resume\nas Red: {SPLIT}\nas Red: roll")
    with Database(judge.file) as database, database.reading() as session:
        entries = [log.load(text) for text in log_texts(session, 1)]
    seeded = [entry.number for entry in entries if entry.seeding]
    (rolled,) = [entry.number for entry in entries if any(isinstance(x, Rolled) for x in entry.events)]
    assert len(seeded) == 2 and seeded[-1] < rolled
    judge.gm("end game")
    judge.serve()
    assert "[A new seed]" in judge.run("archive", "verify", judge.config.judge.archive / "amber")


def test_a_game_whose_ending_was_lost_is_frozen_and_keeps_its_event(judge):
    judge.serve()
    judge.snapshot()
    judge.run("game", "event", "amber", "Autumn League")
    judge.gm("end game winner Red")
    judge.serve()
    judge.roll_back()

    told = judge.serve()
    assert all(told[who][-1].says("This game had ended") for who in ("ann", "bob", "gm"))
    assert judge.reply(told["ann"][-1], SPLIT)["ann"][-1].says("is frozen")
    assert len(judge.position.legions) == 2
    judge.gm("end game winner Red")
    assert "Red in amber 1 1000" in " ".join(judge.run("standings", "Autumn League").split())


def test_after_a_restore_no_clock_runs_and_no_plan_until_the_players_have_written(judge):
    first = judge.serve()
    judge.reply(first["bob"][0], "plan\nsplit Bu01: Titan Ogre Ogre Centaur\nend")
    judge.snapshot()
    receipt = judge.reply(first["ann"][0], "status")["ann"][-1]  # this one is read again
    today = datetime.now(UTC).date()
    judge.reply(receipt, f"away {today} to {today + timedelta(days=20)}")
    judge.roll_back()

    told = judge.serve()
    assert any(mail.says("has dropped them") and mail.says("split Bu01") for mail in told["bob"])
    judge.reply(told["bob"][-1], "status")
    assert json.loads(judge.run("game", "list", "--json"))[0]["deadline"] is None
    judge.reply([mail for mail in told["ann"] if "amber" in mail.subject][-1], "status")
    assert json.loads(judge.run("game", "list", "--json"))[0]["deadline"]


def test_an_order_that_was_taken_back_does_not_return_with_the_mail_that_is_read_again(judge):
    first = judge.serve()
    judge.snapshot()
    receipt = judge.reply(first["bob"][0], "draw yes\nplan\nsplit Bu01: Titan Ogre Ogre Centaur\nend")["bob"]
    judge.reply(receipt[-1], "draw no\ncancel plan")
    judge.reply(first["ann"][0], "draw yes")
    judge.roll_back()

    told = judge.serve()
    assert not judge.position.result
    assert any(mail.says("changed your mind") and mail.says("draw yes [not run]") for mail in told["bob"])
    assert not any("No valid key" in mail.subject for mail in told["bob"])
    answer = judge.reply(told["ann"][-1], f"draw yes\n{SPLIT}")
    assert not judge.position.result and len(judge.position.legions) == 3 and answer["ann"]


def test_a_vote_or_a_standing_order_in_the_backup_may_have_been_cancelled_and_is_dropped(judge):
    receipt = judge.reply(judge.serve()["bob"][0], "draw yes\nauto flee all over 2x\nauto carry off")["bob"]
    judge.snapshot()
    judge.reply(receipt[-1], "draw no\nauto flee off")
    judge.gm("replace Red with cat@example.org")
    judge.serve()
    judge.roll_back()

    told = judge.serve()
    assert any(mail.says("has dropped them") and mail.says("auto flee all over 2x") for mail in told["bob"])
    judge.reply(told["cat"][-1], "draw yes")
    assert not judge.position.result
    with Database(judge.file) as database, database.reading() as session:
        game = OpenGame(Judge(judge.config, Clock()).context(session), game_named(session, "amber"))
        assert game.state.ahead["Blue"] == OrdersAhead(StandingOrders(habits=()))


def test_a_newcomer_is_not_bound_by_a_resignation_and_no_open_step_stands(judge):
    first = judge.serve()
    judge.reply(judge.reply(first["bob"][0], "resign")["bob"][-1], "confirm")
    rolled = judge.reply(first["ann"][0], SPLIT)["ann"][-1]
    land = min(options.routes(judge.position, judge.position.legions["Rd01"]).moves)
    asked = judge.reply(rolled, f"move Rd01 to {land}\nresign")["ann"][-1]
    assert judge.position.seats["Blue"].resigning and judge.position.legions["Rd01"].moved
    judge.snapshot()
    judge.gm("replace Blue with cat@example.org")
    judge.serve()
    judge.roll_back()

    judge.serve()
    judge.reply(asked, "confirm")
    assert not any(seat.resigning or seat.out for seat in judge.position.seats.values())
    assert not judge.position.legions["Rd01"].moved
    judge.gm("end game")
    judge.serve()
    judge.run("archive", "verify", judge.config.judge.archive / "amber")


def test_a_replaced_player_stays_replaced_whatever_mail_is_read_again(judge):
    first = judge.serve()
    judge.gm("resend Red")  # still queued in the snapshot
    judge.snapshot()
    judge.reply(first["gm"][0], "replace Red with cat@example.org because so")
    judge.gm("replace Red with Dan Holt <dan@example.org>")
    judge.start("lost")
    judge.serve()
    judge.roll_back()

    told = judge.serve()
    assert [mail.subject for mail in told["ann"]] == ["[Titan lost] The game is lost"] and not told["cat"]
    assert told["dan"][-1].says(RULING) and told["operator"][0].says("are lost: lost.")
    assert not judge.reply(first["ann"][0], "status")["ann"] and "Dan Holt" in judge.run("people", "list")
    judge.reply(told["dan"][-1], SPLIT)
    assert len(judge.position.legions) == 3


def test_a_killed_key_stays_dead_and_an_old_address_gets_nothing(judge):
    first = judge.serve()
    judge.snapshot()
    judge.reply(judge.reply(first["ann"][0], "new key")["ann"][-1], "confirm")
    asked = judge.reply(first["bob"][0], "set address cat@example.org")["bob"][-1]
    judge.reply(judge.reply(asked, "confirm")["cat"][-1], "confirm")
    judge.roll_back()

    told = judge.serve()
    assert not told["bob"] and told["cat"][-1].says(RULING)
    judge.reply(first["ann"][0], SPLIT)
    assert len(judge.position.legions) == 2


@pytest.mark.long
def test_a_forgotten_person_and_a_void_game_stay_so(judge):
    judge.reply(judge.serve()["ann"][0], "set name Zenobia\nmemo: xylophone")
    judge.gm("end game")
    judge.serve()
    judge.snapshot()
    judge.run("game", "void", "amber", "--reason", "so")
    judge.run("people", "forget", "ann@example.org")
    judge.serve()
    judge.roll_back()

    assert not judge.serve()["ann"]
    assert "amber-void-1" in judge.run("game", "list")
    with closing(sqlite3.connect(judge.file)) as database:
        stored = "\n".join(database.iterdump())
    stored += "".join(file.read_text() for file in judge.config.judge.archive.rglob("*.json"))
    words = ("ann@example.org", "Zenobia", "xylophone")
    assert not [row[:80] for row in stored.splitlines() if any(word in row for word in words)]


def test_a_rollback_to_before_the_upgrade_is_noticed(judge):
    judge.file.write_bytes(gzip.decompress((SAMPLES / "database-0002.db.gz").read_bytes()))
    for stale in judge.disk.glob("adjudicator.db-*"):
        stale.unlink()
    judge.snapshot()
    judge.serve()
    assert len(seeds_of(judge, "battle")) == 1
    judge.run("gm", "battle", "end game", "--reason", "so", "--yes")
    judge.serve()
    judge.roll_back()
    judge.serve()
    assert len(seeds_of(judge, "battle")) == 2


def seeds_of(judge, name):
    with Database(judge.file) as database, database.reading() as session:
        return game_named(session, name).seeds


def test_players_are_told_if_a_rollback_ends_a_reopened_game_again(judge):
    judge.gm("end game")
    judge.serve()
    judge.snapshot()
    judge.gm("rewind 1")
    judge.serve()
    judge.roll_back()
    assert [mail.says("stands as it first ended") for mail in judge.serve()["ann"]] == [True]


def test_a_reply_to_a_lost_report_gives_new_dice_once_and_is_not_carried_out(judge):
    judge.serve()
    judge.snapshot()
    judge.gm("resend Red")
    (lost,) = judge.serve()["ann"]
    judge.roll_back()
    assert not any(judge.serve().values())  # nothing shows it yet

    for _ in range(2):
        answer = judge.reply(lost, f"press Blue: hello there\n{SPLIT}")
        assert answer["ann"][-1].says("report that was lost")
        assert not any(mail.says("hello there") for mail in answer["bob"])
        assert (len(judge.seeds), len(judge.position.legions)) == (2, 2)


def test_replayed_or_forged_evidence_does_nothing(judge):
    (report,) = judge.serve()["ann"]
    (note,) = notes_in(judge.folder)
    judge.post(note)
    start = note.index(b"BEGIN NOTE")
    token = re.search(rb"\r\n7b22746f6b656e223a22(..)", note[start:])  # {"token":"
    judge.post(note[: start + token.start(1)] + b"7a" + note[start + token.end(1) :])
    altered = report.key[:4] + ("b" if report.key[4] == "a" else "a") + report.key[5:]
    for key in (new_key(), altered):
        judge.post(message("roll", to=f"judge+{key}@example.org"))
    judge.serve()
    assert len(judge.seeds) == 1


@pytest.mark.long
def test_where_sent_mail_is_filed_as_gmail_does_a_lost_report_is_proof_by_itself(tmp_path, office):
    with office.imap() as client:
        client.create_folder("All Mail")
    office.sent_folder = "All Mail"
    judge = Operated(tmp_path, office)
    judge.serve()
    judge.snapshot()
    judge.gm("resend Red")
    judge.serve()
    assert not any(judge.serve().values())
    judge.roll_back()
    assert judge.serve()["bob"][-1].says(RULING)
    assert not any(judge.serve().values())


@pytest.mark.long
def test_ordinary_play_sends_no_notes_and_the_page_one_an_hour(judge):
    judge.reply(judge.serve()["ann"][0], SPLIT)
    assert len(notes_in(judge.folder)) == 1  # of the game's start
    clock = Clock()
    for minutes, notes in ((30, 1), (40, 2), (1, 2)):
        clock.ahead += timedelta(minutes=minutes)
        with Database(judge.file) as database:
            with database.transaction() as session:
                game = OpenGame(Judge(judge.config, clock).context(session), game_named(session, "amber"))
                by_page.orders(game, game.player("Red"), "memo: here", 0, False)
            Daemon(judge.config, database, Judge(judge.config, clock), clock).run_once()
        assert len(notes_in(judge.folder)) == notes


def test_the_seed_is_not_mailed_before_its_note(tmp_path, office):
    judge = Operated(tmp_path, office)
    judge.serve()
    judge.gm("end game")
    judge.start("other")
    office.handle_DATA, as_usual = _refusing_notes(office), office.handle_DATA
    try:
        assert ["other" in mail.subject for mail in judge.serve()["ann"]] == [True]
    finally:
        office.handle_DATA = as_usual
    judge.run("mail", "retry", "--all")
    assert judge.seeds[0] in judge.serve()["ann"][0].text
    with Database(judge.file) as database:
        assert len(database.rows(select(Outgoing.id).where(Outgoing.priority == Priority.NOTE))) == 2


def _refusing_notes(office):
    as_usual = office.handle_DATA

    async def handle(server, session, envelope):
        is_note = NOTE_WORD.encode() in envelope.original_content
        return "550 No" if is_note else await as_usual(server, session, envelope)

    return handle


def test_nothing_is_played_or_sent_until_the_mailbox_has_been_read(tmp_path, office):
    judge = Operated(tmp_path, office)
    office.relay.down = True
    assert not any(judge.serve(status=1).values())
    assert "mailbox has to be read first" in judge.run(
        "gm", "amber", "resend Red", "--reason", "so", status=1
    )


def test_a_daemon_is_ready_only_once_it_has_read_the_mailbox(tmp_path, office):
    rig, ready = Rig(office.write_config(tmp_path)), threading.Event()
    rig.queue(ANN, "report")
    office.relay.down = True
    thread = threading.Thread(target=rig.daemon.serve, args=(ready.set,))
    thread.start()
    try:
        eventually(lambda: rig.rows(Pulse))
        assert not ready.is_set() and not office.collect(ANN)
        office.relay.down = False
        assert office.wait_for(ANN) and ready.is_set()
    finally:
        rig.daemon.stop()
        thread.join()
