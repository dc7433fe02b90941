"""Finds what a mail in prose may mean, by matching what it mentions against the seat's legal actions."""

from adjudicator.play.matching.certainty import is_remark
from adjudicator.play.matching.finding import MOST_READINGS, Match, find, find_certain, only_remark
