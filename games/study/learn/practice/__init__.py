"""A player's own mistakes, which come back as exercises at longer and longer intervals."""
