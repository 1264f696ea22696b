"""Real servers in processes of their own. Keep the ORM out of these modules."""

import pytest

from tests.support import services


def started(kind):
    try:
        return kind()
    except services.MissingProgramError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="package")
def postgresql():
    with started(services.PostgreSQL) as running:
        yield running


@pytest.fixture(scope="module")
def redis():
    with started(services.Redis) as running:
        yield running
