"""Uploaded files on their way to a worker, through the database."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import BinaryIO, cast

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.utils import timezone

from ..models import Upload
from ..readers.results import printable

_SEGMENT_BYTES = 1 << 20
_ABANDONED_AFTER = timedelta(hours=6)


def stored_size(file: File) -> int:
    """The bytes to keep of a file: none if it is over the limit, as its size alone refuses it."""
    return file.size if file.size <= settings.BPE_MAX_FILE_BYTES else 0


def store_upload(file: File, path: str) -> Upload:
    """Stores a file a segment at a time, so that no other writer waits for long."""
    name = printable(path or file.name or "file")[-300:]
    upload = Upload.objects.create(name=name, size=stored_size(file))
    file.seek(0)
    for position in range(-(-upload.size // _SEGMENT_BYTES)):
        upload.segments.create(position=position, data=file.read(_SEGMENT_BYTES))
    return upload


@contextmanager
def opened(upload: Upload) -> Iterator[BinaryIO]:
    """The upload as a temporary file, since readers seek."""
    with tempfile.TemporaryFile() as file:
        for position in range(-(-upload.size // _SEGMENT_BYTES)):
            file.write(upload.segments.get(position=position).data)
        yield cast(BinaryIO, file)


@transaction.atomic
def remove_unclaimed_uploads() -> None:
    """Deletes the uploads that a killed web process was storing."""
    Upload.objects.filter(corpus=None, created_at__lt=timezone.now() - _ABANDONED_AFTER).delete()
