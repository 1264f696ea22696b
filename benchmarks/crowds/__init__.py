"""What a crowd, or one greedy visitor, costs the server and the people who are playing on it."""
