"""Events as sentences, and news as chapters: turns and battle rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import adjudicator.rules.events as e
from adjudicator.fog import NumberedEvent
from adjudicator.log import Ruling
from adjudicator.reports.wording import counted, offer, one, result_in_words, series, whose, with_full_stop
from adjudicator.rules.battlelands import SIDES
from adjudicator.rules.ruleset import RuleSet
from adjudicator.rules.variants import VARIANTS

_UNASKED = {
    "plan": "by your plan",
    "standing": "by your standing order",
    "forced": "there was nothing to decide",
    "captain": "chosen by the captain",
    "held": "as you had ordered",
    "gm": "ordered by the GM",
}
_DEATHS = {
    "slain": "in battle",
    "outside": "left outside the battleland",
    "flight": "in flight",
    "concession": "by conceding",
    "terms": "under the terms",
    "time": "when time ran out",
    "resignation": "by resignation",
    "removed": "removed from the game",
}
_OUTCOMES = {
    "flight": "the defender fled",
    "concession": "by concession",
    "terms": "on agreed terms",
    "time": "the attacker ran out of time",
    "resignation": "by resignation",
}
_DECLINED = {
    "acquire": "acquired no more Angels",
    "summon": "did not summon",
    "reinforce": "took no reinforcement",
    "carry": "did not carry the spare hits",
}
_MAJOR = e.Engaged | e.Resolved | e.Eliminated | e.Rewound | e.GameEnded


@dataclass(frozen=True, slots=True)
class EventLine:
    log: int
    text: str
    ruling: bool = False
    """Whether the line is a ruling, and so holds the GM's own words."""
    major: bool = False
    """Whether the line belongs in even a short account."""


@dataclass(slots=True)
class Chapter:
    title: str
    """Empty if the news begins in the middle of a turn or round."""
    log: int
    turn: int = 0
    """0 if the news has not said."""
    lines: list[EventLine] = field(default_factory=list)


def sentence(item: NumberedEvent | Ruling, seat: str | None, rules: RuleSet) -> str | None:
    """One piece of news as `seat` is told it, or None if it is only bookkeeping."""
    if isinstance(item, Ruling):
        reason = f"Reason: {item.reason}" if item.reason else ""
        parts = (with_full_stop(x) for x in (item.text, item.detail, reason) if x.strip())
        return " ".join([f"Ruling {item.number} by {item.author}:", *parts])
    narrator = _Narrator(seat, rules)
    text = narrator.tell(item.event)
    if not text and item.source in ("plan", "standing", "captain", "gm"):
        text = narrator.ending(item.event)
    if not text:
        return None
    text = text[0].upper() + text[1:].removesuffix(".")
    return f"{text} ({_UNASKED[item.source]})." if item.source in _UNASKED else f"{text}."


def chapters(
    news: Iterable[NumberedEvent | Ruling], seat: str | None, rules: RuleSet, partners: bool = False
) -> list[Chapter]:
    """The news as chapters: turns and battle rounds. A chapter with nothing to tell is left out."""
    found: list[Chapter] = []
    events: list[e.Event] = []  # those of the last chapter
    in_battle, turn = False, 0
    for item in news:
        event = item.event if isinstance(item, NumberedEvent) else None
        title = _title(event, in_battle)
        turn = event.turn if isinstance(event, e.TurnBegan) else turn
        if title or not found:
            found.append(Chapter(title, item.log, turn))
            events = []
        if isinstance(event, e.ManeuverBegan | e.Struck | e.Stepped | e.Resolved | e.Rewound):
            in_battle = not isinstance(event, e.Resolved | e.Rewound)
        events += [event] if event else []
        text = _nothing_done(events, seat, partners) if event else ""
        text = text or sentence(item, seat, rules) or ""
        if text and not isinstance(event, e.TurnBegan | e.ManeuverBegan):  # the title says those
            major = not event or isinstance(event, _MAJOR)
            found[-1].lines.append(EventLine(item.log, text, ruling=not event, major=major))
    return [chapter for chapter in found if chapter.lines]


def _nothing_done(events: Sequence[e.Event], reader: str | None, partners: bool) -> str:
    """What to say if the last of a chapter's events ends a move or a half-round that was empty."""
    if not isinstance(last := events[-1], e.MovesEnded | e.StrikesEnded):
        return ""
    kinds = set(map(type, events))
    if isinstance(last, e.MovesEnded):
        return unmoved(last.seat, reader, partners) if e.Rolled in kinds and e.Moved not in kinds else ""
    seat = next((x.seat for x in events if isinstance(x, e.StrikesBegan) and not x.back), None)
    if not seat or kinds & {e.Stepped, e.Struck}:
        return ""
    if seat == reader and e.ManeuverBegan not in kinds:  # its steps may have been told already
        return "Your maneuver ended, and nobody struck."
    return f"{'You' if seat == reader else seat} moved nobody, and nobody struck."


def unmoved(seat: str, reader: str | None, partners: bool) -> str:
    why = " A seat whose every move is blocked by its partner moves nothing (rule 11.4)." * partners
    return f"{'You' if seat == reader else seat} moved no legion.{why}"


def _title(event: e.Event | None, in_battle: bool) -> str:
    match event:
        case e.TurnBegan():
            return f"Turn {event.turn}, {event.seat}"
        case e.ManeuverBegan():
            return f"Battle round {(event.half + 1) // 2}, {event.seat}"
        case e.Resolved() if in_battle:
            return "After the battle"
        case e.Rewound():
            return "Rewound"
    return ""


@dataclass(frozen=True, slots=True)
class _Narrator:
    seat: str | None
    rules: RuleSet

    def who(self, seat: str) -> str:
        return "you" if seat == self.seat else seat

    def whose(self, seat: str) -> str:
        return whose(seat, self.seat)

    def tell(self, event: e.Event) -> str | None:
        tellers = (self.turn, self.engagement, self.spoils, self.battle, self.seats, self.correction)
        return next((text for teller in tellers if (text := teller(event))), None)

    def ending(self, event: e.Event) -> str | None:
        """The end of a phase, which is news only to a seat that did not end it itself."""
        match event:
            case e.MovesEnded():
                return "your moves ended"
            case e.StrikesBegan() if not event.back:
                return "your maneuver ended"
            case e.StrikesBegan() | e.StrikesEnded():
                return "your strikes ended"
        return None

    def turn(self, event: e.Event) -> str | None:
        match event:
            case e.TurnBegan():
                return f"{self.whose(event.seat)} turn {event.turn} began"
            case e.LegionSplit():
                return f"{self.who(event.seat)} split {event.child} ({event.height} high) off {event.parent}"
            case e.Divided():
                kept, taken = map(self.rules.listing, (event.kept, event.taken))
                return f"{event.parent} kept {kept}; {event.child} took {taken}"
            case e.Rolled():
                again = " took a mulligan and" if event.mulligan else ""
                fixed = ", as fixed by the GM" if event.fixed else ""
                return f"{self.who(event.seat)}{again} rolled {event.value}{fixed}"
            case e.Moved():
                return _moved(self.rules, event)
            case e.Rejoined():
                return f"{event.legion} rejoined {event.into}, since neither moved"
            case e.Mustered():
                place, shown = self.rules.lands[event.land], showing(self.rules, event.shown)
                return f"{event.legion} mustered {one(event.character)} in {place}{shown}"
            case e.MusterDeclined():
                return f"{event.legion} did not muster"
        return None

    def engagement(self, event: e.Event) -> str | None:
        match event:
            case e.Engaged():
                attacker = f"{self.whose(event.attacker)} {event.attacking}"
                defender = f"{self.whose(event.defender)} {event.defending}"
                return f"{attacker} attacked {defender} in {self.rules.lands[event.land]}"
            case e.Seen():
                return f"{event.legion} held {self.rules.listing(event.characters)}"
            case e.Proposed():
                return f"{self.who(event.terms.by)} proposed terms: {offer(event.terms, self.rules)}"
            case e.Rejected():
                return f"{self.who(event.seat)} did not take the terms"
            case e.Conceding():
                return f"{self.who(event.seat)} conceded, with effect from the end of the strike phase"
            case e.Died() if event.characters:
                comma = "," if event.cause in ("outside", "removed") else ""
                dead = self.rules.listing(event.characters)
                return f"{event.legion} lost {dead}{comma} {_DEATHS[event.cause]}"
            case e.Disbanded():
                return f"{self.whose(event.seat)} legion {event.legion} left the board"
            case e.Resolved() if event.winner and event.outcome == "battle":
                return f"{self.who(event.winner)} won the battle in {self.rules.lands[event.land]}"
            case e.Resolved() if event.winner:
                place, how = self.rules.lands[event.land], _OUTCOMES[event.outcome]
                joint = ":" if event.outcome in ("flight", "time") else ""
                return f"{self.who(event.winner)} won in {place}{joint} {how}"
            case e.Resolved():
                return f"nobody won in {self.rules.lands[event.land]}"
        return None

    def spoils(self, event: e.Event) -> str | None:
        match event:
            case e.Scored():
                why = " for the legions of a fallen Titan" if event.halves else ""
                points = counted(event.points, "point")
                return f"{self.who(event.seat)} scored {points}{why}, making {event.score}"
            case e.Acquired():
                return f"{event.legion} acquired {one(event.character)}"
            case e.Summoned():
                return f"{event.legion} summoned {one(event.character)} from {event.donor}"
            case e.Reinforced():
                shown = showing(self.rules, event.shown)
                return f"{event.legion} was reinforced by {one(event.character)}{shown}"
            case e.SentBack():
                return f"the {event.character} did not enter, and went back to {event.donor or 'the supply'}"
            case e.Declined():
                return f"{self.who(event.to[0])} {_DECLINED[event.what]}"
            case e.Returned() if event.characters:
                return f"back to the supply: {self.rules.listing(event.characters)}"
        return None

    def battle(self, event: e.Event) -> str | None:
        match event:
            case e.BattleBegan():
                attack, defence = armies(self.rules, event)
                place = self.rules.lands[event.land]
                return f"battle began in {place}. Attacking: {attack}. Defending: {defence}"
            case e.ManeuverBegan():
                return f"{self.whose(event.seat)} half of battle round {(event.half + 1) // 2} began"
            case e.Stepped():
                step = f"moved from {event.origin} to" if event.origin else "entered at"
                return f"{self.whose(event.seat)} {event.character} {step} {event.hex}"
            case e.Drifted():
                fate = " and was slain" if event.slain else ""
                victim = f"{self.whose(event.seat)} {event.character} at {event.hex}"
                return f"{victim} took a hit from the drift{fate}"
            case e.Struck():
                return f"{self.whose(event.seat)} {_struck(event)}"
            case e.Carried():
                hits, fate = counted(event.hits, "hit"), ", slain" if event.slain else ""
                return f"{self.who(event.seat)} carried {hits} to the {event.victim} at {event.target}{fate}"
        return None

    def seats(self, event: e.Event) -> str | None:
        match event:
            case e.PositionSet():
                return _position_set(self.rules, event)
            case e.GameBegan():
                towers = series(f"{seat.name} in Tower {seat.tower}" for seat in event.seats)
                pairs = " against ".join(series(team) for team in event.teams if len(team) > 1)
                return f"a game of {VARIANTS[event.variant].title} began, with {towers}. {pairs}".strip()
            case e.Resigning():
                return f"{self.who(event.seat)} resigned"
            case e.Vacated():
                return f"{event.seat}'s player has left the game, and the captain plays on"
            case e.Reinstated():
                return f"{self.whose(event.seat)} seat has a new player, so its resignation no longer counts"
            case e.Eliminated():
                heir = f", and {self.who(event.slayer)} got its markers" if event.slayer else ""
                return f"{event.seat} was eliminated{heir}"
            case e.TakeNamed():
                return f"{self.who(event.seat)} asked the partner for {counted(event.count, 'legion')}"
            case e.HandedOver():
                taker = self.who(event.taker)
                return f"{self.who(event.seat)} gave {event.legion} to {taker}. It is now {event.marker}"
            case e.TieBroken():
                fixed = ", as fixed by the GM" if event.fixed else ""
                favoured = self.whose(event.seat)
                return f"a die broke the tie in {favoured} favour: it showed {event.value}{fixed}"
            case e.GameEnded():
                return result_in_words(event.result)
        return None

    def correction(self, event: e.Event) -> str | None:
        match event:
            case e.LegionPlaced():
                return f"the GM placed {event.legion} in {self.rules.lands[event.land]}"
            case e.CharacterAdded():
                return f"the GM added {one(event.character)} to {event.legion}"
            case e.CharacterRemoved():
                return f"the GM removed {one(event.character)} from {event.legion}"
            case e.LegionCreated():
                legion = f"{self.whose(event.seat)} legion {event.legion} in {self.rules.lands[event.land]}"
                return f"the GM created {legion}, with {self.rules.listing(event.characters)}"
            case e.LegionRemoved():
                held = self.rules.listing(event.characters)
                return f"the GM disbanded {event.legion}. Back to the supply: {held}"
            case e.ArmyCorrected():
                return f"the GM corrected {self.whose(event.seat)} legions, so any of them may have changed"
            case e.PieceSlain():
                return f"the GM ruled the {event.character} at {event.hex} slain"
            case e.ScoreSet():
                return f"the GM set {self.whose(event.seat)} score to {event.score}"
            case e.HitsSet():
                return f"the GM gave the {event.character} at {event.hex} {counted(event.hits, 'hit')} in all"
            case e.PiecePlaced():
                return f"the GM moved the {event.character} from {event.origin} to {event.hex}"
            case e.DiceFixed():
                return f"the GM fixed the next roll: {_dice(event.rolls)}"
            case e.Rewound():
                dice = "fresh dice" if event.fresh_dice else "the same dice"
                return f"play was rewound to log {event.log}, with {dice}"
        return None


def armies(rules: RuleSet, began: e.BattleBegan) -> list[str]:
    """The attacker's characters and the defender's, in words."""
    return [rules.listing(x.name for x in began.pieces if x.side == side) for side in SIDES]


def _position_set(rules: RuleSet, event: e.PositionSet) -> str:
    pairs = " against ".join(series(team) for team in event.teams if len(team) > 1)
    opening = f"a game of {VARIANTS[event.variant].title} was taken up from a position"
    armies = (f"{seat.name} held in all: {rules.listing(event.armies[seat.name])}" for seat in event.seats)
    shown = (f"{marker} had shown {rules.listing(names)}" for marker, names in sorted(event.shown.items()))
    return ". ".join(filter(None, (opening, pairs, *armies, *shown)))


def showing(rules: RuleSet, shown: Iterable[str]) -> str:
    return f", showing {names}" if (names := rules.listing(shown)) else ""


def _dice(rolls: Iterable[int]) -> str:
    return " ".join(map(str, rolls))


def _moved(rules: RuleSet, event: e.Moved) -> str:
    verb = "teleported" if event.teleport else "moved"
    attack = f", attacking from the {event.side} side" if event.side else ""
    shown = showing(rules, [event.shown] if event.shown else [])
    origin, land = rules.lands[event.origin], rules.lands[event.land]
    return f"{event.legion} {verb} from {origin} to {land}{shown}{attack}"


def _struck(event: e.Struck) -> str:
    verb = "shot" if event.ranged else "struck"
    weaker = " with a weaker strike" if event.weakened else ""
    fixed = f" (the GM fixed {counted(event.fixed, 'die', 'dice')})" if event.fixed else ""
    hits = sum(roll >= event.number for roll in event.rolls)
    outcome = counted(hits, "hit") if hits else "no hits"
    outcome += ", slain" * event.slain + f" with {hits - event.hits} to spare" * (hits > event.hits)
    return (
        f"{event.character} at {event.hex} {verb} the {event.victim} at {event.target}{weaker}, "
        f"needing {event.number}, and rolled {_dice(event.rolls)}{fixed}: {outcome}"
    )
