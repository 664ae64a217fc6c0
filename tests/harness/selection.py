"""Which tests a run includes, and whether it may skip any."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
# With these, a test's outcome may depend on BPE_TEST_DATABASE.
DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "site", "new_site"}
# These start a server or a browser, or install the project.
FULL_FIXTURES = {"site", "new_site", "postgresql", "_chromium", "clone"}
BROWSER_FIXTURES = {"_chromium", "old_firefox", "webkit"}
FULL_FOLDERS = [TESTS / "faults"]


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="include the tests marked `full`")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_configure(config):
    config.addinivalue_line("markers", "database: is run on PostgreSQL as well as on SQLite")
    config.addinivalue_line("markers", "full: needs a server, a browser or another program")
    # Whoever names tests, by path or otherwise, gets all that they named.
    choices = ("full", "file_or_dir", "keyword", "markexpr", "lf")
    if not any(config.getoption(choice, None) for choice in choices):
        config.option.markexpr = "not full"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        uses_database = item.get_closest_marker("django_db") or DATABASE_FIXTURES & fixtures
        # A page behaves alike on either database. A browser test that also tries a job, a
        # constraint, a lock or a NUL is marked by hand.
        if uses_database and not BROWSER_FIXTURES & fixtures:
            item.add_marker("database")
        if FULL_FIXTURES & fixtures or any(map(item.path.is_relative_to, FULL_FOLDERS)):
            item.add_marker("full")


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == "not full":
        terminalreporter.write_line("These were the fast tests. Add --full to run them all.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips forbids.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
