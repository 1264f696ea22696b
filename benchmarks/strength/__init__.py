"""What the AI's benchmarks share: players, openings and the match runner."""
