"""Mails for the guide's scene second_move, and what became of them."""

MOVES = "move Rd01 to 24 muster Cyclops\ndone"


CHATTER = "My cat has walked over the board twice today."


SIGNATURE = "Best,\nWalter Keane\nMuster Point Warden, Floor 3\nT: +44 20 7946 0105"


def offered(game, text, seat="Red"):
    """Sends a mail that must change nothing, and returns the choices on offer."""
    before = game.state
    receipt = game.send(seat, text)
    assert game.state == before
    return ["\n".join(choice) for choice in receipt.offer.choices]


def has_run(game):
    return (game.land("Rd01"), game.state.mover) == (24, "Blue")
