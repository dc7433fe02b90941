"""A whole game on one machine, played by scripted players through real messages."""
