import pytest

from tests.play.rig import Rig


@pytest.fixture
def stage():
    """In this folder, a game has no database and no mail."""
    return Rig()
