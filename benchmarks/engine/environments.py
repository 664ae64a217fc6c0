"""Each peer lives in an environment of its own, apart from the project's dependencies."""

import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

OURS, OURS_AS_ARRAY = "ours", "ours, as an array"
CACHE = user_cache_path("bpe-classroom") / "benchmarks"


def python_for(contestant: str) -> Path:
    """The interpreter for `ours`, or for a peer named as `library version`."""
    if contestant in (OURS, OURS_AS_ARRAY):
        return Path(sys.executable)
    folder = CACHE / contestant.replace(" ", "-")
    python, ready = folder / "bin" / "python", folder / "ready"
    if not ready.exists():
        print(f"Installing {contestant} in {folder}", file=sys.stderr)
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, folder], check=True)
        requirement = contestant.replace(" ", "==")
        subprocess.run([*uv, "pip", "install", "--python", python, requirement], check=True)
        ready.touch()
    return python
