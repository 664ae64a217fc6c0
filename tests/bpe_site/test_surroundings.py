"""The settings, on machines and networks unlike the one they were written on."""

import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db import connection

from tests.harness.services import RedisWithTLS
from tests.harness.site import CHECKOUT, outside_environment

WAKE_A_WORKER = """
import bpe_site.celery, django
django.setup()
from bpe_site.scheduler import prune_delivered_messages
from tokenizers_app.jobs.announce import wake
print(wake("short"))
prune_delivered_messages()
"""


def wake_a_worker(**variables):
    environment = outside_environment() | {name: str(value) for name, value in variables.items()}
    command = [sys.executable, "-c", WAKE_A_WORKER]
    return subprocess.run(
        command, env=environment, cwd=CHECKOUT, capture_output=True, text=True, check=True
    )


def test_the_embedded_broker_lives_in_a_data_directory_of_any_name(tmp_path):
    directory = tmp_path / "7B%20 é?a=b;c#d@e+f"

    assert wake_a_worker(BPE_DATA_DIR=directory).stdout == "True\n"

    assert list(tmp_path.iterdir()) == [directory]
    with closing(sqlite3.connect(directory / "broker.sqlite3")) as broker:
        assert broker.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)


@pytest.mark.full
def test_redis_over_tls_must_show_a_trusted_certificate_for_its_name(tmp_path):
    with RedisWithTLS() as redis:
        trusted = f"{redis.url}?ssl_ca_certs={redis.certificate}"
        for url in (redis.url, trusted.replace("127.0.0.1", "localhost")):
            refused = wake_a_worker(BPE_DATA_DIR=tmp_path, CELERY_BROKER_URL=url)
            assert refused.stdout == "False\n"
            assert "CERTIFICATE_VERIFY_FAILED" in refused.stderr
        assert wake_a_worker(BPE_DATA_DIR=tmp_path, CELERY_BROKER_URL=trusted).stdout == "True\n"


@pytest.mark.parametrize(("cores", "processes"), [(2, 9), (24, 16), (192, 16)])
def test_a_large_host_stays_within_the_connections_of_postgresql(monkeypatch, cores, processes):
    monkeypatch.delenv("WEB_CONCURRENCY", raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    assert runpy.run_module("bpe_site.gunicorn")["workers"] == processes


def test_a_commit_is_flushed_to_the_drive(db):
    setting = {"sqlite": "PRAGMA fullfsync", "postgresql": "SHOW synchronous_commit"}
    with connection.cursor() as cursor:
        cursor.execute(setting[connection.vendor])
        assert cursor.fetchone()[0] in (1, "on")
