import gc
import os
import random

import pytest
from django.core.cache import caches
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from accounts.limits import throttle
from games.consumers import allowance
from games.upkeep import heartbeat, stalls
from games.workers import searches
from site_config.catalogues import compiling
from tests.support import pseudo_language, servers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A worker takes a whole file at a time. One that began a long file last would keep the others waiting.
LONGEST_FIRST = (
    "tests/hosting/test_data.py",
    "tests/hosting/test_faults.py",
    "tests/browser/test_monkey.py",
    "tests/hosting/test_tournament.py",
    "tests/ai/test_kernel_cache.py",
    "tests/games/test_hostile_input.py",
    "tests/site_config/test_serve.py",
    "tests/hosting/",
    "tests/browser/",
    "tests/accounts/test_farming.py",
    "tests/languages/",
    "tests/ai/",
    "tests/study/",
    "",
)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow suites")
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--only-database", action="store_true", help="leave out the tests that use no database")


def pytest_sessionstart():
    compiling.compile_changed(servers.ROOT / "locale")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        uses_database = "django_db" in item.keywords or {"db", "transactional_db"} & set(item.fixturenames)
        is_quick_enough = config.getoption("--all") or "slow" not in item.keywords
        return is_quick_enough and (uses_database or not config.getoption("--only-database"))

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: [item.nodeid.startswith(start) for start in LONGEST_FIRST].index(True))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """More than there are cores, because a test of a browser or a server spends half of its time waiting."""
    return (os.cpu_count() or 1) + (3 if config.getoption("--all") else 1)


def pytest_collection_finish():
    """As `serve` does. Otherwise the garbage collector would scan every module and test again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_runtest_protocol(item, nextitem):
    """Runs each test as usual, but below one large frame.

    CPython keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses a block's end.
    Under pytest that takes a fifth of a page's time. A large frame gets a block with room to spare.
    """
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**15)


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"The database tests ran on {connection.vendor}.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which --no-skips forbids: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each worker has a data folder of its own, and starts from a copy of a migrated database."""
    if connection.vendor == "sqlite":
        servers.copy_migrated_database(connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """So that the copy is used. Nor could PostgreSQL drop a database that threads still have open."""
    return True


@pytest.fixture(scope="session")
def _pseudo_catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo_language.write_to(folder)
    return folder


@pytest.fixture
def pseudo(_pseudo_catalogue, settings):
    """The site's other language is the pseudo-language."""
    settings.LOCALE_PATHS = [_pseudo_catalogue]
    settings.LANGUAGES = [("en", "en"), (pseudo_language.CODE, pseudo_language.CODE)]


@pytest.fixture(autouse=True)
def _analysis_on_one_thread(monkeypatch):
    """With more, what a search finds depends on how busy the machine is."""
    monkeypatch.setattr(searches, "_CORES", 1)


@pytest.fixture(autouse=True)
def _fresh_process_state():
    # A tournament's lot and the next puzzle are drawn at random.
    random.seed(0)
    translation.deactivate()  # The test client leaves its last page's language active.
    throttle.limiter.cache_clear()
    allowance.limiter.cache_clear()
    for cache in caches.all():
        cache.clear()
    heartbeat.this_server.last_beat = None
    stalls.log = stalls.Log()
