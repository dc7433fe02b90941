"""What happens when a mail arrives or a deadline passes: seats, plans, clocks and the GM."""
