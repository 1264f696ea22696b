from tests.games.conftest import person, time  # noqa: F401
