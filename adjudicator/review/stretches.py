"""Names what happened between two moments of the chart."""

from dataclasses import dataclass, field

from adjudicator.reports.wording import join, result_in_words, series, some
from adjudicator.rules import Game
from adjudicator.rules import events as e
from adjudicator.rules.events import corrections

_ENDINGS = {
    "battle": "{winner} beat {loser} in {land}",
    "flight": "{loser} fled from {winner} in {land}",
    "concession": "{loser} conceded to {winner} in {land}",
    "terms": "{winner} beat {loser} on agreed terms in {land}",
    "time": "{loser} ran out of time against {winner} in {land}",
    "resignation": "{winner} beat {loser} in {land}",
}


@dataclass
class Stretch:
    mover: str = ""
    log: int = 0
    """The best moment at which to start watching, if there is one: the roll, or the engagement's start."""
    corrected: bool = False
    _roll: int = 0
    _has_split: bool = False
    _attacks: list[str] = field(default_factory=list)
    _recruits: list[str] = field(default_factory=list)
    _mustered: str = ""
    _engagement: str = ""
    _result: str = ""
    _fates: list[str] = field(default_factory=list)

    def note(self, event: e.Event, game: Game, log: int) -> None:
        """`game` is the position after the event."""
        match event:
            case e.LegionSplit():
                self._has_split = True
            case e.Rolled():
                self._roll, self.log = event.value, log
            case e.MovesEnded():
                self._attacks = [_target(game, x.marker) for _, x in game.engagements().values()]
            case e.Mustered():
                self._recruits.append(event.character)
                self._mustered = some(game.rules, self._recruits)
            case e.Engaged():
                self.log = log
            case e.Resolved():
                self._engagement = _ending(event, game)
            case e.Died() if "Titan" in event.characters:
                self._fates.append(_fate(event, game))
            case e.GameEnded():
                self._result = result_in_words(event.result)
            case _ if type(event).__module__ == corrections.__name__:
                self.corrected |= not isinstance(event, e.Rewound | e.DiceFixed)

    def text(self) -> str:
        deeds = [
            self._has_split and "split",
            self._roll and f"rolled a {self._roll}",
            self._attacks and f"attacked {series(self._attacks)}",
            self._roll and not self._attacks and not self.corrected and "moved",
            self._mustered and not self._engagement and f"mustered {self._mustered}",
        ]
        done = series(filter(None, deeds))
        sentences = [
            *["The GM corrected the position."] * self.corrected,
            *[f"{self.mover} {done}."] * bool(done),
            self._engagement,
            *self._fates,
            self._result,
        ]
        return join(" ", *sentences) or f"{self.mover}'s turn ended."


def _fate(event: e.Died, game: Game) -> str:
    if event.cause not in ("resignation", "removed"):
        return f"{event.seat}'s Titan died."
    return f"{event.seat} {'resigned' if game.seats[event.seat].resigning else 'was put out of the game'}."


def _target(game: Game, marker: str) -> str:
    legion = game.legions[marker]
    what = "Titan" if "Titan" in game.contents[marker] else marker
    return f"{legion.seat}'s {what} in {game.rules.lands[legion.land]}"


def _ending(event: e.Resolved, game: Game) -> str:
    engagement, land = game.engaged, game.rules.lands[event.land]
    legions = {seat: f"{seat}'s {engagement.legions[side]}" for side, seat in engagement.seats.items()}
    if not event.winner:
        return f"{series(legions.values())} both died in {land}."
    winner, loser = legions[event.winner], legions[engagement.opponent(event.winner)]
    return _ENDINGS[event.outcome].format(winner=winner, loser=loser, land=land) + "."
