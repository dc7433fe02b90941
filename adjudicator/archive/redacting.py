"""Takes people's words out of a record, so that it still verifies."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from adjudicator.archive.record import FinishedRecord, Record, RunningRecord
from adjudicator.log import Ruling, canonical, digest

ANNOUNCEMENT = "Announcement: "
"""Opens the one kind of ruling whose text is the GM's own."""
REMOVED = "[removed]"

Reword = Callable[[str], str]


def remove_all(text: str) -> str:
    return ""


def for_the_public(game: FinishedRecord) -> Record:
    """Without the GM's note, reasons and announcements, or what a ruling told one seat in private."""
    return reworded(game, remove_all, lambda ruling: replace(reword_ruling(ruling, remove_all), detail=""))


def reworded(game: Record, reword: Reword, change: Callable[[Ruling], Ruling] | None = None) -> Record:
    """Applies `reword` to the GM's note, and `change` to each ruling. By default `change` rewords it."""
    change = change or (lambda ruling: reword_ruling(ruling, reword))
    update: dict[str, Any] = {"options": replace(game.options, note=reword(game.options.note))}
    if isinstance(game, RunningRecord):
        update["story"] = [x.model_copy(update={"ruling": x.ruling and change(x.ruling)}) for x in game.story]
    elif (log := rechained(game.log, change)) != game.log:
        update |= {"log": log, "last_hash": digest(canonical(log[-1])), "redacted": True}
    return game.model_copy(update=update)


def reword_ruling(ruling: Ruling, reword: Reword) -> Ruling:
    text = ruling.text
    if text.startswith(ANNOUNCEMENT):
        text = ANNOUNCEMENT + (reword(text.removeprefix(ANNOUNCEMENT)) or REMOVED)
    return replace(ruling, text=text, reason=reword(ruling.reason))


def rechained(log: Sequence[dict[str, Any]], change: Callable[[Ruling], Ruling]) -> list[dict[str, Any]]:
    """A log with its rulings changed. Every entry from the first changed one on gets a new hash."""
    changed: list[dict[str, Any]] = []
    previous = ""
    for old in log:
        entry = old | {"previous": previous} if previous else dict(old)
        if old.get("ruling") and (new := change(ruling := Ruling(**old["ruling"]))) != ruling:
            entry["ruling"] = asdict(new)
        previous = digest(canonical(entry)) if entry != old else ""
        changed.append(entry)
    return changed
