"""Makes what data/ holds, from nothing but the rules. Run `python -m games.ai.training`."""
