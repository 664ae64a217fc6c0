"""The web server of `serve`."""

import socket
import sys

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.server import create_server

# A browser keeps up to six connections open, so waitress's default of 100 is 16 students.
# On Windows, `select` takes 512 at most.
CONNECTIONS = 500 if sys.platform == "win32" else 1000


def run_web_server(listener: socket.socket) -> None:
    """Answer requests until SystemExit or KeyboardInterrupt is raised in this thread."""
    _allow_open_files(4 * CONNECTIONS)
    create_server(
        get_internal_wsgi_application(),
        sockets=[listener],
        threads=6,
        connection_limit=CONNECTIONS,
        channel_timeout=60,
        asyncore_use_poll=True,
        # Well over the limit, so that it is the site that refuses a file, and says why.
        max_request_body_size=max(2**30, 2 * settings.BPE_MAX_UPLOAD_BYTES),
        clear_untrusted_proxy_headers=False,  # middleware.py decides what to trust
        ident="",
    ).run()


def _allow_open_files(wanted: int) -> None:
    """Raises the limit on open files, which on macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), hard))
