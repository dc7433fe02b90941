"""The choices of an engagement and its battle."""

from collections.abc import Iterator, Sequence

from adjudicator.fog import Knowledge, View
from adjudicator.reports.blocks import Block, Listing, Paragraph, Row
from adjudicator.reports.decision import danger, stakes
from adjudicator.reports.decision.coming import may_bring_summons, own_maneuver
from adjudicator.reports.decision.strike_numbers import reasons
from adjudicator.reports.wording import counted, label, series, stats
from adjudicator.rules import actions as a
from adjudicator.rules import options, threats
from adjudicator.rules.characters import listing, value_of
from adjudicator.rules.decisions import Decision, pending
from adjudicator.rules.lookahead import joined, moved
from adjudicator.rules.options import coming_battle
from adjudicator.rules.pieces import Piece, in_contact
from adjudicator.rules.position import LAST_HALF, Battle
from adjudicator.rules.striking import Blow

Blocks = Iterator[Block]


def choices(view: View, decision: Decision, knowledge: Knowledge | None, hints: bool) -> Blocks:
    battle = coming_battle(view)
    if not view.battle:
        yield from _fight(view, decision, knowledge, hints)
    if battle.stage == "maneuver":
        yield from newcomers(view, decision, hints)
        yield from _maneuver(battle, hints)
        return
    if carries := [action.target for action in decision.of(a.Carry)]:
        rows = [Row(label(x), f"{counted(x.life, 'more hit')} to slay") for x in _on(battle, carries)]
        yield Listing(f"{counted(battle.spare_hits, 'spare hit')} can go to", rows)
    if owed := options.owed_strikes(battle):
        yield Paragraph(f"Must strike: {series(map(label, _on(battle, list(owed))))}.")
    if shooters := [hex for hex in options.strikes(battle) if hex not in owed]:
        yield Paragraph(f"May shoot: {series(map(label, _on(battle, shooters)))}.")
    if hints:
        yield from _strikes(battle)
    if later := own_maneuver(view):
        yield from _coming_maneuver(view, later, hints)
    elif hints and battle.stage == "strike":
        yield from danger.in_battle(battle, battle.acting)


def _coming_maneuver(view: View, later: View, hints: bool) -> Blocks:
    yield Paragraph(
        "Your own maneuver comes next. To save a mail, send it now under `maneuver:`, and your strikes "
        "under `strikes:`. An order can wait on the dice, as in `if E3 slain: move D4 to E3`."
    )
    if may_bring_summons(view):
        yield Paragraph(
            "If a strike-back slays, you may summon in that maneuver, and it waits for your answer."
        )
    decision = pending(later)
    assert decision
    yield from newcomers(later, decision, hints)
    if hints:
        yield from _reaches(later.fight, "In that maneuver, if your strike-backs slay nobody")


def newcomers(view: View, decision: Decision, hints: bool) -> Blocks:
    if summonses := decision.of(a.Summon):
        rows = [Row(x.character, f"from {x.donor}{_entering(view, x.character, hints)}") for x in summonses]
        yield Listing("You may summon one of these, or answer `summon none`", rows)
    if recruits := decision.of(a.Reinforce):
        title = "You may take one reinforcement, or answer `reinforce none`"
        rows = [Row(name, text + _entering(view, name, hints)) for name, text in recruit_rows(view, recruits)]
        yield Listing(title, rows) if hints else Paragraph(f"{title}.")


def recruit_rows(view: View, musters: Sequence[a.Muster | a.Reinforce]) -> list[Row]:
    rows = []
    for name in dict.fromkeys(x.character for x in reversed(musters) if x.character):
        ways = series((listing(x.shown or ()) or "nothing" for x in musters if x.character == name), "or")
        rows.append(Row(name, f"{stats(name)}, {view.supply[name]} left; shows {ways}"))
    return rows


def _entering(view: View, name: str, hints: bool) -> str:
    if not (view.battle and hints):
        return ""
    hexes = options.reach(*joined(view.battle, name))
    return f"; can enter at {' '.join(hexes)}" if hexes else "; has no way in as things stand"


def _on(battle: Battle, hexes: list[str]) -> list[Piece]:
    return [battle.on(hex) for hex in hexes]


def _fight(view: View, decision: Decision, knowledge: Knowledge | None, hints: bool) -> Blocks:
    engagement = view.engaged
    attacker = engagement.seats["attacker"]
    worth = value_of(view.contents[engagement.legions["defender"]], view.seats[view.seat or ""].score)
    odds = f" Odds: {stakes.odds(view, knowledge)}." if hints else ""
    rows = [Row("To fight", f"enter your characters now, or send `fight` and enter them next.{odds}")]
    if hints:
        rows.append(Row("", f"{stakes.coming_reinforcement(view)}."))
    if decision.of(a.Flee):
        rows.append(Row("To flee", f"send `flee`. Your legion dies and {attacker} scores {worth // 2}."))
    rows.append(Row("To concede", f"send `concede`. Your legion dies and {attacker} scores {worth}."))
    example = f"propose {engagement.legions['attacker']} wins losing ..."
    flight = " Once you propose, you can no longer flee." * bool(decision.of(a.Flee))
    rows.append(Row("For terms", f"send `{example}` or `propose both die`.{flight}"))
    yield Listing("", rows)
    if "Titan" in view.contents[engagement.legions["defender"]]:
        yield Paragraph("Your Titan is in this legion, so giving the legion up kills it.")


def _maneuver(battle: Battle, hints: bool) -> Blocks:
    if waiting := [piece.name for piece in battle.outside(battle.active) if not piece.newcomer]:
        yield Paragraph(f"Yet to enter: {listing(waiting)}. Whoever stays outside dies.")
    if battle.round == LAST_HALF // 2:
        yield Paragraph("This is the last round. An attacker that has not won by its end dies.")
    if not hints:
        return
    if options.strikes(battle):
        yield Paragraph("The strikes from where your characters stand now:")
        yield from _strikes(battle)
    yield from _reaches(battle, "Where each can go, before any of the others has moved")


def _reaches(battle: Battle, title: str) -> Blocks:
    rows = []
    for piece in battle.of(battle.active):
        if hexes := options.reach(battle, piece):
            text = " ".join(hexes)
        elif piece.moved:
            text = "has moved"
        else:
            text = (
                "in contact, so it stays" if in_contact(battle.land, battle.pieces, piece) else "no way open"
            )
        rows.append(Row(label(piece), text))
    yield Listing(title, list(dict.fromkeys(rows)))
    for piece in dict.fromkeys(battle.of(battle.active)):
        if not piece.moved and (rows := list(_shots(battle, piece))):
            yield Listing(f"Your {label(piece)} could shoot", rows)
    yield from danger.in_battle(battle, battle.active)


def _shots(battle: Battle, piece: Piece) -> Iterator[Row]:
    hexes: dict[str, dict[tuple[int, str], list[str]]] = {}
    for hex, blows in threats.shots(battle, piece).items():
        there = moved(battle, piece, hex)
        for target, blow in blows.items():
            needs = blow.number, _why(there, there.on(hex), there.on(target))
            hexes.setdefault(target, {}).setdefault(needs, []).append(hex)
    for target, ways in sorted(hexes.items()):
        words = (f"from {' '.join(places)} needing {n}{why}" for (n, why), places in sorted(ways.items()))
        yield Row(label(battle.on(target)), "; ".join(words))


def _why(battle: Battle, striker: Piece, victim: Piece) -> str:
    found = reasons(battle, striker, victim)
    return f" ({', '.join(found)})" if found else ""


def _strikes(battle: Battle) -> Blocks:
    for hex, aims in options.strikes(battle).items():
        rows = []
        for target, (normal, *weaker) in aims.items():
            victim = battle.on(target)
            rows.append(Row(label(victim), _blow(normal, victim, _why(battle, battle.on(hex), victim))))
            rows += [Row(f"{target}, weaker", _blow(blow, victim)) for blow in weaker]
        verb = "shoot" if normal.ranged else "strike"
        yield Listing(f"Your {label(battle.on(hex))} can {verb}", rows)


def _blow(blow: Blow, victim: Piece, why: str = "") -> str:
    carry = f"; can carry to {' '.join(blow.carry_to)}" if blow.carry_to else ""
    odds = (
        f"{_percent(blow.chance(victim.life))} to kill" if blow.dice >= victim.life else "no chance to kill"
    )
    dice = counted(blow.dice, "die", "dice")
    return f"needing {blow.number} with {dice}{why}; {odds}, which takes {counted(victim.life, 'hit')}{carry}"


def _percent(chance: float) -> str:
    """Never rounds to a certainty."""
    if chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"
