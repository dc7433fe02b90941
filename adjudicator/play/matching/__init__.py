"""Finds what a mail in prose may mean, by matching what it mentions against the seat's legal actions."""

from adjudicator.play.matching.finding import Match, find
