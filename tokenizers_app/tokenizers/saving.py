"""Storing a tokenizer: whole, or not at all."""

import zlib

from django.db import transaction

from bpe_common.bulk import insert_rows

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
    rows = [(tokenizer.pk, rank, *step) for rank, step in enumerate(stored.steps)]
    with transaction.atomic():  # brief, since SQLite's other writers wait meanwhile
        tokenizer.save(force_insert=True)
        Definition.objects.create(tokenizer=tokenizer, spec=stored.spec, source=source)
        insert_rows(Merge._meta.db_table, _COLUMNS, rows)
    return tokenizer
