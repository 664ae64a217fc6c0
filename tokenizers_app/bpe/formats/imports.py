"""Importing a tokenizer from its files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..base import BaseTokenizer
from ..errors import TokenizerError
from ..rules import SPLIT_PATTERNS, Rules
from .files import File, Parsed, Role, sort_files
from .huggingface import read_tokenizer_json
from .ranks import parse_ranks, read_ranks
from .vocab_merges import read_vocab_merges


def import_files(
    files: Iterable[File],
    split: str | None = None,
    *,
    lowercase: bool = False,
    normalize: str = "none",
    special_tokens: Sequence[str] = (),
) -> BaseTokenizer:
    """A tokenizer from its files. The settings are for formats that carry none of their own."""
    rules = Rules(tuple(special_tokens), normalize, lowercase, split or "gpt2")
    files = list(files)
    found = sort_files(files)
    main = _main_files(found)
    names = " with ".join(found[role].name for role in main)
    if not split:
        rules = replace(rules, split=_split_rule_in(" ".join(file.name for file in files)))
    try:
        return _read(main[0], {role: file.content for role, file in found.items()}, rules)
    except TokenizerError as error:
        raise TokenizerError(f"{names}: {error}") from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        # JSON may hold any type in any place; this spares a check at each use.
        cause = f"it lacks {error}" if isinstance(error, KeyError) else "a value has the wrong type"
        raise TokenizerError(f"{names} is not laid out as a {main[0].value}: {cause}.") from error


def _main_files(found: Mapping[Role, Parsed]) -> list[Role]:
    for roles in [[Role.TOKENIZER], [Role.VOCAB, Role.MERGES], [Role.RANKS]]:
        if all(role in found for role in roles):
            return roles
    has, lacks = (Role.VOCAB, Role.MERGES) if Role.VOCAB in found else (Role.MERGES, Role.VOCAB)
    raise TokenizerError(
        f"{found[has].name} is half of a tokenizer. Import it together with its {lacks.value}."
    )


def _split_rule_in(name: str) -> str:
    """The split rule in a file's name, as in our download `stories.none (1).tiktoken`."""
    ours = re.search(rf"\.({'|'.join(SPLIT_PATTERNS)})(?![a-z])", name.lower())
    found = ours or re.search("(cl100k|o200k)", name.lower())
    return found[1] if found else "gpt2"


def _read(role: Role, contents: Mapping[Role, Any], rules: Rules) -> BaseTokenizer:
    if role is Role.TOKENIZER:
        return read_tokenizer_json(contents[role])
    if role is Role.RANKS:
        return read_ranks(parse_ranks(contents[role]), rules)
    added, config = contents.get(Role.ADDED, {}), contents.get(Role.CONFIG, {})
    return read_vocab_merges(contents[role], contents[Role.MERGES], rules, added, config)
