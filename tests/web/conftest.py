from contextlib import ExitStack

import pytest

from adjudicator.web import limits
from tests.support.stage import Stage
from tests.web.site import WEB, Site


@pytest.fixture(autouse=True)
def quick_sign_in(monkeypatch):
    monkeypatch.setattr(limits, "SIGN_IN_SECONDS", 0)


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path, WEB)


@pytest.fixture
def serve():
    """Serves a game's page until the test ends."""
    with ExitStack() as stack:
        yield lambda game: stack.enter_context(Site(game.club))
