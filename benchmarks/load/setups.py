"""The two ways to run a site, and the processes of each part."""

from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from tests.harness.nginx import Nginx
from tests.harness.school import School
from tests.harness.site import Site
from tests.harness.waiting import wait_for

Parts = dict[str, list[psutil.Process]]


@contextmanager
def laptop(directory: str) -> Iterator[tuple[Site, str, Parts]]:
    with Site(directory) as site:
        yield site.serve(), site.url, {"serve": [site.server]}


@contextmanager
def school(directory: str, with_gpt2: bool = False) -> Iterator[tuple[Site, str, Parts]]:
    with School(directory, durable=True) as site, Nginx(site.port) as nginx:
        # Without BPE_SITE_URL, so that the classes can be set up past nginx, over plain HTTP.
        site.env["BPE_PROXIES"] = "1"
        # Over a Unix socket, as in deploy/bpe-classroom.env.
        site.env["DATABASE_URL"] = f"postgresql:///{site.env['DATABASE_URL'].rpartition('/')[2]}"
        server = site.postgresql
        site.env |= {"PGHOST": str(server.directory), "PGPORT": str(server.port)}
        site.env["PGUSER"] = "postgres"
        site.start()
        parts = {
            "gunicorn": [site.server],
            "workers": [*site.workers, site.scheduler],
            "PostgreSQL": [site.postgresql.process],
            "Redis": [site.redis.process],
            "nginx": [nginx.process],
        }
        if with_gpt2:
            gpt2 = site.spawn(*site.command, "serve-gpt2", "--port", str(nginx.gpt2_port))
            parts["serve-gpt2"] = [gpt2]
            wait_for(lambda: gpt2.net_connections("tcp"), "serve-gpt2 to listen")
        yield site, nginx.url, parts


SETUPS = {"laptop": laptop, "school": school}
