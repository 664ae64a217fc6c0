"""The oldest Firefox that the site supports, which Playwright cannot drive."""

import os
from pathlib import Path

import pytest
from selenium import webdriver

OLDEST = "115."


@pytest.fixture
def old_firefox(site, tmp_path):
    """A Selenium driver. BPE_OLD_FIREFOX names a conda prefix with firefox and geckodriver."""
    prefix = os.environ.get("BPE_OLD_FIREFOX") or pytest.skip("needs BPE_OLD_FIREFOX; see .ci/run")
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(prefix, "bin/FirefoxApp/firefox"))
    options.add_argument("-headless")
    options.set_preference("devtools.console.stdout.content", True)
    log = tmp_path / "firefox.log"
    service = webdriver.FirefoxService(str(Path(prefix, "bin/geckodriver")), log_output=str(log))
    with webdriver.Firefox(options, service) as driver:
        assert driver.capabilities["browserVersion"].startswith(OLDEST)
        driver.implicitly_wait(30)
        yield driver
    lines = log.read_text(errors="replace").splitlines()
    assert [line for line in lines if line.startswith(f"JavaScript error: {site.url}")] == []
