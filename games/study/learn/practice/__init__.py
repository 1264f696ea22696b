"""A player's own mistakes: the key moments of a review, which come back at longer and longer intervals."""
