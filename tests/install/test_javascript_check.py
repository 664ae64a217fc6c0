"""`scripts/check-js`, run on a copy of the project's JavaScript with a file added."""

import shutil
import subprocess
import sys

import pytest

from tests.harness.services import program
from tests.harness.site import CHECKOUT

pytestmark = pytest.mark.full

TOOLING = [".npmrc", "biome.json", "package.json", "package-lock.json", "tsconfig.json"]
GOOD = """\
import { el } from "../site/dom.js";
import { counted } from "../site/numbers.js";

/** @param {string[]} tokens */
export function tally(tokens) {
  return el("p", {}, counted(tokens.length, "token"));
}
"""
UNTYPED = "export const twice = (number) => 2 * number;\n"


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    program("npm", "Node and npm")
    folder = tmp_path_factory.mktemp("javascript")
    for tree in [CHECKOUT / "scripts", *CHECKOUT.glob("*/static")]:
        shutil.copytree(tree, folder / tree.relative_to(CHECKOUT))
    for name in TOOLING:
        shutil.copy(CHECKOUT / name, folder)
    return folder


def check(copy, name, source):
    path = copy / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)
    command = [sys.executable, copy / "scripts/check-js"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    path.unlink()
    return done


@pytest.mark.parametrize(
    ("name", "source"),
    [("new_app/static/new/tally.js", GOOD), ("tests/new/twice.test.js", UNTYPED)],
    ids=["source may import an excluded module", "a test needs no types"],
)
def test_a_good_file_passes(copy, name, source):
    done = check(copy, name, source)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("name", "source", "complaint"),
    [
        ("bpe_site/static/site/new.js", UNTYPED, "implicitly has an 'any' type"),
        ("new_app/static/new/api.js", GOOD.replace("counted", "gone"), "no exported member"),
        ("bpe_site/static/site/new.js", "export const  one = 1\n", "format"),
        ("tests/new/new.test.mjs", "const unused = 1;\n", "noUnusedVariables"),
    ],
    ids=["types", "imports", "format", "a warning in a test"],
)
def test_a_bad_file_fails(copy, name, source, complaint):
    done = check(copy, name, source)
    assert done.returncode == 1
    assert name in done.stdout
    assert complaint in done.stdout
