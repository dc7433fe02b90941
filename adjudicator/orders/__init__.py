"""Text to typed orders. `base` says how an order's class is written, and `catalog` lists the classes."""

from adjudicator.orders.help import help_text, legend
from adjudicator.orders.parsed import Line, Mistake, Order, Parsed, Role
from adjudicator.orders.reading.parser import parse
