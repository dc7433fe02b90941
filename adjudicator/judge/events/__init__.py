"""Events that run themselves. `seating`, `ranking` and `schedule` are pure: they use no SQL and no mail."""
