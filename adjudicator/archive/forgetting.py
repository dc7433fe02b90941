"""Takes a person who is to be forgotten out of every archive in a folder."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from adjudicator.addresses import mailbox
from adjudicator.archive.exporting import files_of
from adjudicator.archive.folders import write
from adjudicator.archive.index import write_index
from adjudicator.archive.pages import review_in
from adjudicator.archive.record import PAGE, RECORD, ArchiveError, Player, Record, read
from adjudicator.archive.redacting import REMOVED, Reword, remove_all, reworded
from adjudicator.errors import OperatorError
from adjudicator.rules.markers import COLOURS

_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)*")


@dataclass
class Forgotten:
    """A person who is to be forgotten, and the names of the games that they were in."""

    name: str
    former_names: tuple[str, ...]
    mailboxes: set[str]
    games: set[str] = field(default_factory=set)
    gm_of: set[str] = field(default_factory=set)
    seats: set[tuple[str, str]] = field(default_factory=set)
    """Each game and colour of which they were the last holder."""
    other_names: tuple[str, ...] = ()
    """Names that the operator says were theirs, in any game."""

    def has(self, address: str | None) -> bool:
        return mailbox((address or "").lower()) in self.mailboxes

    def mask(self, text: str, game: str = "") -> str:
        """Somebody else's words without this person's address or name.

        A single word of the name counts only in their own games: elsewhere "Ann" is likely another Ann.
        """
        text = _ADDRESS.sub(lambda found: REMOVED if self.has(found[0]) else found[0], text)
        own = [self.name, *self.former_names]
        words = [x for x in re.findall(r"\w{3,}", " ".join(own)) if x.title() not in COLOURS]
        names = [*own, *words] if game in self.games else [name for name in own if " " in name]
        pattern = "|".join(re.escape(name) for name in (*self.other_names, *names) if name)
        return re.sub(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", REMOVED, text) if pattern else text

    def rewording(self, game: str) -> Reword:
        """How to reword the GM's texts in a game: wholly removed if this person was its GM."""
        return remove_all if game in self.gm_of else lambda text: self.mask(text, game)


def forget_in_folder(archives: Path, who: Forgotten) -> list[str]:
    """Goes through subfolders too. Returns why any records could not be read."""
    faults, folders = [], set()
    try:
        for path in sorted(archives.rglob(RECORD)):
            try:
                old = read(path)
            except ArchiveError as error:
                faults.append(str(error))
                continue
            if (new := _without(old, who)) != old:
                write(path.parent, files_of(new, review_in(path.parent)))
            folders.add(path.parent.parent)
        for folder in folders:
            if (
                (folder / PAGE).exists()
                and not (folder / RECORD).exists()
                and folder.is_relative_to(archives)
            ):
                write_index(folder)
    except OSError as error:
        raise OperatorError(
            f"Cannot write in {archives}: {error.strerror}. Mend that, and try again."
        ) from None
    return faults


def _without(game: Record, who: Forgotten) -> Record:
    def unnamed(seat: Player) -> Player:
        theirs = (game.name, seat.colour) in who.seats or seat.name in (who.name, *who.other_names)
        return seat.model_copy(update={"name": ""}) if theirs else seat

    seats = tuple(map(unnamed, game.seats))
    return reworded(game, who.rewording(game.name)).model_copy(update={"seats": seats})
