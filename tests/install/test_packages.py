"""Installed as a package, the site runs from anywhere, with no checkout in sight."""

import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.comparisons.scenes import example_cells
from tests.harness.site import CHECKOUT, Site, outside_environment
from tests.install.main_job import check_pages_and_their_files, do_main_job

APPS = tuple({f"{path.parent.name}/" for path in CHECKOUT.glob("*/__init__.py")} - {"tests/"})
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, **options):
    done = subprocess.run(
        command, env=outside_environment(), capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """Built from the source distribution, so that is checked too."""
    directory = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--python", sys.executable, "--out-dir", directory, clone)
    return next(directory.glob("*.whl"))


@pytest.fixture(params=["wheel", "git"])
def package(request, clone):
    if request.param == "wheel":
        return request.getfixturevalue("wheel")
    return f"git+{clone.as_uri()}"


def test_the_wheel_holds_every_file_of_the_apps(git, clone, wheel):
    tracked = run(git, "ls-files", "-z", cwd=clone).split("\0")
    expected = {name for name in tracked if name.startswith(APPS)}
    expected |= {f"bpe_site/{name}" for name in tracked if name.startswith("templates/")}
    assert {name for name in ZipFile(wheel).namelist() if name.startswith(APPS)} == expected


def test_an_installed_package_does_the_main_job(package, clone, fortunes, tmp_path):
    venv = tmp_path / "venv"
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": venv}))
    # uv puts the pinned libraries in place in a moment; the project itself is left to pip.
    run(*UV, "venv", "--seed", "--python", sys.executable, venv)
    run(*UV, "pip", "install", "--python", venv, "--requirements", clone / "requirements.txt")
    run(programs / "pip", "install", package)

    with Site(tmp_path / "site", command=[programs / "bpe-classroom"], cwd=tmp_path) as site:
        site.serve()
        do_main_job(site, fortunes)
        check_pages_and_their_files(site)

    extra = ["--requirements", "pyproject.toml", "--extra", "notebook"]
    pins = ["--constraints", "requirements-dev.txt"]
    run(*UV, "pip", "install", "--python", venv, *extra, *pins, cwd=clone)
    shown = run(programs / "python", "-I", "-c", "\n".join(example_cells()), cwd=tmp_path)
    assert shown.count("<iframe") == 2
