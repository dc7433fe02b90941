"""Archives: a game as a record that anyone can check, and a page on which anyone can replay it."""
