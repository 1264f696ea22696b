"""Every write to a match. All of it is synchronous, and committed before anyone hears of it."""
