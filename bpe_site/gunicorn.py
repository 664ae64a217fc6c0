"""Settings for `gunicorn --config python:bpe_site.gunicorn`. It belongs behind nginx."""

import os

wsgi_app = "bpe_site.wsgi"
bind = "127.0.0.1:8000"
# Plain processes, so that a request goes to whichever is free. With threads, nginx's kept
# connections put nine requests in ten on one process. The spare ones cover for slow uploads.
# Each thread of each keeps a connection to PostgreSQL, which takes 100 unless told otherwise.
workers = int(os.environ.get("WEB_CONCURRENCY") or min(2 * (os.cpu_count() or 1), 16))
timeout = 600  # a large upload or download is one request
preload_app = True
control_socket_disable = True
