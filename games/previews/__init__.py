"""What a chat app shows for a link to a game, a puzzle or a position."""
