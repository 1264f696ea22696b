"""The course, puzzles, drills, a collection's problems, and a player's own mistakes. All are exercises."""
