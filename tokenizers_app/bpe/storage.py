"""A tokenizer as plain values that a database can hold, and back.

Stored values outlive the code that wrote them: a change to them needs a new FORMAT,
and the old ones must still be read.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from .characters.tokenizer import CharacterTokenizer
from .chat.template import ChatTemplate
from .cutting import Cutter, RuleCutter
from .facts import unicode_versions
from .library.cutter import LibraryCutter
from .library.tokenizer import LibraryTokenizer
from .merges import Merge, Round
from .rules import Rules
from .text import TextTokenizer
from .tokenizer import Tokenizer
from .unigram.pieces import Pieces
from .unigram.tokenizer import UnigramTokenizer
from .vocabulary import AddedToken, Vocabulary
from .wordpiece.tokenizer import WordPieceTokenizer

FORMAT = 1


@dataclass(frozen=True)
class Stored:
    kind: str
    spec: dict[str, Any]  # small, and JSON that PostgreSQL's jsonb accepts
    steps: Sequence[Merge]
    source: bytes = b""  # what the steps do not tell: an alphabet, a vocabulary or a whole file

    @property
    def size(self) -> int:
        """The bytes that an import takes of a quota."""
        return len(self.source) + len(self.spec.get("chat_template", ""))


def chat_spec(template: ChatTemplate | None) -> dict[str, str]:
    # JSON inside JSON, because jsonb cannot hold NUL.
    return {"chat_template": json.dumps([template.source, template.tokens])} if template else {}


def stored_chat(spec: dict[str, Any]) -> ChatTemplate | None:
    return ChatTemplate(*json.loads(spec["chat_template"])) if "chat_template" in spec else None


def store_library(tokenizer: LibraryTokenizer) -> Stored:
    spec = {"format": FORMAT, "unicode": dict(unicode_versions())}
    return Stored(tokenizer.kind, spec, (), tokenizer.source.encode())


def restore_library(stored: Stored) -> LibraryTokenizer:
    return LibraryTokenizer(stored.source.decode())


def store_bpe(tokenizer: Tokenizer) -> Stored:
    spec: dict[str, Any] = {"format": FORMAT, "unicode": dict(tokenizer.unicode)}
    if isinstance(tokenizer.cutter, RuleCutter):
        spec |= {**_rules_spec(tokenizer.cutter.rules), "digits": tokenizer.cutter.digits}
    source = _source(tokenizer) if tokenizer.imported else b""
    return Stored(tokenizer.kind, spec, tokenizer.steps, source)


def restore_bpe(stored: Stored) -> Tokenizer:
    spec = stored.spec
    if not stored.source:
        return Tokenizer(stored.steps, stored_rules(spec), unicode=spec["unicode"])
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
        else RuleCutter(stored_rules(spec), vocabulary.added, spec["digits"])
    )
    return Tokenizer(stored.steps, cutter, vocabulary, spec["unicode"])


def text_spec(tokenizer: TextTokenizer) -> dict[str, Any]:
    return {"format": FORMAT, "unicode": dict(tokenizer.unicode), **_rules_spec(tokenizer.rules)}


def store_characters(tokenizer: CharacterTokenizer) -> Stored:
    spec = text_spec(tokenizer) | {"end_of_word": tokenizer.end_of_word}
    return Stored(tokenizer.kind, spec, tokenizer.steps, json.dumps(tokenizer.alphabet).encode())


def restore_characters(stored: Stored) -> CharacterTokenizer:
    spec, alphabet = stored.spec, json.loads(stored.source)
    rules = stored_rules(spec)
    return CharacterTokenizer(alphabet, stored.steps, rules, spec["end_of_word"], spec["unicode"])


def store_wordpiece(tokenizer: WordPieceTokenizer) -> Stored:
    source = json.dumps(tokenizer.alphabet).encode()
    return Stored(tokenizer.kind, text_spec(tokenizer), tokenizer.steps, source)


def restore_wordpiece(stored: Stored) -> WordPieceTokenizer:
    spec, alphabet = stored.spec, json.loads(stored.source)
    return WordPieceTokenizer(alphabet, stored.steps, stored_rules(spec), spec["unicode"])


def store_unigram(tokenizer: UnigramTokenizer) -> Stored:
    spec = text_spec(tokenizer) | {"fit": tokenizer.fit, "rounds": [*map(list, tokenizer.rounds)]}
    return Stored(tokenizer.kind, spec, (), tokenizer.pieces.to_bytes())


def restore_unigram(stored: Stored) -> UnigramTokenizer:
    spec, rules = stored.spec, stored_rules(stored.spec)
    rounds = [Round(*fields) for fields in spec["rounds"]]
    counts = [done.size - len(UnigramTokenizer.last_tokens(rules)) for done in rounds]
    pieces = Pieces.from_bytes(stored.source, counts)
    return UnigramTokenizer(pieces, rounds, rules, spec["fit"], spec["unicode"])


def _rules_spec(rules: Rules) -> dict[str, Any]:
    return {
        "split": rules.split,
        "normalize": rules.normalize,
        "lowercase": rules.lowercase,
        # Percent-encoded, because jsonb cannot hold NUL.
        "special_tokens": [quote(text, safe="<>|/[] ") for text in rules.special_tokens],
    }


def stored_rules(spec: dict[str, Any]) -> Rules:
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
