"""Text to typed orders. The orders' classes are in `play`, `anytime`, `ahead`, `gm` and `lobby`."""

from adjudicator.orders.help import help_text, legend
from adjudicator.orders.parsed import Line, Mistake, Order, Parsed, Role
from adjudicator.orders.reading.parser import parse
