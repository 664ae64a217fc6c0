"""Building n-gram models on a real site, asking them, and backing them up.

    python -m benchmarks.language_model ["PART OF A CASE'S NAME" ...]

It starts `serve` on SQLite, and goes through the API. docs/benchmarks.md has the method.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from huggingface_hub import hf_hub_download

from tests.harness.accounts import Api
from tests.harness.memory import peak_memory
from tests.harness.site import Site

from .engine.texts import chinese, gcide

MB = 10**6
PREDICTION_SECONDS, PREDICTIONS, PROMPT_CHARACTERS = 0.02, 50, 200
TEXTS: dict[str, Callable[[], str]] = {
    "gcide 1 MB": lambda: gcide()[:MB],
    "gcide 40 MB": gcide,
    "fortunes-zh, repeated to 90 MB": lambda: chinese() * (90 * MB // len(chinese().encode())),
}
IMPORTS = {"GPT-2": "openai-community/gpt2", "BERT": "google-bert/bert-base-uncased"}
STORED = """
    from django.db.models import Sum
    from django.db.models.functions import Length
    from tokenizers_app.models import LanguageModel

    model = LanguageModel.objects.get(pk=pk)
    result = [model.attempts, model.segments.aggregate(size=Sum(Length("data")))["size"]]
"""


class Case(NamedTuple):
    text: str
    tokenizer: int | str  # the merges to learn from the text, or a name in IMPORTS
    seconds: float = 30
    order: int = 4

    def __str__(self) -> str:
        tokenizer = self.tokenizer if self.tokenizer in IMPORTS else f"{self.tokenizer:,} merges"
        return f"{self.text}, {tokenizer}, order {self.order}"


CASES = [
    *(Case("gcide 1 MB", each, seconds=1) for each in (2_000, 10, "GPT-2", "BERT")),
    *(Case("gcide 40 MB", each) for each in (8_000, 10, "GPT-2")),
    Case("fortunes-zh, repeated to 90 MB", 10),
    Case("gcide 40 MB", 10, order=6),
]


@cache
def corpus_of(api: Api, text: str) -> str:
    sent = api.post("corpora/", {"name": text}, files={"file": ("a.txt", TEXTS[text]().encode())})
    return api.settled(f"corpora/{sent.json()['id']}/")["id"]


def tokenizer_of(api: Api, case: Case) -> str:
    if isinstance(name := case.tokenizer, str):
        path = Path(hf_hub_download(IMPORTS[name], "tokenizer.json"))
        files = {"file": (path.name, path.read_bytes())}
        return api.post("tokenizers/import/", {"name": name}, files=files).json()["id"]
    run = api.create("runs/", corpus=corpus_of(api, case.text), merges=case.tokenizer)
    return api.settled(f"runs/{run['id']}/")["tokenizer"]


def largest_child(site: Site) -> Callable[[], int]:
    """Gives the resident bytes of the largest process under the server, which is the job's."""
    children = site.server.children(recursive=True)

    def resident() -> int:
        sizes = []
        for child in children:
            with suppress(psutil.NoSuchProcess):
                sizes.append(child.memory_info().rss)
        return max(sizes)

    return resident


def build(site: Site, api: Api, case: Case) -> tuple[dict[str, Any], float, int]:
    """The model, the seconds from asking for it to having it, and the most memory."""
    asked = {"corpus": corpus_of(api, case.text), "tokenizer": tokenizer_of(api, case)}
    time.sleep(1)  # the workers are idle again
    with peak_memory(largest_child(site)) as peak:
        began = time.perf_counter()
        model = api.create("language-models/", order=case.order, **asked)
        while model["state"] in ("queued", "running"):
            time.sleep(case.seconds / 100)
            model = api.read(f"language-models/{model['id']}/")
        return model, time.perf_counter() - began, peak.most


def predict(api: Api, model: str, text: str) -> tuple[float, Any]:
    began = time.perf_counter()
    answer = api.post(f"language-models/{model}/predict/", json={"text": text})
    seconds = time.perf_counter() - began
    answer.raise_for_status()
    return seconds, answer.json()


def measure(site: Site, api: Api, case: Case) -> bool:
    model, seconds, memory = build(site, api, case)
    print(f"| {case} | {seconds:.2f} s, {memory / MB:,.0f} MB |", end=" ")
    if model["state"] != "done":
        print(model["error"])
        return False
    attempts, stored = site.python(STORED, pk=model["id"])
    text, starts = TEXTS[case.text](), range(0, MB, MB // PREDICTIONS)
    prompts = (text[start : start + PROMPT_CHARACTERS] for start in starts)
    first, *rest = (predict(api, model["id"], prompt)[0] for prompt in prompts)
    usual = statistics.median(rest)
    is_met = seconds < case.seconds and memory < 1_500 * MB and usual < PREDICTION_SECONDS
    is_met &= attempts == 1  # or it lost its lease
    print(
        f"{model['tokens']:,}{'' if model['is_whole'] else ' (its start)'} | {stored / MB:.1f} MB "
        f"| {1000 * first:,.0f} ms | {1000 * usual:.1f} ms, {1000 * max(rest):.1f} ms "
        f"| {'met' if is_met else 'MISSED'} |",
        flush=True,
    )
    return is_met


def survives_a_backup(site: Site, api: Api) -> bool:
    """Whether every model predicts the same on a site that was restored from this one."""
    models = [each["id"] for each in api.read("language-models/", state="done")["results"]]
    backup, began = site.directory / "backup.zip", time.perf_counter()
    site.run("backup", backup)
    print(f"Backup: {backup.stat().st_size / MB:.0f} MB in {time.perf_counter() - began:.0f} s")
    with Site(site.directory / "copy") as copy:
        copy.run("restore", backup)
        restored = Api(copy.serve().url)
        restored.headers = api.headers
        is_same = all(
            predict(api, model, "A word")[1] == predict(restored, model, "A word")[1]
            for model in models
        )
    print(f"Restored, its {len(models)} models predict {'the same' if is_same else 'OTHERWISE'}.")
    return is_same


def main(names: list[str]) -> int:
    cases = [case for case in CASES if not names or any(name in str(case) for name in names)]
    with tempfile.TemporaryDirectory() as directory, Site(directory) as site:
        api = site.serve().user().api
        print("| case | build | tokens | stored | first prediction | median, slowest | targets |")
        results = [measure(site, api, case) for case in cases]
        if not names:
            results.append(survives_a_backup(site, api))
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
