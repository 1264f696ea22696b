"""What a visitor chooses."""
