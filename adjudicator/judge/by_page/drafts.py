"""A player's drafts. Each change raises the revision, by which a page says what it was showing."""

from collections.abc import Callable
from dataclasses import replace

from adjudicator.judge.open_game import GameRows
from adjudicator.store.drafts import DraftRow, Unsent, drafts_of, revision_at
from adjudicator.store.games import Member

MOVE, PLAN, TYPED = "move", "plan", "typed"


def press_to(reader: str) -> str:
    return f"press {reader}"


class Drafts:
    def __init__(self, game: GameRows, member: Member) -> None:
        self._game, self._member, self._rows = game, member, drafts_of(game.session, member)

    def __getitem__(self, name: str) -> Unsent:
        return self._rows[name].unsent if name in self._rows else Unsent()

    def __setitem__(self, name: str, unsent: Unsent) -> None:
        if name not in self._rows:
            self._rows[name] = DraftRow(
                member_id=self._member.id, handovers=self._member.handovers, name=name
            )
            self._game.session.add(self._rows[name])
        self._rows[name].unsent = unsent
        self._rows[name].revision = max(self.revision(name) + 1, revision_at(self._game.now))

    def revision(self, name: str) -> int:
        return self._rows[name].revision if name in self._rows else 0

    def is_from_backup(self, name: str) -> bool:
        """If so, it may have been sent or rewritten in the time that the restore has lost."""
        restored_at = self._game.row.restored_at
        return bool(restored_at and 0 < self.revision(name) < revision_at(restored_at))

    @property
    def revisions(self) -> list[tuple[str, int]]:
        return sorted((name, row.revision) for name, row in self._rows.items())

    def discard(self) -> None:
        for row in self._rows.values():
            self._game.session.delete(row)
        self._rows = {}

    def mask(self, mask: Callable[[str], str]) -> None:
        """Takes a forgotten person's name and address out of the words."""
        for name in self._rows:
            old = self[name]
            lines, leftover, *earlier = (tuple(map(mask, x)) for x in (old.lines, old.leftover, *old.earlier))
            if (new := replace(old, lines=lines, leftover=leftover, earlier=tuple(earlier))) != old:
                self[name] = new
