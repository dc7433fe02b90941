"""A silent player's seat: the captain holds it until the player comes back or a standby takes it."""

from adjudicator.judge.announcing import announce, how_to_replace
from adjudicator.judge.members import attendance, delivery, identity
from adjudicator.judge.open_game import OpenGame, PlainMail
from adjudicator.judge.standbys import roster
from adjudicator.rules import Refusal
from adjudicator.store.games import Member
from adjudicator.store.people import Person

WARNING = "the captain can take over your seat, and it is then offered to a standby"
HOW_TO_COME_BACK = (
    "The captain holds your seat, and it is offered to the standby list. Until a standby has taken it, any "
    "reply gives it back to you; `status` will do."
)


def can_be_offered(game: OpenGame, member: Member) -> bool:
    """Only if another player or an event waits, since the captain would finish a game on its own at once."""
    options = game.row.options
    others = (x.attendance for x in game.people_in_sight if x is not member)
    is_waited_for = options.event or any(x.heard and not x.offered_at for x in others)
    return options.standbys and options.when_late == "captain" and bool(is_waited_for)


def offer(game: OpenGame, member: Member, why: str) -> None:
    attendance.note_offered(game, member, game.now)
    offers = roster.offers(game, member)
    game.plain_mail += tuple(offers)
    text = (
        f"{member.seat} {why}. The captain holds the seat until its player comes back or a standby takes it."
    )
    announce(game, "The judge", text, "")
    delivery.lead_with(member, "Your seat is offered to a standby")
    asked = "The standby list has been asked." if offers else "Nobody on the standby list can take it yet."
    advice = how_to_replace(member.seat, "its player is silent")
    delivery.tell(game.gm, f"{text} {asked} {advice}", "A player is silent")


def give_back(game: OpenGame, member: Member) -> None:
    """For a player who has written. One who is out, or whose game is over, has dropped out for good."""
    if member.attendance.offered_at and game.state.is_playing(member.seat) and not game.position.result:
        attendance.note_offered(game, member, None)
        announce(game, "The judge", f"{member.seat}'s player has the seat again.", "")


def check_may_take(game: OpenGame, seat: str, person: Person) -> None:
    """Each mail has a transaction of its own, so of two who accept at once the second is refused here."""
    if game.player(seat) not in roster.offered(game):
        raise Refusal("", "It is no longer on offer: somebody has it, or its play is over.")
    if not roster.may_take(game, person):
        raise Refusal("", "It is only for a standby who has had no part in that game.")


def take(game: OpenGame, seat: str, person: Person) -> None:
    member = game.player(seat)
    assert member.address
    text = f"You did not answer, so a standby has taken {seat}. Your keys are dead."
    game.plain_mail += (PlainMail(member.address, "You have been replaced", text),)
    identity.hand_over(game, member, person.standby)
    attendance.note_heard(game, member, game.now, with_orders=True)
    announce(game, "The judge", f"{seat} is now played by a standby.", "")
    delivery.tell(game.gm, f"A standby has taken {seat}.", at_once=False)
