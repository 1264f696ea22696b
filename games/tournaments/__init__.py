"""Swiss and round-robin tournaments. The core tells them of finished games, and knows only their source."""
