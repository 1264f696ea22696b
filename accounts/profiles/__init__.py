"""A player's own pages: the public record, and the settings."""
