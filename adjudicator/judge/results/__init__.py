"""What finished games count for: events with their standings, and void games."""
