"""Which engagement to open, and whether to fight it."""

from adjudicator.captain.estimate import Forecast, total_might
from adjudicator.captain.guessing import Names
from adjudicator.captain.odds import summonses
from adjudicator.captain.outlook import Outlook
from adjudicator.rules import options
from adjudicator.rules.actions import Accept, Concede, Engage, Fight, Flee, Reject
from adjudicator.rules.battlelands import opposite
from adjudicator.rules.characters import holds

_HOPELESS = 1 / 3
"""A legion that could not even slay this many enemies, on average, may as well concede."""


def engage(outlook: Outlook) -> Engage:
    """An enemy Titan's battle comes first, as it may spare the others, and our own Titan's comes last."""
    view, engagements = outlook.view, outlook.view.engagements()

    def urgency(land: int) -> tuple[bool, float]:
        foe = outlook.foes.get(land)
        return "Titan" not in view.contents.get(engagements[land][0].marker, ()), foe.titan if foe else 0

    return Engage(outlook.seat, max(engagements, key=urgency))


def _legions(outlook: Outlook) -> tuple[Names, Names, int]:
    """The seat's characters, the enemy's characters, and the enemy's score."""
    view, engagement = outlook.view, outlook.view.engaged
    side, enemy = engagement.side_of(outlook.seat), view.seats[engagement.opponent(outlook.seat)]
    return (
        view.contents[engagement.legions[side]],
        view.contents[engagement.legions[opposite(side)]],
        enemy.score,
    )


def _forecast(outlook: Outlook, summons: str | None) -> Forecast:
    engagement = outlook.view.engaged
    side, land = engagement.side_of(outlook.seat), outlook.rules.battleland_at(engagement.land)
    return outlook.stakes.forecast(side, *_legions(outlook), land, summons)


def battle_worth(outlook: Outlook, summons: str | None) -> float:
    """What fighting the open engagement is worth, given the character that the attacker can summon."""
    side = outlook.view.engaged.side_of(outlook.seat)
    return outlook.stakes.battle(side, *_legions(outlook), _forecast(outlook, summons))


def _summonses(outlook: Outlook) -> dict[str | None, float]:
    legions = outlook.view.engaged.legions
    return summonses(outlook.view, outlook.knowledge, legions["attacker"], outlook.level.deals)


def fight_or_flee(outlook: Outlook, standing_in: bool) -> Fight | Flee | Concede:
    seat, (ours, theirs, _), angels = outlook.seat, _legions(outlook), _summonses(outlook)
    fighting = sum(chance * battle_worth(outlook, angel) for angel, chance in angels.items())
    if options.may_flee(outlook.view) and outlook.stakes.flight(ours) > fighting:
        return Flee(seat)
    hopeless = _forecast(outlook, None).attackers_toll * len(theirs) < _HOPELESS
    return Concede(seat) if hopeless and not standing_in and "Titan" not in ours else Fight(seat)


def answer_terms(outlook: Outlook, standing_in: bool) -> Accept | Reject:
    """Accepts only a win that costs no more than the battle would."""
    seat, engagement = outlook.seat, outlook.view.engaged
    terms, side = engagement.terms, engagement.side_of(seat)
    if standing_in or not terms or terms.winner != engagement.legions[side]:
        return Reject(seat)
    held, angels = _legions(outlook)[0], _summonses(outlook)
    winning, _, toll, _ = _forecast(outlook, max(angels, key=angels.__getitem__)).seen_by(side)
    battle_cost = (1 - winning * (1 - toll)) * total_might(outlook.rules, held)
    cheap = total_might(outlook.rules, terms.losses) <= battle_cost
    possible = len(terms.losses) < len(held) and holds(held, terms.losses) and "Titan" not in terms.losses
    return Accept(seat) if possible and cheap else Reject(seat)
