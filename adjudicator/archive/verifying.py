"""Checks a finished game's record from its own contents alone."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from adjudicator import log
from adjudicator.archive import rolls
from adjudicator.archive.record import (
    ArchiveError,
    FinishedRecord,
    Record,
    first_fault,
    misread,
    places_of,
    summary,
)
from adjudicator.archive.rolls import Mismatch
from adjudicator.log import Entry
from adjudicator.log.codec import encode
from adjudicator.rules import REVISION, Game, Refusal, SeededDice, begin, commitment, decide, replay
from adjudicator.rules import actions as a
from adjudicator.rules import events as e
from adjudicator.rules.markers import COLOURS
from adjudicator.rules.places import places
from adjudicator.rules.referee.start import begin_from
from adjudicator.rules.ruleset import STANDARD
from adjudicator.rules.setup import setup_of


@dataclass
class VerifiedGame:
    """What a record that passed was found to hold."""

    game: FinishedRecord
    actions: int = 0
    dice: int = 0
    interventions: list[str] = field(default_factory=list)
    fixed_dice: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    rulings: int = 0
    from_position: bool = False
    places: dict[str, int] = field(default_factory=dict)


def verify(game: Record) -> VerifiedGame:
    """Raises an ArchiveError that names the first mismatch."""
    if not isinstance(game, FinishedRecord):
        raise ArchiveError(
            f"This record of {game.name} was made while it was still running. It holds no seed and no full "
            "log, so it can be neither checked nor imported. Export the game again when it has ended."
        )
    for number, seed in enumerate(game.seeds, 1):
        if commitment(bytes.fromhex(seed.seed)) != seed.commitment:
            raise ArchiveError(f"Mismatch: the SHA-256 of seed {number} is not its commitment.")
    audit = _Audit(game)
    for number, value in enumerate(game.log):
        try:
            audit.follow(value)
        except Mismatch as mismatch:
            raise ArchiveError(f"Mismatch at entry {number}{_near(value)}: {mismatch}.") from None
        except ArchiveError:
            raise
        except Exception:  # events trust their position, so a forged log can raise any exception
            raise ArchiveError(f"Mismatch at entry {number}{_near(value)}: it cannot be replayed.") from None
    try:
        audit.finish()
    except Mismatch as mismatch:
        raise ArchiveError(f"Mismatch: {mismatch}.") from None
    return audit.verified


def _needs_ruling(action: a.Action) -> bool:
    """The judge itself reinstates a seat, and stops a game that is out of time or drawn by a vote."""
    if isinstance(action, a.Stop):
        return bool(action.seats)
    return isinstance(action, a.Correction) and not isinstance(action, a.Reinstate)


def _near(value: dict[str, Any]) -> str:
    return f" (after log {value['log']})" if isinstance(value.get("log"), int) else ""


class _Audit:
    def __init__(self, record: FinishedRecord) -> None:
        self.record, self.verified = record, VerifiedGame(record)
        self.entries: list[Entry] = []
        self.game, self.hash = Game(), ""
        self.seed, self.epoch = 0, 0
        self.in_force: dict[int, None] = {}
        """The numbers, in order, of the entries that have not been undone."""
        self.last_final = 0
        self.resumed = {value.get("resumes") for value in record.log if isinstance(value.get("resumes"), int)}
        self.positions: dict[int, Game] = {}

    @property
    def dice(self) -> SeededDice:
        return SeededDice(bytes.fromhex(self.record.seeds[self.seed].seed), self.epoch)

    def follow(self, value: dict[str, Any]) -> None:
        entry = self._read(value)
        self._check_seeding(entry)
        if entry.resumes is not None:
            self._resume(entry, entry.resumes)
        elif entry.log != (self.entries[-1].log_after if self.entries else 0):
            raise Mismatch("its log number does not follow from the entry before")
        elif entry.action or not self.entries:
            self._play(entry)
        elif entry.events or not entry.ruling:
            raise Mismatch("it has no action to account for it")
        self._list_interventions(entry)
        self.entries.append(entry)
        self.in_force[entry.number] = None
        if entry.is_final:
            self.last_final = entry.number
        if entry.number in self.resumed:
            self.positions[entry.number] = self.game

    def finish(self) -> None:
        record, game = self.record, self.game
        if not game.result:
            raise Mismatch(f"the log stops at entry {len(self.entries) - 1}, before the game's end")
        if self.seed + 1 != len(record.seeds):
            raise Mismatch(f"the log never commits to seed {self.seed + 2}")
        self.verified.places = places_of(self.entries, record.seats)
        # A record of version 2 has the places by the rules alone, whoever was absent.
        expected = record.places if record.places == places(game) else self.verified.places
        if game.rules is not STANDARD:
            self.verified.warnings.append("It was played with a rule set of its own, not the standard one.")
        said = {
            **dict(record),
            "seats": [player.colour for player in record.seats],
            "options.turn_limit": record.options.turn_limit,
            "options.house": record.options.house,
            "places": record.places or expected,
        }
        found = {
            "variant": game.variant,
            "seats": list(game.seats if self.verified.from_position else COLOURS[: len(game.seats)]),
            "options.house": game.house,
            "options.turn_limit": game.turn_limit,
            **summary(self.entries),
            "places": expected,
        }
        for name, value in found.items():
            if said[name] != value:
                raise Mismatch(f"the record gives `{name}` as {said[name]}, but its log gives {value}")

    def _read(self, value: dict[str, Any]) -> Entry:
        text, number = log.canonical(value), len(self.entries)
        if isinstance(revision := value.get("revision"), int) and revision > REVISION:
            raise ArchiveError(
                f"Entry {number} was decided by newer rules, revision {revision}. "
                f"This judge has revision {REVISION}: upgrade it."
            )
        try:
            entry = log.load(text)
        except ValidationError as error:
            raise Mismatch(f"it is damaged: {first_fault(error)}") from None
        if stray := misread(value, json.loads(log.dump(entry))):
            raise Mismatch(f"it is damaged: {stray} is not as the judge writes it")
        if "revision" not in value or entry.revision < 1 or not entry.at.tzinfo:
            raise Mismatch("it is damaged: it needs a rules revision from 1 up, and a time with a zone")
        if entry.number != number:
            raise Mismatch(f"it is missing, and entry {entry.number} stands in its place")
        if entry.previous != self.hash:
            raise Mismatch("the hash chain is broken: the first entry has a `previous`")
        self.hash = log.digest(text)
        self._check_hash(number)
        return entry

    def _check_hash(self, number: int) -> None:
        """Compares with the next entry's `previous`, so that the error names the entry that was changed."""
        if number + 1 == len(self.record.log):
            if self.hash != self.record.last_hash:
                raise Mismatch("its hash is not `last_hash`: it was changed, or later entries were dropped")
        elif (after := self.record.log[number + 1]).get("previous") != self.hash:
            if after.get("number") == number + 1:
                raise Mismatch(f"the hash chain is broken: its hash is not the one in entry {number + 1}")
            raise Mismatch(f"the hash chain is broken: entry {number + 1} does not come after it")

    def _check_seeding(self, entry: Entry) -> None:
        rewound = next((event for event in entry.events if isinstance(event, e.Rewound)), None)
        fresh = bool(rewound and rewound.fresh_dice and entry.resumes is not None)
        restored = bool(entry.seeding and entry.ruling and not entry.events and not self.game.result)
        if bool(entry.seeding) != (fresh or restored or not self.entries):
            raise Mismatch(
                "dice are seeded only at the start, by a rewind with fresh dice, or after a restore"
            )
        if rewound and self.game.result and not fresh:
            raise Mismatch("it reopens an ended game under the seed that was published")
        if not entry.seeding:
            return
        if self.game.result or restored:
            self.seed += 1
        elif self.entries:
            self.epoch += 1
        if [entry.seeding.commitment] != [x.commitment for x in self.record.seeds[self.seed : self.seed + 1]]:
            raise Mismatch(f"it commits to {entry.seeding.commitment}, which is not seed {self.seed + 1}'s")
        if entry.seeding.epoch != self.epoch:
            raise Mismatch(f"its epoch is {entry.seeding.epoch}, where {self.epoch} is due")

    def _resume(self, entry: Entry, resumes: int) -> None:
        if resumes not in self.in_force or entry.action:
            raise Mismatch(f"it cannot take play back to entry {resumes}")
        target = self.entries[resumes]
        match entry.events:
            case ():
                if resumes < self.last_final:
                    raise Mismatch("it undoes play that was final, with no rewind")
                while next(reversed(self.in_force)) > resumes:
                    self.in_force.popitem()
                due = target.log_after
            case (e.Rewound() as rewound,) if entry.ruling:
                if not target.log < rewound.log <= target.log_after or self.positions[resumes].result:
                    raise Mismatch(f"it announces a rewind to log {rewound.log}, but resumes entry {resumes}")
                due = self.entries[-1].log_after
            case _:
                raise Mismatch("it takes play back, but is neither an undo nor a ruling's rewind")
        if entry.log != due:
            raise Mismatch("its log number does not follow from the entries before")
        self.game = self.positions[resumes]

    def _play(self, entry: Entry) -> None:
        difference = _difference(entry, self._decide(entry))
        if difference and entry.revision == REVISION:
            # A wrong die is easier to understand than a wrong event, so an action's roll is checked first.
            for event in entry.events[:1]:
                self._check_dice(entry, event)
            raise Mismatch(difference)
        self.game = self.game.copy()
        for event in entry.events:
            self._check_dice(entry, event)
            event.apply(self.game)
        if difference:
            self.verified.warnings.append(
                f"Entry {entry.number} was decided by rules revision {entry.revision}. "
                f"By revision {REVISION}, {difference}."
            )
        self.verified.actions += bool(entry.action)

    def _decide(self, entry: Entry) -> list[e.Event] | Refusal:
        if self.entries and entry.action:
            if _needs_ruling(entry.action) and not entry.ruling:
                raise Mismatch("it corrects the game with no ruling")
            return decide(self.game, entry.action, self.dice, entry.overruled)
        match entry.events:
            case (e.PositionSet() as began, *_) if not entry.action:
                self.verified.from_position = True
                setup = setup_of(replay(entry.events, Game()), began.shown)
                return begin_from(setup, began.turn_limit, began.house)
            case (e.GameBegan() as began, *_) if not entry.action:
                colours = COLOURS[: len(began.seats)]
                return begin(
                    colours, self.dice, began.variant, began.turn_limit, house=began.house, rules=began.rules
                )
        raise Mismatch("it does not begin a game")

    def _check_dice(self, entry: Entry, event: e.Event) -> None:
        if isinstance(event, e.GameBegan) and not self.verified.from_position:
            rolls.check_towers(event, self.dice)
        elif isinstance(event, e.DiceFixed) and entry.action != a.FixDice(event.rolls):
            raise Mismatch("it fixes dice that no ruling fixed")
        elif roll := rolls.roll_in(event, entry, self.game):
            rolls.check_roll(roll, self.game.fixed_dice, self.dice)
            self.verified.dice += len(roll.faces) - roll.fixed
            if roll.fixed:
                self.verified.fixed_dice.append(
                    f"Log {entry.log + 1}: {rolls.spell(roll.faces[: roll.fixed])} "
                    f"in a {roll.throw.purpose} roll of {roll.throw.seat}'s turn {roll.throw.turn}."
                )

    def _list_interventions(self, entry: Entry) -> None:
        if ruling := entry.ruling:
            self.verified.rulings += 1
            if ruling.number != self.verified.rulings:
                raise Mismatch(f"it holds ruling {ruling.number}, where {self.verified.rulings} is due")
        when = f"{entry.at:%Y-%m-%d %H:%M}, entry {entry.number}"
        if what := " ".join(_interventions(entry)):
            self.verified.interventions.append(f"{when}: {what}")


def _interventions(entry: Entry) -> Iterator[str]:
    """A ruling's words are only a claim, so what was really done is listed beside them."""
    if ruling := entry.ruling:
        yield f"Ruling {ruling.number} by {ruling.author}: {ruling.text}"
        if ruling.detail:
            yield f"({ruling.detail})"
        if ruling.reason:
            yield f"Reason: {ruling.reason}"
    if entry.action and (entry.source == "gm" or entry.overruled or isinstance(entry.action, a.Correction)):
        yield f"[{_spell(entry.action)}{', overruling the judge' if entry.overruled else ''}]"
    if entry.seeding and entry.number and entry.resumes is None:
        yield "[A new seed]"
    if entry.resumes is not None and not entry.is_undo:
        yield f"[Rewind to entry {entry.resumes}, with {'fresh' if entry.seeding else 'the same'} dice]"


def _difference(entry: Entry, due: Sequence[e.Event] | Refusal) -> str:
    """How an entry's events differ from those that the rules give; empty if they do not."""
    if isinstance(due, Refusal):
        return f"the rules refuse {_spell(entry.action)}: {str(due).removesuffix('.')}"
    for recorded, wanted in zip_longest(entry.events, due):
        if recorded != wanted:
            return f"it records {_spell(recorded)} where the rules give {_spell(wanted)}"
    return ""


def _spell(value: e.Event | a.Action | None) -> str:
    if not value:
        return "nothing more"
    fields = encode(value)
    kind, _ = fields.pop("type"), fields.pop("rule_set", None)
    return f"{kind}({', '.join(f'{name} {json.dumps(item)}' for name, item in fields.items())})"
