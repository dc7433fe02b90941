"""Who a member is: its role, its address, and which of its keys are alive."""

from dataclasses import replace

from adjudicator.addresses import same_mailbox, valid_address
from adjudicator.judge.announcing import announce
from adjudicator.judge.members import delivery, settings
from adjudicator.judge.open_game import GameRows, OpenGame, PlainMail
from adjudicator.judge.time import bank, clock, progress
from adjudicator.play.ahead import OrdersAhead
from adjudicator.rules import Refusal
from adjudicator.rules.actions import Reinstate
from adjudicator.rules.variants import VARIANTS
from adjudicator.store.game_values import FormerHolder
from adjudicator.store.games import GameRow, Member
from adjudicator.store.member_values import Attendance, Confirmation, Delivery

PLEASE_CONFIRM = "Please confirm"


def newcomer(row: GameRow, role: str, address: str | None, name: str = "") -> Member:
    """A new member, whose person `people.link` finds later."""
    member = Member(game_id=row.id, role=role, address=address, delivery=Delivery(due=True))
    settings.begin(member, name, row.options.timezone)
    return member


def check_address(game: OpenGame, address: str) -> None:
    if not valid_address(address) or address.lower() == game.context.config.address:
        raise Refusal("", "That is not a mail address that the judge can write to.")


def kill_keys(member: Member) -> None:
    """Also signs out the browsers of the member's person."""
    member.generation += 1
    if person := member.person:
        person.generation += 1
    delivery.start_new_thread(member)


def invite_address(game: OpenGame, member: Member, address: str, all_games: bool) -> None:
    member.new_address = address
    text = (
        f"Somebody in the Titan game {game.row.name} asks for its mail to come to this address. "
        "If that is you, reply with the word confirm. Otherwise do nothing."
    )
    game.plain_mail += (PlainMail(address, PLEASE_CONFIRM, text, member, Confirmation(all_games=all_games)),)


def set_address(game: GameRows, member: Member, address: str) -> None:
    if member.role == "player" and any(_has(x, address) for x in game.players if x is not member):
        raise Refusal("", "That address already holds a seat in this game.")
    member.address, member.new_address = address, None
    if member.role == "gm":
        game.row.gm_is_operator = False


def change_address(game: OpenGame, member: Member, address: str) -> None:
    old_address = member.address
    meets_the_gm = game.seat_of(address) if member is game.gm else member.seat and _has(game.gm, address)
    if meets_the_gm and gm_has_left(game) and not game.position.result:
        raise Refusal(
            "", "The GM has given up a seat here, and gets one again only by `replace` and consent."
        )
    set_address(game, member, address)
    if old_address:
        text = "This game's mail now goes to another address."
        game.plain_mail += (PlainMail(old_address, "Address changed", text),)
    game.reread_rows()
    if member.delivery.bounced:
        delivery.retell(member)
    kill_keys(member)
    delivery.tell(member, "This is now your registered address. The keys of earlier reports are dead.")
    if note_gm_seat(game):
        text = f"The GM, who may have seen anything that is hidden, now also plays {game.row.gm_seat}."
        announce(game, "The judge", text, "a change of address")


def hand_over(game: OpenGame, member: Member, address: str | None, name: str = "") -> None:
    """Gives a seat to a newcomer, or to the captain. The old keys die, and all is told afresh."""
    _note_former_holder(game, member)
    fresh = newcomer(game.row, member.role, address, name)
    fresh.generation = member.generation + 1
    fresh.submissions = replace(member.submissions, written={}, offer=None)
    fresh.handovers = member.handovers + 1
    old, to_gm = member.attendance, bool(address and _has(game.gm, address))
    is_lent = member.seat == game.gms_own_seat and not old.resigned and (to_gm or not address)
    if is_lent:
        # A GM gets no new allowance by lending its seat to the captain and taking it back.
        fresh.attendance = Attendance(
            away=clock.cut_short(old.away, game.now), extra_days=old.extra_days, put_off=old.put_off
        )
    else:
        fresh.attendance = Attendance(gm_left=member.seat == game.row.gm_seat and not to_gm)
    fresh.attendance = replace(fresh.attendance, seated_at=game.now)
    if address and not game.row.all_heard_at:
        game.row.roll_called = False  # the newcomer may be as silent
    for name in Member.model_fields.keys() - {"id", "seat"}:
        setattr(member, name, getattr(fresh, name))
    game.state = game.state.without_draw_votes().with_ahead(member.seat, **vars(OrdersAhead()))
    game.reread_rows()
    if member.seat in progress.of(game).awaited:
        clock.restart(game)
    if (banks := clock.banks_now(game)) and not is_lent:
        game.row.banks = bank.with_time(banks, member.seat, game.row.options.bank)
    note_gm_seat(game)
    seat = game.position.seats[member.seat]
    # In Titan Twins a resigned seat that goes to the captain stays resigned.
    is_taken_over = address or VARIANTS[game.row.variant].eliminates
    if seat.resigning and is_taken_over and not (seat.out or game.position.result):
        game.state = game.state.act_out_of_turn(Reinstate(member.seat), "gm")


def _note_former_holder(game: GameRows, member: Member) -> None:
    person, record = member.person, member.attendance
    was_a_person = member.address or member.seat in game.row.people
    code = person.code if person else "" if was_a_person else None
    game.row.former_holders += (FormerHolder(member.seat, code, record.kept, record.missed),)
    game.row.people = tuple(seat for seat in game.row.people if seat != member.seat)


def gm_has_left(game: GameRows) -> bool:
    """Whether the GM has had a seat in this game, and has given it up."""
    return bool(game.row.gm_seat and not game.gms_own_seat)


def note_gm_seat(game: GameRows) -> bool:
    """Returns whether the GM's address has newly come to hold a seat."""
    before = game.row.gm_seat
    game.row.gm_seat = game.seat_of(game.gm.address) or before
    return game.row.gm_seat != before


def add_observer(game: OpenGame, address: str) -> None:
    check_address(game, address)
    if _observer(game, address):
        raise Refusal("", "That address is watching already.")
    game.members += (newcomer(game.row, "observer", address),)


def remove_observer(game: OpenGame, address: str) -> None:
    if not (observer := _observer(game, address)):
        raise Refusal("", "That address is not watching.")
    observer.role, observer.address, observer.person_id = "gone", None, None
    game.plain_mail += (PlainMail(address, "No more digests", "You are no longer watching this game."),)


def _observer(game: OpenGame, address: str) -> Member | None:
    return next((x for x in game.members if x.role == "observer" and _has(x, address)), None)


def _has(member: Member, address: str) -> bool:
    return same_mailbox(member.address or "", address)
