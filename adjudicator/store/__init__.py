"""The database: SQLModel tables on SQLite, migrated by Alembic."""

from adjudicator.store import games, mail, notes, people  # noqa: F401 - importing them defines the tables
from adjudicator.store.database import Database

__all__ = ["Database"]
