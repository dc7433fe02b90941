"""A battle of seven against seven, which Red taps and Blue plays by mail, both as the captain would."""

from adjudicator import captain
from adjudicator.orders.from_action import order_for
from adjudicator.rules import Refusal
from adjudicator.rules.lookahead import after
from tests.web.tapping import SENDS, taps_for

ATTACKER = "Angel Troll Troll Ranger Cyclops Minotaur Gorgon"
DEFENDER = "Warbear Lion Lion Troll Ranger Cyclops Ogre"


def seven_against_seven(stage, seed):
    game = stage.engagement(ATTACKER, DEFENDER, options={"seed": seed})
    stage.face = None
    return game


def is_possible(view, actions):
    try:
        for action in actions:
            view = after(view, action)
    except Refusal:
        return False
    return True


def maneuver(page, view):
    """The captain's moves, made in the order of the page's row wherever that leaves the rest possible."""
    moves, later = [], view
    while not isinstance(action := captain.choose(later, 0), SENDS):
        moves.append(action)
        later = after(later, action)
    while moves:
        free = [x for x in moves if is_possible(view, [x, *(y for y in moves if y is not x)])]
        taps = {x: taps_for(page.menu, order_for(x)) for x in free}
        row, opened = page.menu["choices"], page.menu.get("opens", 0)
        move = min(free, key=lambda x: (row.index(taps[x][0][0]) - opened) % len(row))
        page.choose(*taps[move])
        moves.remove(move)
        view = after(view, move)
    page.send()


def declare_all(page, suggested):
    """Takes the suggested targets, or else taps the weakest target of each striker that has a choice."""
    shortcut = [x for x in page.menu["choices"] if x["label"] == "Suggest targets"]
    if suggested and shortcut and "opens" in page.menu:
        return page.choose(shortcut)
    while "opens" in page.menu and (striker := page.menu["choices"][page.menu["opens"]]):
        target = max(striker["choices"], key=lambda x: x["counters"][0].get("hits", 0))
        page.choose([striker, target, *target.get("choices", ())[:1]])


def fight_three_rounds(game, page, suggested):
    while (state := game.state).engagement and not (state.battle and state.battle.round > 3):
        seat, kind = game.asked
        if seat == "Blue":
            game.write(seat, "\n".join(game.scripted(seat).orders()))
            continue
        page.refresh()
        if kind in ("strike", "strike_back"):
            declare_all(page, suggested)
            page.send()
        elif kind == "carry":
            page.choose(page.menu["choices"][:1])
            page.send()
        elif kind == "maneuver":
            maneuver(page, game.log.view(seat))
        else:
            break
