"""A turn or an engagement in a line or two. An event that is not summed up here gets the mail's sentence."""

from collections.abc import Iterator
from types import UnionType

from adjudicator.fog import NumberedEvent, View
from adjudicator.judge.members.delivery import terms_in
from adjudicator.reports.news.stretches import Stretch
from adjudicator.reports.telling import sentence, showing, unmoved
from adjudicator.reports.wording import counted, join, offer, one, series
from adjudicator.rules import events as e
from adjudicator.web.news.lines import character, lines_of
from adjudicator.web.news.model import Character, Strike, Summary
from adjudicator.web.news.parts import Part

_DETAILS = e.Seen | e.Divided | e.MusterDeclined | e.Disbanded | e.Returned | e.BattleBegan | e.ManeuverBegan
"""The board shows these, and the full news tells them."""
_CORRECTIONS = (
    e.LegionPlaced
    | e.CharacterAdded
    | e.CharacterRemoved
    | e.LegionCreated
    | e.LegionRemoved
    | e.ArmyCorrected
    | e.ScoreSet
    | e.HitsSet
    | e.PieceSlain
    | e.PiecePlaced
    | e.DiceFixed
)
"""Each comes with a ruling, whose own line tells it."""
_IN_A_TURN = e.TurnBegan | e.Rolled | e.Moved | e.MovesEnded | e.Mustered | e.Died
_IN_AN_ENGAGEMENT = (
    e.Engaged
    | e.Stepped
    | e.StrikesBegan
    | e.StrikesEnded
    | e.Struck
    | e.Carried
    | e.Died
    | e.Scored
    | e.Resolved
    | e.Proposed
    | e.Rejected
)
_MOST_IN_FULL = 2
"""More moves than this are counted in the title, and listed by their lands' numbers."""


def summary_of(part: Part, view: View) -> Summary:
    if part.kind == "turn":
        return _turn(part, view)
    if part.kind == "engagement":
        return _engagement(part, view)
    said = " ".join(filter(None, (sentence(x, view.seat, view.rules) for x in part.all.items)))
    return Summary(title=said)


def _the_rest(told: Stretch, summed_up: UnionType, view: View) -> Iterator[str]:
    for item in told.items:
        if isinstance(item, NumberedEvent) and not isinstance(
            item.event, _DETAILS | _CORRECTIONS | summed_up
        ):
            yield sentence(item, view.seat, view.rules) or ""


def _turn(part: Part, view: View) -> Summary:
    turn = part.all
    seat, rolls, moves = turn.of(e.TurnBegan)[0].seat, turn.of(e.Rolled), turn.of(e.Moved)
    title, in_short = ", ".join(_move(x, view) for x in moves), ""
    if len(moves) > _MOST_IN_FULL:
        attacks = series(view.rules.lands[x.land] for x in moves if x.side)
        title = f"moved {len(moves)} legions" + f", attacking in {attacks}" * bool(attacks)
        ways = (_move(x, view) if x.teleport else f"{x.legion} to {x.land}" for x in moves)
        in_short = f"{', '.join(ways)}."
    elif rolls and not moves:
        title = f"rolled {rolls[-1].value}"
    elif not moves:
        title = "began a turn"
    unusual = (x for x in rolls if x.mulligan or x.fixed)
    notes = [
        *(sentence(NumberedEvent(0, x), view.seat, view.rules) or "" for x in unusual),
        *_the_rest(turn, _IN_A_TURN, view),
        unmoved(seat, view.seat, view.has_pairs) if turn.has(e.MovesEnded) and not moves else "",
        _musters(turn.of(e.Mustered), moves, view),
        in_short,
        _unasked(turn),
    ]
    mustered = [character(part, seat, x.character) for x in turn.of(e.Mustered)]
    die = rolls[-1].value if rolls else 0
    return Summary(seat=seat, die=die, title=title, text=join(" ", *notes), characters=mustered)


def _move(move: e.Moved, view: View) -> str:
    place = view.rules.lands[move.land]
    if move.teleport:
        shown = showing(view.rules, [move.shown] if move.shown else [])
        return f"{move.legion} teleported to {place}{shown}{', attacking' * bool(move.side)}"
    return f"{move.legion} {'attacking in' if move.side else 'to'} {place}"


def _musters(musters: list[e.Mustered], moves: list[e.Moved], view: View) -> str:
    if len(musters) == 1:
        who = "Mustered" if len(moves) == 1 else f"{musters[0].legion} mustered"
        return f"{who} {one(musters[0].character)}{showing(view.rules, musters[0].shown)}."
    return f"Mustered {series(f'{one(x.character)} ({x.legion})' for x in musters)}." if musters else ""


def _unasked(turn: Stretch) -> str:
    sources = {x.source for x in turn.items if isinstance(x, NumberedEvent) and isinstance(x.event, e.Moved)}
    return "By your plan." if "plan" in sources else "Chosen by the captain." if "captain" in sources else ""


def _engagement(part: Part, view: View) -> Summary:
    """While it lasts, only what is new is told."""
    engaged, resolved = part.all.of(e.Engaged)[0], next(iter(part.all.of(e.Resolved)), None)
    told, place = part.new if part.new.items else part.all, view.rules.lands[engaged.land]
    legions = {engaged.attacker: engaged.attacking, engaged.defender: engaged.defending}
    named = {seat: f"your {marker}" if seat == view.seat else marker for seat, marker in legions.items()}
    seat, title = engaged.attacker, f"{engaged.attacking} attacked {named[engaged.defender]} in {place}"
    notes = [*_the_rest(told, _IN_AN_ENGAGEMENT, view), *_left_outside(told, view)]
    volleys = _volleys(part, view) if view.seat in legions or not resolved else []
    if not resolved:
        notes = [*_terms(part, told, view), *notes, "" if volleys else _maneuver(told, view)]
    elif resolved.winner:
        seat, loser = resolved.winner, next(x for x in legions if x != resolved.winner)
        title = f"{legions[seat]} beat {named[loser]} in {place}"
        if loser == view.seat:
            seat, title = loser, f"lost {legions[loser]} to {legions[seat]} in {place}"
        notes = [_how(resolved, loser, view), *_points(part.all, view), *notes, *_refusal(told, view)]
    else:
        how = " on agreed terms" * (resolved.outcome == "terms")
        notes = [f"Both sides lost{how}.", *_points(part.all, view), *notes, *_refusal(told, view)]
        if view.seat in legions:
            seat, title = view.seat, f"lost {legions[view.seat]} in {place}"
    return Summary(
        seat=seat,
        title=title,
        text=join(" ", *notes),
        characters=_slain(part, view) if resolved else [],
        volleys=volleys,
        is_loss=bool(resolved and view.seat in legions and resolved.winner != view.seat),
    )


def _terms(part: Part, told: Stretch, view: View) -> list[str]:
    """Only the offer that stands is spelled out, so that no earlier one can be taken for it."""
    offers, terms = told.of(e.Proposed), terms_in(view)
    if offers and terms:
        who = "You offer" if terms.by == view.seat else f"{terms.by} offers"
        new = "new " * (len(part.all.of(e.Proposed)) > 1)
        return [f"{who} {new}terms: {offer(terms, view.rules)}.", *_refusal(told, view, "Before that, ")]
    steps = [x for x in told.of(e.Event) if isinstance(x, e.Proposed | e.Rejected)]
    has_lapsed = steps and isinstance(steps[-1], e.Proposed)
    return ["An offer of terms has lapsed."] if has_lapsed else _refusal(told, view)


def _refusal(told: Stretch, view: View, when: str = "") -> list[str]:
    refusers = [x.seat for x in told.of(e.Rejected) if x.seat != view.seat]
    return [f"{when}{x} did not take the terms." for x in refusers[-1:]]


def _how(resolved: e.Resolved, loser: str, view: View) -> str:
    verbs = {"flight": "fled", "concession": "conceded", "time": "ran out of time", "resignation": "resigned"}
    if resolved.outcome in verbs:
        return f"{'You' if loser == view.seat else loser} {verbs[resolved.outcome]}."
    return "On agreed terms." if resolved.outcome == "terms" else ""


def _points(fight: Stretch, view: View) -> Iterator[str]:
    for seat in dict.fromkeys(x.seat for x in fight.of(e.Scored)):
        points = sum(x.points for x in fight.of(e.Scored) if x.seat == seat)
        yield f"{counted(points, 'point')} for {'you' if seat == view.seat else seat}."


def _left_outside(told: Stretch, view: View) -> Iterator[str]:
    for died in told.of(e.Died):
        if died.cause == "outside":
            yield sentence(NumberedEvent(0, died), view.seat, view.rules) or ""


def _maneuver(told: Stretch, view: View) -> str:
    """The last one, which the board shows too. So it gives way to dice."""
    steps: list[e.Stepped] = []
    for event in told.of(e.Event):
        if isinstance(event, e.Stepped):
            steps = [*(x for x in steps if x.seat == event.seat), event]
    if not steps:
        return ""
    who = "You" if steps[0].seat == view.seat else steps[0].seat
    return f"{who} moved {', '.join(f'{x.character} to {x.hex}' for x in steps)}."


def _slain(part: Part, view: View) -> list[Character]:
    """The rest of a fallen Titan's army is not among them."""
    dead = (x for x in part.all.of(e.Died) if x.cause != "removed")
    slain = [character(part, x.seat, name, is_slain=True) for x in dead for name in x.characters]
    return sorted(slain, key=lambda x: x.is_defender)


def _volleys(part: Part, view: View) -> list[list[Strike]]:
    """Those since the reader's last move, and at most the last three: that many come between two moves."""
    strikes = {x.log: x.strike for x in lines_of(part, view) if x.strike}
    volleys: list[list[Strike]] = [[]]
    for item in part.new.items:
        if isinstance(item, NumberedEvent) and isinstance(item.event, e.StrikesBegan):
            volleys.append([])
        elif strike := strikes.pop(item.log, None):
            is_carry = volleys[-1] and not strike.dice
            (volleys[-1][-1].carries if is_carry else volleys[-1]).append(strike)
    return [x for x in volleys if x][-3:]
