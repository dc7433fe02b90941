"""A test game's `State`, for the code that works on one without the judge."""


def state_of(game):
    with game.club.database.reading() as session:
        return game.club.open(session, game.name).state
