import os
import sqlite3
import time
from contextlib import closing

from django.core.files.uploadedfile import TemporaryUploadedFile
from kombu import Connection

from bpe_site import scheduler


def test_only_delivered_messages_are_pruned(settings, tmp_path):
    path = tmp_path / "broker.sqlite3"
    settings.CELERY_BROKER_URL = f"sqla+sqlite:///{path}"
    scheduler.prune_delivered_messages()  # before there is a table
    with Connection(settings.CELERY_BROKER_URL) as broker, broker.SimpleQueue("short") as queue:
        for text in ("delivered", "waiting"):
            queue.put(text)
        queue.get().ack()

        scheduler.prune_delivered_messages()

        with closing(sqlite3.connect(path)) as database:
            assert database.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)
        assert queue.get().payload == "waiting"


def test_an_old_upload_is_removed_and_one_in_progress_is_not():
    with (
        TemporaryUploadedFile("old.txt", "text/plain", 0, None) as old,
        TemporaryUploadedFile("new.txt", "text/plain", 0, None) as new,
    ):
        paths = [old.temporary_file_path(), new.temporary_file_path()]
        os.utime(paths[0], (0, time.time() - 2 * 24 * 3600))
        scheduler.remove_abandoned_uploads()
        assert list(map(os.path.exists, paths)) == [False, True]
