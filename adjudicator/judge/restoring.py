"""What a game needs once the database has been put back from a backup."""

import secrets

from adjudicator.judge.announcing import new_ruling
from adjudicator.judge.members import attendance, delivery
from adjudicator.judge.open_game import OpenGame
from adjudicator.judge.time import clock
from adjudicator.log import Seeding
from adjudicator.rules import commitment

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
    seeding, log = new_seed(game), game.state.view().log
    text = (
        f"The judge has been restored from a backup, and play goes on from log {log}. Whatever was sent "
        "after that has to be sent again, absences and the GM's commands too. The old seed "
        f"may be known, so there is a new one, and the dice fall afresh. Its SHA-256 is {seeding.commitment}."
    )
    ruling = new_ruling(game, log, "The judge", text, "")
    game.state = game.state.with_entry("judge", ruling=ruling, seeding=seeding)
    # The lost mail may have declared an absence, paused the game or cancelled a plan.
    clock.restart(game)
    attendance.await_answers(game)
    for member in game.players:
        if game.state.ahead[member.seat].plan_in_force:
            game.state = game.state.with_ahead(member.seat, plan=None)
            delivery.tell(member, "The restore has dropped your plan.")
    row.archive_at = game.now  # an archive must not name a result that is gone
    for member in (*game.people_in_sight, game.gm):
        delivery.lead_with(member, HEADLINE)
    if not game.gm.address:
        delivery.tell(game.gm, text)
