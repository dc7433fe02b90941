"""What `set` and `memo` change: a member's settings, and its person's name and time zone."""

from dataclasses import replace

from adjudicator.judge.members import names, people
from adjudicator.judge.open_game import Context, GameRows
from adjudicator.orders import anytime as o
from adjudicator.rules import Refusal
from adjudicator.store.games import Member
from adjudicator.store.member_values import Settings
from adjudicator.store.people import Person

Setting = o.Memo | o.MemoOff | o.Setting

MAX_MEMO = 2000


def begin(member: Member, name: str, zone: str) -> None:
    member.settings = Settings(name=name, zone=zone)


def change(game: GameRows, member: Member, order: Setting, by_gm: bool = False) -> str:
    """Returns a note for the receipt."""
    settings = member.settings
    match order:
        case o.SetName() | o.SetTimezone():
            return _change_name_or_zone(game, member, order, by_gm)
        case o.Memo() if len(order.text) > MAX_MEMO:
            raise Refusal("", f"A memo holds at most {MAX_MEMO} characters.")
        case o.Memo():
            settings = replace(settings, memo=order.text)
        case o.MemoOff():
            settings = replace(settings, memo="")
        case o.SetReports():
            settings = replace(settings, html=order.form == "html")
        case o.SetDetail():
            settings = replace(settings, full_detail=order.full)
        case o.SetUpdates():
            settings = replace(settings, updates=order.on)
        case o.SetBoard():
            settings = replace(settings, board=order.on)
    member.settings = settings
    return ""


def _change_name_or_zone(
    game: GameRows, member: Member, order: o.SetName | o.SetTimezone, by_gm: bool
) -> str:
    person = member.person
    if person and by_gm and member.seat and people.has_another_gm(game, person):
        raise Refusal("", f"That would change other GMs' games too, so only {member.seat} can send it.")
    if isinstance(order, o.SetTimezone):
        member.settings = replace(member.settings, zone=order.zone)
    if person:
        return change_person(game.context, person, order)
    if isinstance(order, o.SetName):
        member.settings = replace(member.settings, name=_checked_name(game.context, order))
    return ""


def change_person(context: Context, person: Person, order: o.SetName | o.SetTimezone) -> str:
    if isinstance(order, o.SetName):
        return people.rename(context.session, person, _checked_name(context, order))
    person.zone = order.zone
    return ""


def _checked_name(context: Context, order: o.SetName) -> str:
    return order.name and names.checked(order.name, context.config.name)
