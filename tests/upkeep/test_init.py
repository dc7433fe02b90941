"""What `init` asks, and the files that it writes for a server."""

import os
import shutil
import subprocess
import sys

import pytest

from adjudicator.cli import init
from adjudicator.config import load_config


def test_init_names_the_operator_or_says_that_there_is_none(tmp_path, command):
    for wrong in ("Ann Smith", "Judge@example.org"):
        assert "bare mail address of your own" in command("init", "--operator", wrong).output
    assert "No operator" not in command("init", "--operator", " Ann@Example.org").output
    assert load_config(tmp_path / "config.toml").judge.operator == "ann@example.org"
    (tmp_path / "config.toml").unlink()
    (tmp_path / "password.env").write_text("kept")
    assert "No operator is named" in command("init").output
    assert (tmp_path / "password.env").read_text() == "kept"


@pytest.mark.parametrize(
    ("typed_ahead", "typed", "answer"),
    [(b"", b"ann@example.org\n", "ann@example.org\n"), (b"", b"", ""), (b"adjudicator check\n", b"", "")],
)
def test_at_a_terminal_it_asks_but_holds_up_no_script(monkeypatch, typed_ahead, typed, answer):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed_ahead)
    with os.fdopen(terminal) as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", stream)
        patch.setattr(sys, "stdout", stream)
        patch.setattr(init, "_ANSWER_SECONDS", 10 if typed else 0)
        patch.setattr(init.click, "echo", lambda *_, **__: os.write(keyboard, typed))
        assert init._ask_for_operator() == answer
    os.close(keyboard)


def test_the_service_runs_this_installation_on_this_config(tmp_path, command):
    command("init", "--web", "https://example.org/titan/")
    service = tmp_path / "adjudicator.service"
    start = f'ExecStart="{sys.executable}" -m adjudicator --config "{tmp_path}/config.toml" serve\n'
    assert start in service.read_text()
    assert "handle_path /titan/*" in (tmp_path / "Caddyfile").read_text()
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
    if shutil.which("systemd-analyze"):
        checked = subprocess.run(["systemd-analyze", "verify", service], capture_output=True, text=True)
        assert checked.returncode == 0, checked.stderr
