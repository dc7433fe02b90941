"""Who can see a draft, and what becomes of it when players change, time passes or the game is put back."""

from datetime import timedelta

import pytest
from sqlalchemy import text
from sqlmodel import delete, select

from adjudicator.judge import rollback
from adjudicator.judge.across_games import forgetting
from adjudicator.store import retention
from adjudicator.store.drafts import DraftRow
from adjudicator.store.notes import judge_row
from tests.web.test_drafts import FIRST, SECOND, game, said, tabs  # noqa: F401

# ruff: noqa: F811


def kept(game):
    with game.club.database.reading() as session:
        return str(session.exec(select(DraftRow.unsent)).all())


def sweep(game, days=0):
    with game.club.database.transaction() as session:
        retention.discard_old_press_and_offers(session, game.club.now + timedelta(days=days))


def test_drafts_change_nothing_that_others_see_and_no_other_table(game, tabs):
    red, blue = tabs[0], tabs[0].site.open(game, "Blue")

    def everything():
        with game.club.database.reading() as session:
            tables = ("game", "member", "log_entry", "outgoing", "received")
            return blue.ask("look", roll=1), [
                session.execute(text(f"SELECT * FROM {x}")).all() for x in tables
            ]

    before = everything()
    red.draft(FIRST), red.write("press Blue", "Truce?"), red.write("typed", "resign")
    assert everything() == before


def test_a_replacement_finds_no_draft_and_no_conversation(game, tabs):
    red, _ = tabs
    red.type("My secret", box="press Blue")
    red.draft(FIRST), red.write("press Blue", "My secret")
    game.operator("replace Red with Ann <ann@example.org> because of a test")
    look = red.site.open(game, "Red").look
    assert "My secret" not in str(look) and not look["move"]["lines"] and "My secret" in kept(game)
    sweep(game)
    assert kept(game) == "[]"


@pytest.mark.parametrize("leaving", ["replace Red with captain", "end game"])
def test_forgetting_a_person_removes_their_drafts_and_their_words(game, tabs, leaving):
    red, blue, address = tabs[0], tabs[0].site.open(game, "Blue"), game.member("Red").address
    red.type("My secret", box="press Blue")
    red.write("typed", "My secret")
    blue.write("typed", f"memo {address} is Red")
    game.operator(f"{leaving} because of a test")
    with game.club.database.transaction() as session:
        forgetting.forget(game.club.context(session), address)
    assert "is Red" in kept(game) and address not in kept(game) and "My secret" not in kept(game)
    assert not said(blue, "Red")


def test_no_draft_reaches_a_mail_or_an_archive(game, tabs):
    red, _ = tabs
    red.draft("memo Zebra"), red.write("press gm", "Zebra"), red.write("typed", "Zebra")
    red.press_send(order="auto carry off")
    assert "auto carry off" in str(
        shown := game.operator(f"mail Red {game.member('Red').submissions.mails} because of a test")
    ) and "Zebra" not in str(shown)
    game.operator("end game because of a test")
    files = [x.read_bytes() for x in game.club.config.judge.archive.rglob("*") if x.is_file()]
    assert files and not any(b"Zebra" in x for x in files)
    assert not any(x.says("Zebra") for x in game.club.sent) and kept(game).count("Zebra") == 3


def test_drafts_are_kept_while_the_game_runs_and_press_for_30_days(game, tabs):
    red, _ = tabs
    red.type("Truce?", box="press Blue"), red.write("press Blue", "My secret")
    sweep(game, days=29)
    assert said(red, "Blue")
    sweep(game, days=31)
    assert not said(red, "Blue") and "My secret" in kept(game)
    game.operator("end game because of a test")
    sweep(game, days=29)
    assert "My secret" in kept(game)
    sweep(game, days=31)
    assert kept(game) == "[]"


def test_a_rewind_sets_a_draft_aside_and_keeps_unsent_words(stage, serve):
    game = stage.opening()
    game.play_until(lambda state: state.turn > 1 and (state.mover, state.question.kind) == ("Red", "move"))
    red = serve(game).open(game, "Red")
    red.draft("done"), red.write("press Blue", "Truce?")
    game.operator(f"rewind {red.look['log'] - 1} because of a test")
    before = game.state
    assert not red.press_send(**red.shown)["taken"] and game.state == before
    assert (red.lines, red.answer["leftover"], red.words["press Blue"]["text"]) == ([], ["done"], "Truce?")


def test_after_a_restore_no_tab_sends_a_draft_that_it_never_showed(game, tabs):
    one, club = tabs[0], game.club
    one.write("press Blue", "Truce?"), one.draft(FIRST)
    club.now += timedelta(minutes=1)
    with club.database.transaction() as session:  # as in a backup made between those two
        session.exec(delete(DraftRow).where(DraftRow.name == "move"))
        judge_row(session).rolled_back = True
        rollback.recover_if_needed(club.context(session))
    club.tick()
    other = one.site.open(game, "Red")
    one.token = other.token  # the restore has signed the browser out, and its other tab signs in again
    other.draft(SECOND)
    assert not one.press_send(**one.shown)["taken"] and game.land("Rd02") == 10
    assert one.words["press Blue"]["is_from_backup"]
    assert one.write("press Blue", "War!") and "is_from_backup" not in one.words["press Blue"]
