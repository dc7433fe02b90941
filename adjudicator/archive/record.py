"""game.json: what it holds, and how it is written and read."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from adjudicator.archive import limits
from adjudicator.archive.scoring import final_places, scores
from adjudicator.errors import OperatorError
from adjudicator.log import Entry, Ruling, canonical, line_of_play, load
from adjudicator.log.codec import StoredEvent
from adjudicator.plain_text import printable
from adjudicator.rules import replay
from adjudicator.rules.events import GameEnded, Public, TurnBegan
from adjudicator.rules.position import Position, Result
from adjudicator.store.game_values import GameOptions, Score

FORMAT = "titan-archive"
VERSION = 3
RECORD, PAGE = "game.json", "index.html"

_LONGEST_ERROR = 1000
"""An error may quote any text of the file."""

Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class ArchiveError(OperatorError):
    """An archive cannot be read, or is not what it claims to be."""

    def __init__(self, text: str) -> None:
        super().__init__(printable(text[:_LONGEST_ERROR]) + ("..." if text[_LONGEST_ERROR:] else ""))


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Player(_Part):
    colour: str
    held_by: Literal["person", "captain"]
    name: str = ""
    entrant: str = ""
    """A random word that a person has in all games of one event."""
    absent: bool = False
    """The person has no part in the seat's result."""


class Seed(_Part):
    seed: Hash
    commitment: Hash


class Happening(_Part):
    """An event or a ruling, in the order of telling."""

    log: int
    event: StoredEvent | None = None
    ruling: Ruling | None = None
    resumes: int | None = None
    """With a rewind: play goes on from the position after this many happenings."""
    in_play: bool = Field(default=False, exclude=True)
    """With a ruling: whether it changed the position or acted for a seat, so that a rewind takes it back."""


class Heading(_Part):
    name: str
    variant: Literal["standard", "twins"]
    seats: tuple[Player, ...]
    options: GameOptions
    trial: bool
    turns: int
    void: bool = False
    redacted: bool = False
    """Words have been removed from its rulings, so its hashes are not those that the players were mailed."""


class FinishedRecord(Heading):
    status: Literal["finished"] = "finished"
    started: AwareDatetime
    ended: AwareDatetime
    result: Result
    places: dict[str, int] = {}
    """The best first. Version 1 has none, and those of version 2 go by rule 9.7 alone."""
    seeds: tuple[Seed, ...] = Field(min_length=1)
    last_hash: Hash
    log: list[dict[str, Any]] = Field(min_length=1, fail_fast=True)
    """Kept as JSON values, because the hashes are of their stored text."""


class RunningRecord(Heading):
    status: Literal["running"] = "running"
    view: str | None
    story: list[Happening] = Field(fail_fast=True)


Record = FinishedRecord | RunningRecord


def entries_of(game: FinishedRecord) -> list[Entry]:
    return [load(canonical(value)) for value in game.log]


def end_position(entries: Sequence[Entry]) -> Position:
    """As the public sees it."""
    events = (event for entry in line_of_play(entries) for event in entry.events)
    return replay((event for event in events if isinstance(event, Public)), Position())


def summary(entries: Sequence[Entry]) -> dict[str, Any]:
    """The fields of a finished game's record that only repeat its log."""
    played = [(entry, event) for entry in line_of_play(entries) for event in entry.events]
    last, ending = next((entry, event) for entry, event in played if isinstance(event, GameEnded))
    return {
        "turns": max(event.turn for _, event in played if isinstance(event, TurnBegan)),
        "started": entries[0].at,
        "ended": last.at,
        "result": ending.result,
    }


def places_of(entries: Sequence[Entry], seats: Sequence[Player]) -> dict[str, int]:
    return final_places(scores_of(entries, seats), end_position(entries))


def scores_of(entries: Sequence[Entry], seats: Sequence[Player]) -> dict[str, Score]:
    people = [x.colour for x in seats if x.held_by == "person"]
    return scores(entries, end_position(entries), people, [x.colour for x in seats if x.absent])


def dump(record: Record) -> bytes:
    """One line for each field, and one for each entry: the very text that was hashed."""
    if isinstance(record, FinishedRecord):
        name, items = "log", record.log
    else:
        name, items = "story", [x.model_dump(mode="json", exclude_defaults=True) for x in record.story]
    head = {"format": FORMAT, "version": VERSION, **record.model_dump(mode="json", exclude={name})}
    head["seats"] = [seat.model_dump(exclude_defaults=True) for seat in record.seats]
    fields = "".join(f'"{key}": {json.dumps(value)},\n' for key, value in head.items())
    lines = ",\n".join(map(canonical, items))
    return f'{{\n{fields}"{name}": [\n{lines}\n]}}\n'.encode()


def read(place: Path) -> Record:
    """The record in an archive's folder, or in the file itself. Only its form is checked."""
    path = place / RECORD if place.is_dir() else place
    if place.suffix.lower() in (".zip", ".html") and not place.is_dir():
        raise ArchiveError(f"{place} is not a record. Name the unpacked folder that holds {RECORD}.")
    fields = _json_in(path)
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise ArchiveError(f"{path} is not the record of a Titan game.")
    version = fields.pop("version", None)
    if type(version) is not int or version < 1:
        raise ArchiveError(f"{path} is damaged: its version is {version!r}.")
    if version > VERSION:
        raise ArchiveError(
            f"{path} is in a newer format, version {version}. This judge reads up to {VERSION}: upgrade it."
        )
    try:
        record = (RunningRecord if fields.get("status") == "running" else FinishedRecord).model_validate(
            fields
        )
    except ValidationError as error:
        raise ArchiveError(f"{path} is damaged: {first_fault(error)}.") from None
    del fields["log" if isinstance(record, FinishedRecord) else "story"]
    if stray := misread(fields, record.model_dump(mode="json", exclude={"log", "story"})):
        raise ArchiveError(f"{path} is damaged: {stray} is not as the judge writes it.")
    return record


def _json_in(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(limits.MOST_BYTES + 1)
        limits.check_bytes(content)
        fields = json.loads(content, object_pairs_hook=_no_field_twice)
        limits.check_fields(fields)
    except OSError as error:
        raise ArchiveError(f"{path} cannot be read: {error.strerror}.") from None
    except limits.TooLarge as error:
        raise ArchiveError(f"{path} is too large: {error}.") from None
    except RecursionError:
        raise ArchiveError(f"{path} is too large: it is nested too deep.") from None
    except ValueError as error:
        raise ArchiveError(f"{path} is damaged or cut short: {error}.") from None
    return fields


def misread(written: Any, understood: Any, where: str = "") -> str:
    """The first field that parsing ignored or converted, if any. A field added later may be absent."""
    if isinstance(written, dict) and isinstance(understood, dict):
        parts = [(key, value, understood.get(key, ...)) for key, value in written.items()]
    elif isinstance(written, list) and isinstance(understood, list) and len(written) == len(understood):
        parts = [(str(index), value, understood[index]) for index, value in enumerate(written)]
    else:
        return "" if type(written) is type(understood) and written == understood else where.lstrip(".")
    return next(filter(None, (misread(a, b, f"{where}.{key}") for key, a, b in parts)), "")


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"


def _no_field_twice(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {name} is given twice")
    return fields
