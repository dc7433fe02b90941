"""Other systems, Pythons and versions of the dependencies."""

import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from adjudicator.config import ImapConfig
from adjudicator.mail.credentials import tls_context

PROJECT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("arguments", [["--help"], ["serve"], []])
def test_windows_is_refused_in_a_line(arguments):
    windows = (
        "import runpy, sys; sys.modules['fcntl'] = None; runpy.run_module('adjudicator', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", windows, *arguments], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "On Windows" in line) == (1, True)


def test_commits_reach_the_disk_on_macos(rig):
    with rig.database.reading() as session:
        assert session.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_private_ca_made_in_the_usual_way_is_trusted(tmp_path):
    """Only Python 3.13 and later can fail this."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    run(*f"{request} -subj /CN=ca -keyout ca.key -out ca.pem".split(), cwd=tmp_path)
    signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:mail.example.org"
    run(*f"{request} -subj /CN=mail -keyout mail.key -out mail.pem {signed}".split(), cwd=tmp_path)
    theirs = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    theirs.load_cert_chain(tmp_path / "mail.pem", tmp_path / "mail.key")
    ours = tls_context(
        ImapConfig(host="mail.example.org", username="judge", password="x", ca_file=tmp_path / "ca.pem")
    )
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = ours.wrap_bio(down, up, server_hostname="mail.example.org")
    for side in (client, theirs.wrap_bio(up, down, server_side=True)):
        with pytest.raises(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()
    assert client.getpeercert()["subject"] == ((("commonName", "mail"),),)


def newest_python():
    if named := os.environ.get("TITAN_NEWEST_PYTHON"):
        return named
    for minor in range(30, 12, -1):
        if (found := shutil.which(f"python3.{minor}")) and not subprocess.call([found, "-c", ""]):
            return found
    pytest.skip("no Python 3.13 or later on PATH; set TITAN_NEWEST_PYTHON")


@pytest.mark.long
@pytest.mark.parametrize("resolution", ["lowest-direct", "highest"])
def test_the_demo_and_a_mail_server_work_with_the_lowest_and_the_newest(office, tmp_path, resolution):
    source, python = tmp_path / "source", tmp_path / "venv/bin/python"
    shutil.copytree(PROJECT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    run(newest_python() if resolution == "highest" else sys.executable, "-m", "venv", tmp_path / "venv")
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", python, "--resolution", resolution]
    run(*install, "-r", source / "pyproject.toml")
    run(*install, "--no-deps", source)
    assert "won on turn" in run(python, "-m", "adjudicator", "demo", "--seed", "1", cwd=tmp_path)
    assert "ready" in run(python, "-m", "adjudicator", "--config", office.write_config(tmp_path), "check")
