"""What visitors to the board page can read."""

import pytest

from tests.support.club import Club
from tests.support.commands import run
from tests.support.operated import Operated
from tests.web.site import WEB

PUBLIC = f"{WEB}\npublic_archives = true"
PRIVATE_WORDS = ("555-0114", "hospital", "surgery")


def finished(club, name):
    game = club.start(name, ["Ann Smith <red@example.org>", "Blue"], gm="gm", note="Ring me on 555-0114")
    game.operator("announce Ann has had surgery\n\nend game because Ann is in hospital")
    return game


def statuses(site, game):
    return {site.fetch(f"/games/{game}/{name}").status for name in ("index.html", "game.json")}


def test_no_game_is_served_by_default_and_players_get_their_whole_archive(tmp_path, serve):
    game = finished(Club(tmp_path, WEB), "amber")
    site = serve(game)
    assert statuses(site, "amber") | {site.fetch("/games/").status} == {404}
    assert not game.club.mail_to("Blue")[0].says("on the web")
    assert [x.get_filename() for x in game.latest("Blue").message.iter_attachments()] == ["amber.zip"]


def test_only_games_begun_under_the_setting_are_served_and_without_the_gms_words(tmp_path, serve):
    finished(Club(tmp_path, WEB), "earlier")
    game = finished(Club(tmp_path, PUBLIC), "amber")
    assert game.club.mail_to("Blue")[0].says("anybody can see its replay on the web")
    site = serve(game)
    index = site.fetch("/games/").body.decode()
    assert "./amber/index.html" in index and "earlier" not in index and statuses(site, "earlier") == {404}
    page, record = (site.fetch(f"/games/amber/{name}") for name in ("index.html", "game.json"))
    assert page.headers["content-security-policy"].startswith("sandbox allow-scripts;")
    assert not any(word.encode() in page.body + record.body for word in PRIVATE_WORDS)
    assert all(word in (tmp_path / "archive/amber/game.json").read_text() for word in PRIVATE_WORDS)
    (tmp_path / "fetched.json").write_bytes(record.body)
    run(game.club.config_path, "archive", "verify", tmp_path / "fetched.json")
    for path in ("amber/notes.txt", "../adjudicator.db", "*/game.json", "../amber/game.json"):
        assert site.fetch(f"/games/{path}").status == 404


@pytest.mark.parametrize("how", ["reopened", "unpublished", "void", "the setting is off"])
def test_a_game_can_be_withdrawn(tmp_path, serve, how):
    game = finished(Club(tmp_path, PUBLIC), "amber")
    if how == "reopened":
        game.operator("rewind 2 because it ended too soon")
    elif how == "unpublished":
        run(game.club.config_path, "game", "unpublish", "amber")
        game.operator("announce One more thing")
    elif how == "void":
        run(game.club.config_path, "game", "void", "amber", "--reason", "a trial")
    else:
        game = Club(tmp_path, WEB).game("amber")
    assert statuses(serve(game), "amber") == {404}


def test_a_name_that_is_taken_off_after_the_game_leaves_the_public_pages(tmp_path, serve):
    game = finished(Club(tmp_path, PUBLIC), "amber")
    site = serve(game)
    pages = ("/games/", "/games/amber/index.html", "/games/amber/game.json")
    assert all(b"Ann Smith" in site.fetch(page).body for page in pages)
    game.write("Red", "set name off")
    assert not any(b"Ann Smith" in site.fetch(page).body for page in pages)


def test_a_withdrawn_game_stays_withdrawn_after_a_rollback(tmp_path):
    judge = Operated(tmp_path)
    judge.config_path.write_text(f"{judge.config_path.read_text()}{PUBLIC}\n")
    judge.start("beryl")
    judge.run("gm", "beryl", "end game", "--reason", "so", "--yes")
    judge.serve()
    judge.snapshot()
    judge.run("game", "unpublish", "beryl")
    judge.serve()
    judge.roll_back()
    copy = judge.config.judge.archive / ".public" / "beryl"
    assert copy.exists()
    judge.serve()
    assert not copy.exists()


def test_the_gms_link_shows_no_press_and_no_appeal(stage, serve):
    game = stage.opening(gm="gm")
    game.play("Red", "press gm: my walrus is ill", "appeal: about the walrus")
    assert game.latest("gm").says("my walrus is ill")
    assert "walrus" not in str(serve(game).open(game, "gm").ask("look", since=0))
