"""A seeded simulation of honest players and farmers, on the real rating code."""
