import re
import subprocess
import sys

import requests


def test_the_script_in_the_docs_trains_and_compares(site, tmp_path):
    page = requests.get(f"{site.url}/api/schema/?format=json").json()["info"]["description"]
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    book = tmp_path / "book.txt"
    book.write_text("the newest thundercat\n" * 3)
    command = [sys.executable, "-c", script, site.url, site.user().token, book]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    reason, ours, starters = done.stdout.splitlines()
    assert reason.startswith("no pair is left to merge after ")
    assert ours == "the| newest| thundercat"
    assert starters != ours
    assert starters.replace("|", "") == "the newest thundercat"
