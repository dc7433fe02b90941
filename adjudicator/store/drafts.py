"""What players have begun on the board page and not sent. Nothing in a game depends on it."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Field, Session, col, delete, select

from adjudicator.rules.position import Terms
from adjudicator.store.base import TableRow
from adjudicator.store.games import GameRow, Member
from adjudicator.store.json_columns import json_field


@dataclass(frozen=True)
class Unsent:
    lines: tuple[str, ...] = ()
    """Orders. The words in a text box are one item, whatever line breaks they have."""
    written_for: str = ""
    """The moment of a move's decision, or the turn of a plan."""
    terms: Terms | None = None
    """Those that were on offer."""
    earlier: tuple[tuple[str, ...], ...] = ()
    """What Undo goes back to, the latest last."""
    leftover: tuple[str, ...] = ()
    """The lines of an earlier draft that did not run."""


class DraftRow(TableRow, table=True):
    __tablename__ = "draft"

    member_id: int = Field(foreign_key="member.id", primary_key=True, ondelete="CASCADE")
    handovers: int = Field(primary_key=True)  # the member's, so that a replacement finds no draft
    name: str = Field(primary_key=True)  # move, plan, typed, or press and its reader
    revision: int = 0  # see `revision_at`
    unsent: Unsent = json_field(Unsent, Unsent())


def revision_at(time: datetime) -> int:
    """In milliseconds. A mere count would be used again after a restore, for other words."""
    return int(time.timestamp() * 1000)


def drafts_of(session: Session, member: Member) -> dict[str, DraftRow]:
    own = DraftRow.member_id == member.id, DraftRow.handovers == member.handovers
    return {x.name: x for x in session.exec(select(DraftRow).where(*own).order_by(col(DraftRow.name)))}


def discard_former_players_drafts(session: Session) -> None:
    present = select(Member.handovers).where(Member.id == DraftRow.member_id).scalar_subquery()
    session.exec(delete(DraftRow).where(col(DraftRow.handovers) != present))


def discard_finished_games_drafts(session: Session, changed_before: datetime) -> None:
    finished = (
        select(Member.id).join(GameRow, col(GameRow.id) == Member.game_id).where(GameRow.status != "running")
    )
    old = col(DraftRow.revision) < revision_at(changed_before)
    session.exec(delete(DraftRow).where(old, col(DraftRow.member_id).in_(finished)))
