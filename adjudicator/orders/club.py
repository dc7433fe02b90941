"""For `parsed.py`."""

from adjudicator.orders.gm import Command

ClubCommand = Command
