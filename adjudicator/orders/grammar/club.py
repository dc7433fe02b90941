"""For `reading/parser.py`."""

from adjudicator.orders.grammar.fixed import goes_on_creating as goes_on_creating
