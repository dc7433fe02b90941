"""What finished games count for: events with their standings, ratings, reliability, and void games."""
