"""Text to typed orders. `base` says how an order's class is written, and `catalog` lists the classes."""

from adjudicator.orders.parsed import Line, Mistake, Order, Parsed, Role
