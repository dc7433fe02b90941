"""Fog of war: a game as one seat, or the public, may know it."""

from adjudicator.fog.deduction import Knowledge, Pool
from adjudicator.fog.story import News, NumberedEvent, story
from adjudicator.fog.view import View
from adjudicator.fog.witness import Witness
