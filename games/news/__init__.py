"""What a player has yet to hear about their games."""
