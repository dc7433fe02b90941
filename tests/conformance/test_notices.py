"""Notices in the shapes of real ones that were once misread."""

import json

import pytest
from click.testing import CliRunner

from adjudicator.cli.mail_read import read
from adjudicator.mail import read_mail
from tests.conformance.samples import MISREAD

LABELS = MISREAD / "expected.json"

if not LABELS.exists():
    pytest.skip(f"no sample mails in {MISREAD}; set TITAN_MISREAD_SAMPLES", allow_module_level=True)

EXPECTED = json.loads(LABELS.read_text(encoding="utf-8"))


def names(pattern):
    return sorted(path.name for path in MISREAD.glob(pattern))


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith(("bounce", "notice"))])
def test_sample_is_read_as_labelled(name):
    result = CliRunner().invoke(read, [str(MISREAD / name), "--json"])
    assert result.exit_code == 0, result.output
    assert json.loads(result.stdout) == EXPECTED[name]


@pytest.mark.parametrize("name", names("bounce-*"))
def test_each_bounce_is_a_failure(name):
    reply = read_mail((MISREAD / name).read_bytes())
    assert (reply.failed, reply.failed_addresses) == (True, ("pia@example.org",))
