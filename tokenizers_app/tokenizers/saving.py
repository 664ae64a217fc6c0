"""Storing a tokenizer: whole, or not at all."""

import zlib
from collections.abc import Sequence

from django.db import connection, transaction

from .. import bpe
from ..bpe import BaseTokenizer, store
from ..models import Definition, Merge, Tokenizer

_COLUMNS = ("tokenizer_id", "rank", "left", "right", "result", "count", "tokens_left")


def save_tokenizer(tokenizer: Tokenizer, engine: BaseTokenizer) -> Tokenizer:
    """Saves the unsaved `tokenizer`, which gives the name and owner, with `engine`'s merges."""
    stored = store(engine)
    source = zlib.compress(stored.source, 1)
    tokenizer.kind = stored.kind
    tokenizer.vocab_size = engine.vocab_size
    tokenizer.merge_count = len(stored.steps)
    with transaction.atomic():
        tokenizer.save(force_insert=True)
        Definition.objects.create(tokenizer=tokenizer, spec=stored.spec, source=source)
        _insert_merges(tokenizer, stored.steps)
    return tokenizer


def _insert_merges(tokenizer: Tokenizer, steps: Sequence[bpe.Merge]) -> None:
    """Several times as fast as `bulk_create`, and SQLite's other writers wait meanwhile."""
    quote = connection.ops.quote_name
    table = f"{quote(Merge._meta.db_table)} ({', '.join(map(quote, _COLUMNS))})"
    rows = [(tokenizer.pk, rank, *step) for rank, step in enumerate(steps)]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            blanks = ", ".join(["%s"] * len(_COLUMNS))
            cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
