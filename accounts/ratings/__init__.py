"""Ratings, the leaderboard, and the rules of fair play."""
