"""A collection's set-up positions, as exercises against the engine."""
