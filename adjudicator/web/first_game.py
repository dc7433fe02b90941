"""In a person's first game, each kind of decision has a hint until they have sent one of that kind."""

from sqlmodel import col, select

from adjudicator.fog import View
from adjudicator.rules import options
from adjudicator.store.drafts import Unsent
from adjudicator.store.games import Member
from adjudicator.web.desk import Desk

_SEEN = "hints"
"""Kept with the drafts, since nothing in a game depends on it."""
_HINTS = {
    "split": "A legion holds at most seven, so split it to keep growing. Enemies do not see who goes where.",
    "move": "A legion goes as far as you rolled, and may then muster. Tap any land to see what it offers.",
    "engage": "You settle each of your attacks in turn, in the order that you choose.",
    "fight": "A legion that flees dies, but the attacker scores only half. A fight is on a battleland.",
    "terms": "Terms settle a battle without dice, if both sides agree.",
    "maneuver": "A character steps as far as its skill, the second number. Next to an enemy it cannot move.",
    "strike": "A character rolls as many dice as its power, the first number. That many hits slay it.",
    "carry": "Hits that a slain enemy did not need can go to another that touches the striker.",
    "spoils": "A win can bring new characters into your legion, if it has room.",
    "muster": "A legion that has moved can take one recruit from its land.",
}
_CANNOT_FLEE = "This legion cannot flee. It can fight on the battleland, offer terms or concede."


def _kind(view: View) -> str:
    return view.question.kind.removesuffix("_back") if view.question else ""


def hint(desk: Desk) -> str:
    kind, member = _kind(desk.view), desk.member
    if kind not in _HINTS or kind in desk.drafts[_SEEN].lines or desk.hindrance:
        return ""
    played = Member.person_id == member.person_id, Member.role == "player", col(Member.id) < member.id
    if desk.game.session.exec(select(Member.id).where(*played)).first():
        return ""
    return _CANNOT_FLEE if kind == "fight" and not options.may_flee(desk.view) else _HINTS[kind]


def note_send(desk: Desk) -> None:
    """`desk.view` is still that of the decision that was sent."""
    seen, kind = desk.drafts[_SEEN].lines, _kind(desk.view)
    if kind in _HINTS and kind not in seen:
        desk.drafts[_SEEN] = Unsent((*seen, kind))
