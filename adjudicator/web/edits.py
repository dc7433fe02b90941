"""Changes to drafts. Each is taken only if it was made on the draft as it now stands."""

from dataclasses import replace

from adjudicator.judge.by_page.drafts import MOVE, PLAN, TYPED, press_to
from adjudicator.orders.parsed import MAX_ORDERS
from adjudicator.store.drafts import Unsent
from adjudicator.web import conversations, overview, taps
from adjudicator.web.desk import Desk
from adjudicator.web.requests import Edit, Tap, Trouble, Typing
from adjudicator.web.responses import Edited

_MOST_UNDOS = 30


def tap(desk: Desk, request: Tap) -> Edited:
    """The draft is tried before it is committed, so that none is kept which cannot be shown."""
    name, was_current = request.draft, request.stamp == desk.stamp
    if (request.revision, request.decision) != (desk.drafts.revision(name), desk.decision):
        return _whole_page(desk, request, taken=False)
    old = desk.move if name == MOVE else taps.plan_draft(desk)
    match request.does:
        case "write":
            new = _with_lines(old, tuple(request.lines))
        case "suggest":
            new = _with_lines(old, taps.suggestion(desk) if name == PLAN else old.lines)
        case "undo":
            new = replace(old, lines=old.earlier[-1], earlier=old.earlier[:-1]) if old.earlier else old
        case "restore":
            new = replace(_with_lines(old, old.lines + old.leftover), leftover=())
        case "discard":
            new = replace(old, leftover=())
    desk.drafts[name] = new
    shown = taps.move(desk) if name == MOVE else taps.plan(desk, request.roll or 0)
    if len(shown.lines) > MAX_ORDERS:
        raise Trouble(400, "unfit", f"A draft holds at most {MAX_ORDERS} orders.")
    return Edited(taken=True, stamp=desk.stamp, draft=shown) if was_current else _whole_page(desk, request)


def _whole_page(desk: Desk, request: Edit, taken: bool = True) -> Edited:
    return Edited(taken=taken, stamp=desk.stamp, look=overview.look(desk, request))


def _with_lines(old: Unsent, lines: tuple[str, ...]) -> Unsent:
    return replace(old, lines=lines, earlier=(*old.earlier, old.lines)[-_MOST_UNDOS:])


def typing(desk: Desk, request: Typing) -> Edited:
    if request.draft not in (TYPED, *map(press_to, conversations.readers(desk))):
        raise Trouble(422, "unfit", "The judge carries no press from you to that reader.")
    if request.revision != desk.drafts.revision(request.draft):
        return _whole_page(desk, request, taken=False)
    was_current = request.stamp == desk.stamp
    desk.drafts[request.draft] = Unsent((request.text,))
    shown = conversations.words(desk, request.draft)
    return Edited(taken=True, stamp=desk.stamp, draft=shown) if was_current else _whole_page(desk, request)
