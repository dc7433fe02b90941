"""The database: SQLModel tables on SQLite, migrated by Alembic."""

from adjudicator.store import (
    browsers,
    events,
    games,
    mail,
    notes,
    people,
    previews,
)  # importing them defines the tables
from adjudicator.store.database import Database
