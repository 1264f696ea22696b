"""The course, puzzles, drills and practice."""
