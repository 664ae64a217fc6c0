import signal

import pytest

pytest.register_assert_rewrite("tests.harness")
pytest_plugins = [
    "tests.fixtures",
    "tests.school",
    "tests.harness.browser",
    "tests.harness.selection",
    "tests.harness.sites",
]


def pytest_configure():
    # So that a run that is told to stop still stops the servers that it started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def pytest_xdist_setupnodes():
    """Fill Numba's cache before the workers start: it has no lock against two writers."""
    from tokenizers_app.bpe.warm import warm_up

    warm_up()
