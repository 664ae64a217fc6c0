"""WebKit, the engine of Safari, as WebKitGTK on a screen of its own."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver


@pytest.fixture
def _screen():
    program = shutil.which("Xvfb") or pytest.skip("needs xvfb")
    command = [program, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture
def webkit(site, _screen, tmp_path):
    """A Selenium driver."""
    program = shutil.which("WebKitWebDriver") or pytest.skip("needs webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument("--enable-write-console-messages-to-stdout=true")
    log = tmp_path / "webkit.log"
    environment = os.environ | {"DISPLAY": _screen, "HOME": str(tmp_path)}
    service = webdriver.WebKitGTKService(program, log_output=str(log), env=environment)
    with webdriver.WebKitGTK(options, service) as driver:
        driver.implicitly_wait(30)
        yield driver
    lines = log.read_text(errors="replace").splitlines()
    assert [line for line in lines if "CONSOLE JS ERROR" in line] == []
