"""Cutting for a byte-level BPE whose file has a pattern or normaliser of its own."""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise

from ..cutting import Stretch
from ..facts import Fact
from ..prepare import Alignment
from ..spelling import spell
from ..trace import Token
from .process import CHILD_BYTES, LibraryProcess
from .steps import Json, flatten, splitter_name, step_facts


class LibraryCutter:
    """Cuts by running the file in the library with no merges. The merging is then ours."""

    child_bytes = CHILD_BYTES

    def __init__(self, pipeline: Json) -> None:
        """`pipeline` holds a file's `added_tokens`, `normalizer` and `pre_tokenizer`."""
        self.pipeline = pipeline
        bytes_only = {spell(bytes([byte])): byte for byte in range(256)}
        model = {"type": "BPE", "vocab": bytes_only, "merges": []}
        self._process = LibraryProcess(json.dumps({"version": "1.0", **pipeline, "model": model}))

    def cut(self, text: str, allow_special: bool) -> Iterator[Stretch | Token]:
        tokens, chunk_starts = self._process.encode(text, allow_special)
        chunks = [tokens[first:stop] for first, stop in pairwise([*chunk_starts, len(tokens)])]
        source = text.encode()
        for is_added, group in groupby(chunks, key=lambda chunk: chunk[0].id >= 256):
            if is_added:
                yield from (token._replace(id=self._added_ids[token.id]) for [token] in group)
            else:
                yield _stretch(list(group), source)

    def split_steps(self, text: str, allow_special: bool) -> dict[int, str]:
        """Of several steps that would cut at one place, it names the first."""
        steps, source = flatten(self.pipeline["pre_tokenizer"]), text.encode()
        spans = [
            (part.alignment.starts[0], part.alignment.ends[-1])
            for part in self.cut(text, allow_special)
            if isinstance(part, Stretch)
        ]
        sections = [source[start:end].decode(errors="replace") for start, end in spans]
        names = list(map(splitter_name, steps))
        return {
            start + offset: names[step]
            for (start, _), cuts in zip(spans, self._process.cuts(steps, sections), strict=True)
            for offset, step in cuts
        }

    def facts(self) -> list[Fact]:
        return step_facts(self.pipeline)

    @cached_property
    def _added_ids(self) -> dict[int, int]:
        numbered = self._process.vocabulary()
        return {numbered[token["content"]]: token["id"] for token in self.pipeline["added_tokens"]}


def _stretch(chunks: list[list[Token]], source: bytes) -> Stretch:
    alignment = Alignment()
    leaves = (leaf for chunk in chunks for leaf in chunk)
    for (start, end), group in groupby(leaves, key=lambda leaf: (leaf.start, leaf.end)):
        alignment.rewrite(start, source[start:end], bytes(leaf.id for leaf in group))
    return Stretch([bytes(leaf.id for leaf in chunk) for chunk in chunks], alignment)
