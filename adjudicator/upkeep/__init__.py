"""Keeping a judge running: opening its database safely, backups, restores and health."""
