"""What happens when a mail arrives or a deadline passes: seats, plans, clocks and the GM."""

from adjudicator.judge.judge import Judge
from adjudicator.store.values import GameOptions
