"""A tokenizer's tokens as CSV."""

import csv
import re

from bpe_common.csv_files import csv_file

from ..base import BaseTokenizer

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
# A spreadsheet would read these as numbers, dates or truth values, or drop their apostrophe.
_NOT_TEXT = re.compile(r"\s*('|[.,($]?\d|(true|false)\s*$)", re.IGNORECASE)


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
