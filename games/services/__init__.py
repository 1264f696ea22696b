"""Every write to a match, one module for each action. Callers reach them through `games.commands`.

All of it is synchronous. A service asks `games.policy`, changes the match, and calls `store.commit`.
"""
