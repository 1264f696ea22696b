"""Rate limits, and the guard against a repeated request."""
