"""Archives: a game as a record that anyone can check, and a page on which anyone can replay it."""

from adjudicator.archive.exporting import files
from adjudicator.archive.folders import write
from adjudicator.archive.index import write_index
