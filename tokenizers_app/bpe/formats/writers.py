"""A function for each export format. It refuses a tokenizer whose ids the file would not give."""

import csv
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bpe_common.csv_files import csv_file

from ..base import BaseTokenizer
from ..cutting import RuleCutter
from ..errors import TokenizerError
from ..library.tokenizer import LibraryTokenizer
from ..rules import SPLIT_PATTERNS
from ..tokenizer import Tokenizer
from .dialects import ONIGURUMA_PATTERNS
from .huggingface import spelled_names, write_tokenizer_json
from .ranks import check_ranks, write_ranks
from .vocab_merges import check_vocab_merges, write_vocab_merges

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
# A spreadsheet would read these as numbers, dates or truth values, or drop their apostrophe.
_NOT_TEXT = re.compile(r"\s*('|[.,($]?\d|(true|false)\s*$)", re.IGNORECASE)


@dataclass(frozen=True)
class Note:
    """Something the file cannot carry, with the value to pass where it is loaded."""

    text: str
    code: str = ""

    def __str__(self) -> str:
        return f"{self.text} {self.code}".strip()


class PendingFile(NamedTuple):
    """An export that has passed its checks. Only `write` costs much."""

    suffix: str
    content_type: str
    notes: list[Note]
    write: Callable[[], bytes]


def as_csv(tokenizer: BaseTokenizer) -> PendingFile:
    return PendingFile(".csv", "text/csv; charset=utf-8", [], lambda: write_csv(tokenizer))


def as_imported(tokenizer: LibraryTokenizer) -> PendingFile:
    return _tokenizer_json(tokenizer, tokenizer.source.encode)


def as_tokenizer_json(tokenizer: Tokenizer) -> PendingFile:
    spelled_names(tokenizer)
    return _tokenizer_json(tokenizer, lambda: write_tokenizer_json(tokenizer).encode())


def as_tiktoken(tokenizer: Tokenizer) -> PendingFile:
    cutter = _rule_cutter(tokenizer)
    check_ranks(tokenizer)
    suffix, notes = f".{cutter.rules.split}.tiktoken", _tiktoken_notes(tokenizer, cutter)
    return PendingFile(suffix, "text/plain", notes, lambda: write_ranks(tokenizer).encode())


def as_vocab_merges(tokenizer: Tokenizer) -> PendingFile:
    cutter = _rule_cutter(tokenizer)
    check_vocab_merges(tokenizer)
    notes = _vocab_merges_notes(tokenizer, cutter)

    def write() -> bytes:
        vocab, merges = write_vocab_merges(tokenizer)
        readme = "".join(f"{note}\n" for note in notes)
        return _zipped({"vocab.json": vocab, "merges.txt": merges, "README.txt": readme})

    return PendingFile(f".{cutter.rules.split}.zip", "application/zip", notes, write)


def _tokenizer_json(tokenizer: BaseTokenizer, write: Callable[[], bytes]) -> PendingFile:
    text = "The tokenizers library finds special tokens in any text. To read them as plain text:"
    notes = [Note(text, "encode_special_tokens=True")] if tokenizer.special_tokens else []
    return PendingFile(".tokenizer.json", "application/json", notes, write)


def _rule_cutter(tokenizer: Tokenizer) -> RuleCutter:
    if not isinstance(tokenizer.cutter, RuleCutter):
        raise TokenizerError(
            "This tokenizer prepares or splits text in a way of its own, "
            "which only a tokenizer.json can carry."
        )
    return tokenizer.cutter


def _zipped(files: dict[str, str]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


def _tiktoken_notes(tokenizer: Tokenizer, cutter: RuleCutter) -> list[Note]:
    rules = cutter.rules
    if cutter.digits:
        raise TokenizerError("This tokenizer splits in two steps, and tiktoken takes one pattern.")
    notes = [
        Note("The file has no split rule. Pass:", f'pat_str=r"""{SPLIT_PATTERNS[rules.split]}"""'),
        Note("It lists no special tokens. Pass:", f"special_tokens={tokenizer.special_tokens!r}"),
    ]
    if rules.normalize != "none":
        code = f'text = unicodedata.normalize("{rules.normalize}", text)'
        notes.append(Note("It does not normalise. Do that before encoding:", code))
    if rules.lowercase:
        code = 'text = "".join(map(str.lower, text))'
        notes.append(Note("It does not lowercase. Do that last, letter by letter:", code))
    if any(token.lstrip or token.rstrip for token in tokenizer.vocabulary.added):
        notes.append(Note("In tiktoken a special token does not take the spaces next to it along."))
    return notes


def _vocab_merges_notes(tokenizer: Tokenizer, cutter: RuleCutter) -> list[Note]:
    rules = cutter.rules
    steps = [f"Digits(individual_digits={cutter.digits == 'each'})"] if cutter.digits else []
    if rules.split != "gpt2":
        steps.append(f'Split(Regex(r"""{ONIGURUMA_PATTERNS[rules.split]}"""), "isolated")')
    steps.append(f"ByteLevel(add_prefix_space=False, use_regex={rules.split == 'gpt2'})")
    code = f"tokenizer.pre_tokenizer = {_sequence('pre_tokenizers', steps)}"
    notes = [Note(f"The files have no split rule. Ours is {rules.split}; in tokenizers 0.x:", code)]
    changes = [f"{rules.normalize}()"] if rules.normalize != "none" else []
    changes += ["Lowercase()"] if rules.lowercase else []
    if changes:
        code = f"tokenizer.normalizer = {_sequence('normalizers', changes)}"
        notes.append(Note("They have no normaliser. Set:", code))
    if tokenizer.special_tokens:
        tokens = ", ".join(
            f"AddedToken({t.text!r}, lstrip={t.lstrip}, rstrip={t.rstrip})"
            if t.lstrip or t.rstrip
            else repr(t.text)
            for t in tokenizer.vocabulary.added
        )
        code = f"tokenizer.add_special_tokens([{tokens}])"
        notes.append(Note("They do not mark special tokens. Add:", code))
    return notes


def _sequence(module: str, steps: list[str]) -> str:
    listed = ", ".join(f"{module}.{step}" for step in steps)
    return f"{module}.Sequence([{listed}])" if len(steps) > 1 else listed


def write_csv(tokenizer: BaseTokenizer) -> bytes:
    """A row for each merge, in order; for a tokenizer without merges of ours, for each token."""

    def text(token_id: int) -> str:
        shown = _CONTROL.sub(lambda c: f"<0x{ord(c[0]):02X}>", tokenizer.token_text(token_id))
        return f"'{shown}" if _NOT_TEXT.match(shown) else shown

    def token(token_id: int) -> list[str]:
        return [text(token_id), f"0x{tokenizer.token_bytes(token_id).hex()}"]

    if tokenizer.has_steps:
        header = ["rank", "id", "left", "right", "count", "left_text", "right_text", "text", "hex"]
        rows = (
            [rank, id_, left, right, count, text(left), text(right), *token(id_)]
            for rank, (left, right, id_, count, _) in enumerate(tokenizer.steps)
        )
    else:
        header = ["id", "text", "hex"]
        rows = ([token_id, *token(token_id)] for token_id in sorted(tokenizer.token_ids))
    return csv_file([header, *rows], quoting=csv.QUOTE_NONNUMERIC)
