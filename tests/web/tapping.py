"""Finds the taps that write an order. They are made by a `Tab`, or by a `Phone` in a real browser."""

from dataclasses import replace

from adjudicator import captain
from adjudicator.orders import play as o
from adjudicator.orders.ahead import IfRoll
from adjudicator.orders.from_action import order_for
from adjudicator.orders.reading.parser import parse
from adjudicator.rules import actions as a
from adjudicator.rules.lookahead import after

SENDS = a.Roll | a.EndMoves | a.EndManeuver | a.EndStrikes
"""The actions that Send itself stands for."""


def read(line):
    (only,) = parse([line]).orders
    return only.order.order if isinstance(only.order, IfRoll) else only.order


def ends_of(choices, path=()):
    """The way to each choice that writes something."""
    for choice in choices:
        if choice.get("write") or "pick" in choice:
            yield (*path, choice)
        yield from ends_of(choice.get("choices", ()), (*path, choice))


def _bare(order):
    """A move comes with its best muster, and a muster names what it shows only if there is a choice."""
    return replace(order, muster=None) if isinstance(order, o.Move | o.Teleport) else order


def _ticks(pick, names):
    items = list(pick["items"])
    ticked = []
    for name in names:
        ticked.append(items.index(name))
        items[ticked[-1]] = None
    assert "legal" not in pick or sum(2**n for n in ticked) in pick["legal"]
    return ticked


def taps_for(menu, order):
    """The path of choices, and the items to tick at its end. None if the menu has no such order."""
    alike = None
    for path in ends_of(menu.get("choices", ())):
        words = path[-1].get("pick", {}).get("words", "").partition(": ")[2] or path[-1].get("pick", {}).get(
            "words"
        )
        match order:
            case o.Split() if words and words.startswith(f"split {order.legion} "):
                return path, _ticks(path[-1]["pick"], order.characters)
            case o.Give() if words == "give":
                return path, _ticks(path[-1]["pick"], order.legions)
            case o.Propose() if words and words.startswith(f"{o.Propose(order.winner)} "):
                return path, _ticks(path[-1]["pick"], order.losing)
        if not words and _bare(written := read(path[-1]["write"][0])) == _bare(order):
            return path, ()
        if not words and isinstance(order, o.Muster) and written == replace(order, using=None):
            alike = path, ()
    return alike


def tap(page, *lines):
    for line in lines:
        taps = taps_for(page.menu, read(line))
        assert taps, (line, page.menu)
        page.choose(*taps)


def decide(page, view, choose=lambda view: captain.choose(view, 0), watch=lambda view: None):
    """Taps one draft as the captain would play it, and sends it."""
    seat = view.seat
    while page.menu.get("choices") and view.question and view.question.seat == seat:
        watch(view)
        action = choose(view)
        if isinstance(action, SENDS):
            break
        taps = taps_for(page.menu, order_for(action))
        assert taps, (action, page.menu)
        page.choose(*taps)
        if page.menu.get("choices"):
            asked, view = view.question, after(view, action)
            if isinstance(action, a.Strike) and view.question != asked:
                break  # the declared strikes stay on the page until they are rolled
    page.send()


def play_out(game, pages, until=lambda state: False, **how):
    """The seats in `pages` tap, and the others write mail."""
    while (state := game.state).question and not until(state):
        seat = state.question.seat
        if page := pages.get(seat):
            page.refresh()
            decide(page, game.log.view(seat), **how)
        else:
            game.write(seat, "\n".join(game.scripted(seat).orders()))
        assert game.state != state
    return state


def choice(menu, label):
    return next(x for x in menu["choices"] if x["label"].startswith(label))
