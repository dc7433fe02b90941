"""Counts how the judge reads mails that were written with no sight of its grammar."""
