"""The `adjudicator` command, on a club's config and by the real clock."""

from click.testing import CliRunner

from adjudicator.cli import main


def run(config_path, *arguments, status=0):
    done = CliRunner().invoke(main, ["--config", *map(str, (config_path, *arguments))])
    assert done.exit_code == status, (done.output, done.exception)
    return done.output
