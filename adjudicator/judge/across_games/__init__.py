"""Work on many games at once: listing them, and what concerns one person in all of theirs."""
