"""Learning from games. Each feature is a package with its own views, and the modules here are shared."""
