"""A running match: what may be done in it, each action, its time, and how it is stored and ended."""
