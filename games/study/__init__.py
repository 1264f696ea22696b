"""Learning from games: review, analysis, imports, puzzles and drills."""
