"""Private PostgreSQL, PgBouncer and Redis servers on loopback. A test may restart them."""

import os
import shutil
import signal
import subprocess
import tempfile
import textwrap
import uuid
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from .waiting import free_port, is_listening, wait_for


def program(name, package):
    """The path of a program. Debian keeps its servers off PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    path = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return path or pytest.skip(f"needs {package}")


class Service:
    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        self.port = free_port()
        self.directory = Path(tempfile.mkdtemp(prefix="bpe-service-"))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.directory, ignore_errors=True)

    def start(self):
        log_path = self.directory / "log"
        with log_path.open("a") as log:
            self.process = psutil.Popen(
                self.command(), cwd=self.directory, user=self.user, stdout=log, stderr=log
            )
        wait_for(lambda: self.process.poll() is not None or self.answers(), type(self).__name__)
        assert self.process.poll() is None, log_path.read_text()

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        self.process.wait()

    def answers(self):
        return is_listening(self.port)

    def avoid_root(self):
        """For a program that refuses to run as root."""
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.directory, self.user)

    def make_certificate(self):
        """Writes key.pem, and a self-signed certificate.pem for 127.0.0.1."""
        request = (
            "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
            " -addext subjectAltName=IP:127.0.0.1"
        )
        command = [program("openssl", "OpenSSL"), *request.split()]
        subprocess.run(command, cwd=self.directory, check=True, capture_output=True)
        return self.directory / "certificate.pem"


class Redis(Service):
    """Keeps nothing on disk, so a restart loses every message."""

    def __init__(self):
        self.program = program("redis-server", "Redis")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def client(self):
        return redis.Redis.from_url(self.url)


class RedisWithTLS(Redis):
    def __init__(self):
        super().__init__()
        self.certificate = self.make_certificate()
        self.url = f"rediss://127.0.0.1:{self.port}/0"

    def command(self):
        tls = "--tls-cert-file certificate.pem --tls-key-file key.pem --tls-auth-clients no"
        return [*super().command(), "--port", "0", "--tls-port", str(self.port), *tls.split()]


class PostgreSQL(Service):
    stop_signal = signal.SIGINT  # "fast": it does not wait for clients to leave

    def __init__(self, durable=False):
        initdb = program("initdb", "PostgreSQL")
        self.program = Path(initdb).resolve().with_name("postgres")
        self.durable = durable
        super().__init__()
        self.avoid_root()
        options = ["--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"],
            cwd=self.directory,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def command(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.directory]
        return [self.program, "-D", "data", *options, "-c", f"fsync={self.durable}"]

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """The URL of an empty database."""
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class PgBouncer(Service):
    """In transaction mode. It wipes a connection after every transaction, so that whatever counts
    on a session's state fails at once, and not only when it is handed another connection.
    """

    SETTINGS = """
        [databases]
        * = host=127.0.0.1 port={postgresql} user=postgres
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = {port}
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        default_pool_size = 4
        server_reset_query_always = 1
    """

    def __init__(self, postgresql):
        self.program = program("pgbouncer", "PgBouncer")
        super().__init__()
        self.avoid_root()
        self.postgresql = postgresql
        settings = self.SETTINGS.format(postgresql=postgresql.port, port=self.port)
        (self.directory / "pgbouncer.ini").write_text(textwrap.dedent(settings))

    def command(self):
        return [self.program, "pgbouncer.ini"]

    def url(self, direct):
        return direct.replace(f":{self.postgresql.port}/", f":{self.port}/")
