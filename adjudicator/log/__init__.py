"""The record of a game, as the store keeps it and an archive publishes it."""

from adjudicator.log.entries import (
    Entry,
    Ruling,
    Seeding,
    Source,
    canonical,
    digest,
    dump,
    line_of_play,
    load,
    undone,
)
