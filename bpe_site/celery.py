"""The Celery app. Its settings are those that begin with CELERY_."""

import os

from celery import Celery, signals

from bpe_common.processes import follow_parent

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bpe_site.settings")

app = Celery("bpe_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The current app is per thread; without a default, the web server's threads would each get
# an unconfigured one.
app.set_default()


@signals.worker_init.connect
def _start_worker(**_: object) -> None:
    follow_parent()
    if app.conf.broker_url.startswith("sqla"):
        from kombu.transport.sqlalchemy import Transport

        # The default is a second. As a transport option it would be passed on to SQLAlchemy.
        Transport.polling_interval = 0.1
