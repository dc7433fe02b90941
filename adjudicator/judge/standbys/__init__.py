"""Keeps a game going when a player falls silent: the standby list, and the seats that are offered to it."""
