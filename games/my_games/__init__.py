"""A visitor's own games: those that wait for them, their history, and who owns them."""
