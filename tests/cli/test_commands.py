import signal
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.cli.init import PROVIDERS, render_config
from adjudicator.config import ImapConfig, JudgeConfig, MaildirConfig, SmtpConfig, load_config
from tests.support.echo import ANN, MAILDIR_CONFIG, message
from tests.support.post_offices import eventually

ROOT = Path(__file__).parents[2]
SERVERS = """
[judge]
address = "judge@example.org"
[imap]
host = "127.0.0.1"
username = "judge"
password = "hunter2"
[smtp]
host = "127.0.0.1"
"""
WITH_ECHO_JUDGE = """
import adjudicator.cli, adjudicator.judge.judge, tests.support.echo
adjudicator.judge.judge.Judge = tests.support.echo.EchoJudge
adjudicator.cli.main()
"""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("password =", "pasword =", "unknown key pasword in [imap] (did you mean password?)"),
        ("[smtp]", "[SMTP]", "unknown section [SMTP] (did you mean smtp?)"),
        ("[judge]", 'password = "hunter2"\n[judge]', "unknown key password outside any section"),
        ('"hunter2"', "hunter2", "not valid TOML"),
        ('"hunter2"', '["hunter2"]', "[imap] password should be text in quotes"),
        ('password = "hunter2"', "", "[imap] has a username, so it needs one of"),
        ("[smtp]", 'password_env = "A"\n[smtp]', "has both password and password_env"),
        ("[smtp]", "[smtp]\nport = 99999", "[smtp] port should be less than"),
        ("[smtp]", "[smtp]\nport = true", "[smtp] port should be a number"),
        ("[smtp]", '[smtp]\nsecurity = "ssl"', "'tls', 'starttls' or 'none'"),
        ("[smtp]", "poll_seconds = nan\n[smtp]", "[imap] poll_seconds should be"),
        ('"127.0.0.1"', '"127.0.0.1:993"', "[imap] host should be a host name alone"),
        ("judge@example.org", "Judge <judge@example.org>", "[judge] address should be a bare mail address"),
        ("judge@example.org", "judge.@example.org", "[judge] address should be a bare mail address"),
        ("[judge]", '[judge]\nmembers = "bo@example.org"', 'should be a list, such as ["ann@example.org"]'),
        ("[judge]", '[judge]\nmembers = ["*@example.org"]', "[judge] members should name each address"),
        ('address = "judge@example.org"', "", "[judge] address is missing"),
        ('[smtp]\nhost = "127.0.0.1"', "", "needs both [imap] and [smtp]"),
        ("[smtp]", '[maildir]\ninbox = "a"\noutbox = "b"\n[smtp]', "not both"),
    ],
)
def test_a_bad_config_gets_one_line_without_the_password(tmp_path, command, old, new, complaint):
    (tmp_path / "config.toml").write_text(SERVERS.replace(old, new))
    result = command("health")
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert complaint in result.output
    assert "hunter2" not in result.output


def test_a_config_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text(MAILDIR_CONFIG, encoding="utf-8-sig", newline="\r\n")
    config = load_config(path)
    assert (config.maildir.inbox, config.judge.archive) == (tmp_path / "inbox", tmp_path / "archive")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_init_writes_a_private_valid_config_once(tmp_path, command, provider):
    result = command("init", "--provider", provider, "--address", "Titan@Example.org")
    path = tmp_path / "config.toml"
    assert load_config(path).judge.address == "titan@example.org"
    assert path.stat().st_mode & 0o777 == 0o600
    assert ("account of its own" in result.output) == (provider != "maildir")
    assert "already exists" in command("init").output
    assert load_config(path).judge.address == "titan@example.org"


def test_the_example_and_the_guide_keep_up_with_the_config():
    assert (ROOT / "config.example.toml").read_text() == render_config("dovecot")
    guide = (ROOT / "docs/operators.md").read_text()
    keys = {
        key for model in (JudgeConfig, ImapConfig, SmtpConfig, MaildirConfig) for key in model.model_fields
    }
    assert {key for key in keys if f"`{key}`" not in guide} == set()


def test_only_the_owner_can_read_what_the_judge_writes(rig, command, tmp_path):
    assert command("check").exit_code == 0
    rig.post(message("roll"))
    rig.run()
    for _ in range(2):
        assert command("backup", tmp_path / "backup.db").exit_code == 0
    assert [path.name for path in tmp_path.rglob("*") if path.stat().st_mode & 0o077] == ["config.toml"]


@pytest.mark.parametrize("name", ["judge.db", "judge.db-wal", "config.toml", "missing/backup.db"])
def test_backup_replaces_nothing_but_a_backup(rig, command, tmp_path, name):
    result = command("backup", tmp_path / name)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)


def test_health_notices_a_silent_daemon(rig, command):
    assert command("health").output == "The daemon has never run.\n"
    rig.clock.ahead = -timedelta(minutes=20)
    rig.run()
    assert "no word from the daemon" in command("health").output
    assert command("health", "--within", 30).exit_code == 0


@pytest.mark.slow
def test_serve_refuses_a_second_daemon_and_stops_on_sigterm(rig):
    serve = [sys.executable, "-c", WITH_ECHO_JUDGE, "--config", rig.config_file, "serve"]
    rig.post(message("roll"))
    with subprocess.Popen(serve, cwd=ROOT, stderr=subprocess.PIPE, text=True) as first:
        try:
            assert eventually(lambda: rig.received(ANN)) == ["roll"]
            second = subprocess.run([*serve, "--once"], cwd=ROOT, capture_output=True, text=True)
        finally:
            first.send_signal(signal.SIGTERM)
        log = first.stderr.read()
    assert (second.returncode, second.stderr.count("\n"), "Another daemon" in second.stderr) == (1, 1, True)
    assert (first.returncode, log.endswith("Stopped.\n")) == (0, True)
