"""A game with no GM of its own has the present operator as its GM."""

from sqlmodel import col, or_, select

from adjudicator.addresses import same_mailbox
from adjudicator.judge.members import delivery, identity, people
from adjudicator.judge.open_game import Context, GameRows
from adjudicator.store.games import GameRow, Member


def take_over_games(context: Context) -> bool:
    """Returns whether any game had to change. No log is loaded, so a damaged game holds up no other."""
    operator, follows = context.config.operator, col(GameRow.gm_is_operator)
    behind = or_(follows.is_(None), follows & col(Member.address).is_distinct_from(operator))
    rows = context.session.exec(select(GameRow).join(Member).where(Member.role == "gm", behind)).all()
    for row in rows:
        game = GameRows(context, row)
        address = game.gm.address
        if row.gm_is_operator is None:
            row.gm_is_operator = not address or same_mailbox(address, operator or "")
        if row.status in ("imported", "void"):
            row.gm_is_operator = False
        if row.gm_is_operator and address != operator:
            _hand_to(game, operator)
    return bool(rows)


def _hand_to(game: GameRows, operator: str | None) -> None:
    gm, row = game.gm, game.row
    gm.address, gm.new_address, gm.person_id = operator, None, None
    identity.kill_keys(gm)
    people.link(game)
    newly_plays = identity.note_gm_seat(game)
    # Press was meant for the previous GM, and a notice may hold what a GM who plays must not know.
    delivery.pass_on(gm, with_notices=not row.gm_seat)
    if row.status == "ended" or not operator:
        return
    delivery.tell(gm, "You are this game's GM, since you are the judge's operator.")
    if row.status == "running":
        row.due_at = game.now
        plays = (
            f", who plays {row.gm_seat}. The GM reads any open appeal, and you will be told of any other look"
        )
        for player in game.players:
            delivery.tell(player, f"The game has a new GM{plays * newly_plays}.", at_once=newly_plays)
