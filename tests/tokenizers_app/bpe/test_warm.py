import subprocess
import sys
from pathlib import Path

from numba.core.caching import CacheImpl

from tokenizers_app.bpe import warm_up
from tokenizers_app.bpe.kernels.compiling import kernel

AFTER_WARMING = """
from numba.core import event
from tokenizers_app.bpe import train
from tokenizers_app.bpe.rules import SPLIT_PATTERNS
from tokenizers_app.bpe import warm_up

with event.install_recorder("numba:compile") as compiled:
    warm_up()
    with event.install_recorder("numba:compiler_lock") as loaded:
        for text in ["", "a", " ".join(map(str, range(30_000)))]:
            for rule in SPLIT_PATTERNS:
                tokenizer = train([text], 10**6, rule, min_count=1)
                tokenizer.encode(text, merges=3), tokenizer.tokens(text[:99])
print(len(compiled.buffer), len(loaded.buffer))
"""


def output_of(code):
    checkout = Path(__file__).parents[3]
    return subprocess.check_output([sys.executable, "-c", code], cwd=checkout, text=True).strip()


def test_a_later_process_compiles_nothing_and_loads_nothing_after_warming():
    warm_up()
    assert output_of(AFTER_WARMING) == "0 0"


def test_importing_the_engine_loads_no_compiler():
    assert output_of("import sys, tokenizers_app.bpe; print('numba' in sys.modules)") == "False"


def test_kernels_run_when_no_cache_directory_is_writable(monkeypatch):
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])

    @kernel
    def double(number):
        return 2 * number

    assert double(21) == 42
