"""Who meets whom in a round. Nothing here knows of Django."""
