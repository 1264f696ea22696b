from tests.games.conftest import person, time

__all__ = ["person", "time"]
