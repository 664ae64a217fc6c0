"""The parts on byte-level BPE. Each yields the rows of a table, its heading first."""

from collections.abc import Iterator

from huggingface_hub import hf_hub_download

from tokenizers_app.bpe import SPLIT_PATTERNS, train
from tokenizers_app.bpe.formats import export

from .contestants import ENCODERS, TRAINERS
from .environments import OURS, OURS_AS_ARRAY
from .race import race, race_on_equal_work, saved
from .texts import CORPORA, SINGLE_CHUNKS
from .trial import Job, Result

Table = Iterator[list[str]]

_RUSTBPE, _TOKENIZERS, _TIKTOKEN = "rustbpe 0.1.0", "tokenizers 0.23.3", "tiktoken 0.14.0"
_NEW_TOKENIZERS, _GIGATOKEN = "tokenizers 1.0.0", "gigatoken 0.10.0"


def english(repeats: int) -> Table:
    """Training with the gpt2 split."""
    yield ["text, merges", *TRAINERS, "fastest peer ÷ ours", "target"]
    for corpus, merges in (("gcide 4 MB", 8000), ("gcide 40 MB", 32_000)):
        results = _train(list(TRAINERS), corpus, merges, "gpt2", repeats)
        target = verdict("3×", _lead(results) >= 3)
        if corpus == "gcide 40 MB":
            is_leaner = results[OURS].peak_mb <= results[_TOKENIZERS].peak_mb
            target += "; " + verdict("memory ≤ tokenizers", is_leaner)
        yield [f"{corpus}, {merges:,}", *_training_cells(results), target]


def scripts(repeats: int) -> Table:
    """Training on other scripts, with the gpt2 split."""
    yield ["text, merges", *TRAINERS, "fastest peer ÷ ours"]
    for corpus in ("fortunes-zh", "fortunes-ru"):
        results = _train(list(TRAINERS), corpus, 8000, "gpt2", repeats)
        yield [f"{corpus}, 8,000", *_training_cells(results)]


def splits(repeats: int) -> Table:
    """Training 8,000 merges on gcide 4 MB with the other split rules."""
    yield ["split", OURS, _RUSTBPE, "rustbpe ÷ ours", "target"]
    for rule in ("cl100k", "o200k", "whitespace", "none"):
        results = _train([OURS, _RUSTBPE], "gcide 4 MB", 8000, rule, repeats)
        yield [f"`{rule}`", *_training_cells(results), verdict("1×", _lead(results) >= 1)]


def encoding(repeats: int) -> Table:
    """Encoding with GPT-2: three encoders that return a list, then two that return an array."""
    yield ["text", *ENCODERS, "list: ours ÷ fastest peer", "array: ours ÷ gigatoken", "target"]
    model = hf_hub_download("openai-community/gpt2", "tokenizer.json")
    for corpus, warm in (
        ("gcide 4 MB", False),
        ("fortunes-zh", False),
        ("fortunes-ru", False),
        ("gcide 4 MB", True),
    ):
        text = saved(CORPORA[corpus]().encode())
        jobs = [Job(name, text, model, warm=warm) for name in ENCODERS]
        results = race_on_equal_work(jobs, repeats)
        seconds = {name: result.seconds for name, result in results.items()}
        as_list = seconds[OURS] / min(seconds[_TIKTOKEN], seconds[_NEW_TOKENIZERS])
        as_array = seconds[OURS_AS_ARRAY] / seconds[_GIGATOKEN]
        targets = [
            verdict("list under 1×", as_list < 1),
            verdict("array at most 1.25×", as_array <= 1.25),
        ]
        yield [
            f"{corpus}, a second time" if warm else corpus,
            *map(_time_and_memory, results.values()),
            f"{as_list:.2f}×",
            f"{as_array:.2f}×",
            "; ".join(targets) if corpus == "gcide 4 MB" and not warm else "",
        ]


def chunks(repeats: int) -> Table:
    """One long chunk: training up to 2,000 merges, and encoding with those of the 100 KB."""
    yield ["chunk", "work", "100 KB", "1 MB", "1 MB ÷ 100 KB", "target"]
    for name, make in SINGLE_CHUNKS.items():
        texts = [make(100_000), make(1_000_000)]
        paths = [saved(text.encode()) for text in texts]
        model = saved(export(train(texts[:1], 2000), "huggingface").data)
        for work, model_path in (("train", ""), ("encode", model)):
            short, long = race([Job(OURS, path, model_path, 2000) for path in paths], repeats)
            ratio = long.seconds / short.seconds
            target = verdict("at most 20×", ratio <= 20)
            yield [name, work, duration(short), duration(long), f"{ratio:.1f}×", target]


def _train(
    names: list[str], corpus: str, merges: int, rule: str, repeats: int
) -> dict[str, Result]:
    text = saved(CORPORA[corpus]().encode())
    jobs = [Job(name, text, "", merges, rule, SPLIT_PATTERNS[rule]) for name in names]
    return race_on_equal_work(jobs, repeats)


def _lead(results: dict[str, Result]) -> float:
    fastest_peer = min(result.seconds for name, result in results.items() if name != OURS)
    return fastest_peer / results[OURS].seconds


def _training_cells(results: dict[str, Result]) -> list[str]:
    return [*map(_time_and_memory, results.values()), f"{_lead(results):.1f}×"]


def _time_and_memory(result: Result) -> str:
    return f"{duration(result)}, {result.peak_mb:.0f} MB"


def duration(result: Result) -> str:
    return f"{result.seconds:.2f} s" if result.seconds >= 1 else f"{result.seconds * 1e3:.3g} ms"


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'MISSED'}"


BYTE_PARTS = {part.__name__: part for part in (english, scripts, splits, encoding, chunks)}
