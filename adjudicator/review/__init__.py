"""The captain's review of a finished game: chances, turning points, luck and costly choices."""
