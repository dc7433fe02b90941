"""What a game needs once the database has been put back from a backup."""

import secrets

from adjudicator.judge.announcing import new_ruling
from adjudicator.judge.members import attendance, delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.log import Seeding
from adjudicator.play.ahead import OrdersAhead, StandingOrders
from adjudicator.play.standing_orders import in_force
from adjudicator.rules import commitment
from adjudicator.store.games import Member

HEADLINE = "Restored from a backup"
_START_HERE = (
    "This is the game as it now stands: reply to this report with what you still want. Press that you sent "
    "before the restore may well have arrived."
)
LOST_REPORT = (
    "You answered a report that was lost when the judge was restored from a backup, so nothing in your mail "
    f"was carried out this time. {_START_HERE}"
)
EARLIER_MAIL = (
    "Your mail came before the judge was restored from a backup. You may have changed your mind since, so "
    f"nothing in it was carried out this time. {_START_HERE}"
)


def new_seed(game: OpenGame) -> Seeding:
    game.row.seeds += (secrets.token_hex(32),)
    game.reread_rows()
    return Seeding(commitment(bytes.fromhex(game.row.seeds[-1])), game.row.epoch)


def reseed_if_restored(game: OpenGame) -> None:
    """Gives a restored game a new seed and tells its players. For any other game, does nothing.

    This has to come before any die is rolled: the game may have ended since the backup, and shown its seed.
    The caller has to close the game, which saves the change.
    """
    row = game.row
    if not row.from_backup:
        return
    row.from_backup, row.restored_at = False, game.now
    if game.position.result:
        return
    game.state = game.state.undo("judge")  # as the lost mail may have done
    seeding, log = new_seed(game), game.state.view().log
    text = (
        f"The judge has been restored from a backup, and play goes on from log {log}. Whatever was sent "
        "after that, or was not yet final, has to be sent again, absences and the GM's commands too. "
        "The old seed may be known, so there is a new one, and the dice fall afresh. "
        f"Its SHA-256 is {seeding.commitment}."
    )
    ruling = new_ruling(game, log, "The judge", text, "")
    game.state = game.state.with_entry("judge", ruling=ruling, seeding=seeding)
    # The lost mail may have declared an absence, paused the game or cancelled any order given ahead.
    clock.restart(game)
    attendance.await_answers(game)
    for member in game.people:
        _drop_orders_ahead(game, member)
    row.archive_at = game.now  # an archive must not name a result that is gone
    for member in (*game.people_in_sight, game.gm):
        delivery.lead_with(member, HEADLINE)
    if not game.gm.address:
        delivery.tell(game.gm, text)


def _drop_orders_ahead(game: OpenGame, member: Member) -> None:
    seat, before = member.seat, in_force(game.state, member.seat)
    # A habit that is on by default and was switched off stays off.
    habits = tuple(x for x in StandingOrders().habits if x in game.state.ahead[seat].standing.habits)
    game.state = game.state.with_ahead(seat, **vars(OrdersAhead(StandingOrders(habits))))
    kept = in_force(game.state, seat)
    if dropped := [line for line in before if line not in kept]:
        text = (
            "You may have cancelled these, so the restore has dropped them. Send again what you still want:"
        )
        delivery.tell(member, "\n".join((text, *dropped)))
