"""Every write to a match, one module for each action. All of it is synchronous.

A service asks `games.policy`, changes the match, and calls `store.commit`. Callers act on an existing match
through `games.commands`, and start one with `setup`, `invitations` or `pairing`.
"""
