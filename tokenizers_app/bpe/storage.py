"""A tokenizer as plain values that a database can hold, and back.

Stored values outlive the code that wrote them: a change to them needs a new FORMAT,
and the old ones must still be read.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from .cutting import Cutter, RuleCutter
from .facts import unicode_versions
from .library.cutter import LibraryCutter
from .library.tokenizer import LibraryTokenizer
from .merges import Merge
from .rules import Rules
from .tokenizer import Tokenizer
from .vocabulary import AddedToken, Vocabulary

FORMAT = 1


@dataclass(frozen=True)
class Stored:
    kind: str
    spec: dict[str, Any]  # small, and JSON that PostgreSQL's jsonb accepts
    steps: Sequence[Merge]
    source: bytes = b""  # what only imports have: their vocabulary, or their whole file


def store_library(tokenizer: LibraryTokenizer) -> Stored:
    spec = {"format": FORMAT, "unicode": dict(unicode_versions())}
    return Stored(tokenizer.kind, spec, (), tokenizer.source.encode())


def restore_library(stored: Stored) -> LibraryTokenizer:
    return LibraryTokenizer(stored.source.decode())


def store_bpe(tokenizer: Tokenizer) -> Stored:
    spec: dict[str, Any] = {"format": FORMAT, "unicode": dict(tokenizer.unicode)}
    if isinstance(tokenizer.cutter, RuleCutter):
        rules = tokenizer.cutter.rules
        spec |= {
            "split": rules.split,
            "normalize": rules.normalize,
            "lowercase": rules.lowercase,
            "digits": tokenizer.cutter.digits,
            # Percent-encoded, because jsonb cannot hold NUL.
            "special_tokens": [quote(text, safe="<>|/[] ") for text in rules.special_tokens],
        }
    source = _source(tokenizer) if tokenizer.imported else b""
    return Stored(tokenizer.kind, spec, tokenizer.steps, source)


def restore_bpe(stored: Stored) -> Tokenizer:
    spec = stored.spec
    if not stored.source:
        return Tokenizer(stored.steps, _rules(spec), unicode=spec["unicode"])
    source = json.loads(stored.source)
    vocabulary = Vocabulary(
        dict(zip(source["ids"], map(bytes.fromhex, source["tokens"]), strict=True)),
        dict(source["byte_ids"]),
        tuple(AddedToken(*fields) for fields in source["added"]),
        tuple(source["whole_chunks"]),
    )
    cutter: Cutter = (
        LibraryCutter(source["pipeline"])
        if source["pipeline"]
        else RuleCutter(_rules(spec), vocabulary.added, spec["digits"])
    )
    return Tokenizer(stored.steps, cutter, vocabulary, spec["unicode"])


def _rules(spec: dict[str, Any]) -> Rules:
    special_tokens = tuple(map(unquote, spec["special_tokens"]))
    return Rules(special_tokens, spec["normalize"], spec["lowercase"], spec["split"])


def _source(tokenizer: Tokenizer) -> bytes:
    vocabulary, cutter = tokenizer.vocabulary, tokenizer.cutter
    source = {
        "ids": list(vocabulary.tokens),
        "tokens": [token.hex() for token in vocabulary.tokens.values()],
        "byte_ids": list(vocabulary.byte_ids.items()),
        "added": vocabulary.added,
        "whole_chunks": vocabulary.whole_chunks,
        "pipeline": cutter.pipeline if isinstance(cutter, LibraryCutter) else None,
    }
    return json.dumps(source, separators=(",", ":")).encode()
