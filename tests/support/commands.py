"""The `adjudicator` command, by the real clock, and Python in other processes."""

import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from adjudicator.cli import main


def invoke(*words, config="no-such-config.toml", typed=None):
    words = map(str, ("--config", config, *words))
    return CliRunner().invoke(main, list(words), typed, catch_exceptions=False)


def run(config, *words, status=0):
    """The output of a command that has to end with this status."""
    done = invoke(*words, config=config)
    assert done.exit_code == status, done.output
    return done.output


def under_two_hash_seeds(script):
    """What a script prints in two processes whose sets have different orders."""
    command, project = [sys.executable, "-c", script], Path(__file__).parents[2]
    return [
        subprocess.check_output(command, cwd=project, env=os.environ | {"PYTHONHASHSEED": x}) for x in "12"
    ]
