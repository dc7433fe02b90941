"""`init`, `check`, `health`, `serve` and `demo --web`, as an operator runs them."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from adjudicator.cli import main
from adjudicator.config import ConfigError, load_config
from adjudicator.web.server import listen
from tests.support.post_offices import eventually
from tests.web.site import fetch, naming


def run(config, *words):
    return CliRunner().invoke(main, ["--config", str(config), *words])


def configured(folder, **web):
    path = folder / "config.toml"
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in web.items())
    path.write_text(
        f'[judge]\naddress = "j@example.org"\n[maildir]\ninbox = "in"\noutbox = "out"\n[web]\n{settings}'
    )
    return path


@contextmanager
def process(*words, **environment):
    command = [sys.executable, "-m", "adjudicator", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as running:
        try:
            yield running
        finally:
            running.kill()


def free_port():
    with listen("127.0.0.1", 0) as listener:
        return listener.getsockname()[1]


@pytest.mark.parametrize(
    ("url", "read"),
    [
        (" https://Titan.example.org ", "https://Titan.example.org/"),
        ("https://example.org/games/titan", "https://example.org/games/titan/"),
        ("http://localhost:8080/", "http://localhost:8080/"),
        ("http://[::1]:8080", "http://[::1]:8080/"),
    ],
)
def test_an_address_is_https_or_loopback(tmp_path, url, read):
    web = load_config(configured(tmp_path, url=url)).web
    assert (web.url, web.host_and_port) == (read, ("127.0.0.1", 8080))


@pytest.mark.parametrize(
    ("web", "words"),
    [
        ({}, "url is missing"),
        ({"url": "http://titan.example.org/"}, "should begin with https://"),
        ({"url": "http://localhost.example.org/"}, "should begin with https://"),
        ({"url": "https://titan.example.org:99999/"}, "out of range"),
        ({"url": "titan.example.org"}, "plain address"),
        ({"url": "https://example.org/?a=b#c"}, "plain address"),
        ({"url": 'https://example.org/"><b>'}, "plain address"),
        ({"url": "https://example.org/", "listen": "8080"}, "an address and a port"),
        ({"url": "https://example.org/", "listen": "127.0.0.1:99999"}, "an address and a port"),
        ({"url": "https://example.org/", "lisen": "x"}, "did you mean listen"),
    ],
)
def test_a_bad_web_section_is_refused_with_its_cause(tmp_path, web, words):
    with pytest.raises(ConfigError, match=words):
        load_config(configured(tmp_path, **web))


def test_init_writes_the_section_only_when_asked(tmp_path):
    plain, with_page, unsafe = (tmp_path / name for name in "abc")
    run(plain, "init")
    assert "reverse proxy" in run(with_page, "init", "--web", "https://titan.example.org").output
    assert (load_config(plain).web, load_config(with_page).web.url) == (None, "https://titan.example.org/")
    assert (
        "https://" in run(unsafe, "init", "--web", "http://titan.example.org").output and not unsafe.exists()
    )


def test_check_follows_the_address_to_the_page(tmp_path):
    place = f"127.0.0.1:{free_port()}"
    good = run(configured(tmp_path, listen=place, url=f"http://{place}"), "check")
    assert good.exit_code == 0 and f"http://{place}/ reaches it" in good.output
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        other = f"127.0.0.1:{deaf.getsockname()[1]}"
        astray = run(configured(tmp_path, listen=place, url=f"http://{other}"), "check")
        taken = run(configured(tmp_path, listen=other, url=f"http://{other}"), "check")
    assert astray.exit_code == 1 and f"does not lead to {place} (Connection refused)" in astray.output
    assert taken.exit_code == 1 and "Address already in use" in taken.output


@pytest.mark.slow
def test_the_demo_opens_a_game_in_the_browser_and_serve_goes_on_with_it(tmp_path):
    browser, opened, config = tmp_path / "browser", tmp_path / "opened", tmp_path / "demo" / "config.toml"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    with process("demo", "--web", "--dir", config.parent, "--seed", 1, BROWSER=str(browser)) as demo:
        link = next(line for line in demo.stdout if line.startswith("http://127.0.0.1:"))
        port, token = urlsplit(link).port, link.strip().rpartition("/")[2]
        entered = fetch(port, urlsplit(link).path).headers
        browser = {"Cookie": entered["set-cookie"].partition(";")[0], "Origin": f"http://127.0.0.1:{port}"}

        def post(name, **fields):
            return fetch(port, f"{entered['location']}api/{name}", json.dumps(fields), browser).json

        eventually(lambda: opened.exists() and opened.read_text() == link)
        tapped = post(
            "draft", **naming("move", post("look")["move"]), lines=["split Rd01: Titan Ogre Ogre Centaur"]
        )
        sent = post("send", **naming("move", tapped["look"]["move"]))
        assert "you rolled" in sent["look"]["task"]
        demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 0 and "serve" in demo.stdout.read()

    assert f"does not answer at http://127.0.0.1:{port}/" in run(config, "health").output
    with process("--config", config, "serve") as daemon:
        assert "board page" in daemon.stdout.readline()
        assert post("look")["task"] == sent["look"]["task"]
        eventually(lambda: run(config, "health").exit_code == 0)
        assert "The daemon is serving the board page" in run(config, "check").output
        daemon.terminate()
        assert daemon.wait(60) == 0 and token not in daemon.stdout.read()
