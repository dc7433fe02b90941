import pytest


@pytest.fixture
def start(stage):
    def with_everybody_heard(**options):
        game = stage.opening(gm="gm", **options)
        for seat in ("Blue", "Red"):
            game.send(seat, "status")
        return game

    return with_everybody_heard
