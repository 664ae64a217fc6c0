"""Choosing the column that holds the text."""

from collections.abc import Mapping, Sequence

from .results import ReadError, printable

TEXT_HEADINGS = {"text", "answer", "response", "sentence", "comment", "content", "essay", "body"}
HEADING_BONUS = 3


def choose_column(samples: Mapping[str, Sequence[str]], wanted: str) -> str:
    """The column asked for by name or number, else "text", else the one with the most prose."""
    names = list(samples)
    if not wanted:
        return max(names, key=lambda name: _promise(name, samples[name]))
    numbers = {str(number): name for number, name in enumerate(names, 1)}
    known = numbers | {name.casefold(): name for name in names}
    if name := wanted if wanted in samples else known.get(wanted.strip().casefold()):
        return name
    raise ReadError(
        f"It has no column “{printable(wanted)}”. Its columns are: {', '.join(names[:30])}."
    )


def previews(samples: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    starts = (" · ".join(cell[:160] for cell in cells[:5]) for cells in samples.values())
    return tuple(printable(" ".join(start.split())[:160]) for start in starts)


def _promise(name: str, cells: Sequence[str]) -> tuple[bool, float]:
    prose = sum(map(_prose, set(cells)))
    bonus = HEADING_BONUS if name.casefold().removesuffix("s") in TEXT_HEADINGS else 1
    return name.casefold() == "text" and prose > 0, prose * bonus


def _prose(cell: str) -> float:
    """How much prose a cell holds, in bytes so that Chinese weighs its share. Ids count little."""
    letters = len("".join(filter(str.isalpha, cell[:2000])).encode(errors="ignore"))
    return letters / 10 if cell.isascii() and " " not in cell.strip() else letters
