"""Rulings: numbered, logged and told to everybody."""

from adjudicator.addresses import mask_addresses
from adjudicator.judge.members import delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.keys import mask_keys
from adjudicator.log import Ruling

NO_SECRET_PEEKS = "a GM who may be playing cannot peek in secret"


def new_ruling(
    game: OpenGame, log: int, author: str, text: str, reason: str, detail: str = "", seat: str = ""
) -> Ruling:
    """A ruling with the next number. The caller has to put it in the log."""
    game.row.rulings += 1
    reason = f"because {reason}" if reason.lower().startswith("of ") else reason  # "because of the holidays"
    # Rulings are published in the archive, under a hash that allows no later change.
    text, reason, detail = (mask_addresses(mask_keys(x)) for x in (text, reason, detail))
    return Ruling(game.row.rulings, log, author, text, reason, detail, seat)


def announce(game: OpenGame, author: str, text: str, reason: str, detail: str = "", seat: str = "") -> None:
    """A ruling that changes no position. Only `seat` is told the detail."""
    ruling = new_ruling(game, game.state.view().log, author, text, reason, detail, seat)
    game.state = game.state.with_entry("gm", ruling=ruling)


def tell_gm_a_secret(game: OpenGame, seat: str, notice: str, headline: str, about: str) -> None:
    """Tells the GM a seat's secret. If the GM plays another seat, that is announced as a peek."""
    delivery.tell(game.gm, notice, headline)
    announce_if_gm_is_rival(game, seat, about)


def announce_if_gm_is_rival(game: OpenGame, seat: str, about: str) -> None:
    if gm_plays_against(game, seat):
        announce(game, "The judge", f"The GM has been told of {about}.", NO_SECRET_PEEKS)


def how_to_replace(seat: str, why: str) -> str:
    return (
        f"`replace {seat} with captain because {why}` gives the seat to the computer. "
        "For a new player, put their address in the place of the word captain."
    )


def gm_plays_against(game: OpenGame, seat: str) -> bool:
    return bool(game.row.gm_seat) and game.gms_own_seat != seat and not game.position.result


def operator_is_unknown(game: OpenGame) -> bool:
    """Whether neither operator nor GM has an address, so that whoever gives commands may be a player."""
    return not (game.context.config.operator or game.gm.address)


def gm_title(game: OpenGame, by_mail: bool) -> str:
    """How a ruling names whoever gave the command."""
    gm_seat, seat = game.row.gm_seat, game.seat_of(game.context.config.operator)
    plays = "plays" if game.gms_own_seat else "has played"
    if by_mail:
        return f"The GM, who {plays} {gm_seat}" if gm_seat else "The GM"
    if seat or not gm_seat:
        return f"The operator, who plays {seat}" if seat else "The operator"
    return f"The operator, whose GM {plays} {gm_seat}"
