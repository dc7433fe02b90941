"""Headers, limits and the archive."""

import json
import socket
from contextlib import ExitStack
from importlib.resources import files

import pytest

from adjudicator.web import limits
from tests.support.post_offices import eventually

LEGIONS = {"Rd01": "4 Titan Angel Ogre Ogre", "Bu01": "500 Titan Lion"}


@pytest.fixture
def game(stage):
    return stage.turn(**LEGIONS)


def test_every_answer_forbids_caching_and_foreign_code(game, serve):
    site = serve(game)
    tab = site.open(game, "Red")
    replies = [
        site.fetch(path)
        for path in ("/play/amber/", "/static/page/main.js", "/nothing", "/play/amber/api/look")
    ]
    replies += [site.post("look", token=token) for token in (tab.token, "")]
    assert [x.status for x in replies] == [200, 200, 404, 405, 200, 403]
    for reply in replies:
        policy = reply.headers["content-security-policy"]
        assert (
            "default-src 'none'" in policy and "unsafe" not in policy and "frame-ancestors 'none'" in policy
        )
        assert reply.headers["cache-control"] == "no-store" and "set-cookie" not in reply.headers


def test_only_the_pages_own_files_are_served(game, serve):
    site = serve(game)
    assert (files("adjudicator.templates") / "report.txt.j2").is_file()
    for path in ("report.txt.j2", "page/../report.txt.j2", "page/%2e%2e/report.txt.j2", "page"):
        assert site.fetch(f"/static/{path}").status == 404


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 400, "cannot read"),
        (b"\xff\x00", 400, "cannot read"),
        (b"[" * 5000, 400, "cannot read"),
        (json.dumps({"lines": "roll"}), 400, "cannot read"),
        (json.dumps({"lines": ["roll"] * 301}), 400, "at most 300"),
        (b" " * (limits.MOST_BYTES + 1), 413, "64 KB"),
        (iter([b" " * limits.MOST_BYTES, b" "]), 413, "64 KB"),
    ],
    ids=range(7),
)
def test_a_bad_request_gets_a_plain_refusal(game, serve, body, status, words):
    reply = serve(game).fetch("/play/amber/api/draft", body)
    assert reply.status == status and words in reply.json["message"]


def test_a_request_that_is_too_large_is_refused_before_it_is_sent(game, serve):
    assert serve(game).fetch("/play/amber/api/draft", b"", {"Content-Length": str(10**9)}).status == 413


def test_one_address_is_stopped_and_the_others_are_not(game, serve, monkeypatch):
    monkeypatch.setattr(limits, "PER_SECOND", 1)  # so that a busy machine can still outrun it
    site, flooder = serve(game), {"X-Forwarded-For": "192.0.2.1"}
    statuses = (site.fetch("/nothing", headers=flooder).status for _ in range(20 * limits.BURST))
    assert next(n for n, status in enumerate(statuses) if status == 429) >= limits.BURST
    assert site.open(game, "Red").look["asked"]


def test_connections_past_the_limit_are_refused_until_others_close(game, serve, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 5)
    site = serve(game)
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=30))
        assert site.fetch("/play/amber/").status == 503
        game.play("Red", "roll")
    eventually(lambda: site.fetch("/play/amber/").status == 200)


def test_a_body_that_never_comes_is_not_waited_for(game, serve, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.05)
    assert serve(game).fetch("/play/amber/api/draft", b"", {"Content-Length": "9"}).status == 400


def test_looking_does_not_wait_for_the_write_lock(game, serve):
    tab = serve(game).open(game, "Red")
    with game.club.database.transaction():
        assert tab.ask("look")["move"]["menu"]["send"]
