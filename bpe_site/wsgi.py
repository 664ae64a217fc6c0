"""The WSGI application, loaded whole so that the first request waits for nothing."""

import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from tokenizers_app.bpe import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bpe_site.settings")

application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)
warm_up()
# What is loaded now stays for good, and a full collection would walk it all, mid-request.
gc.freeze()
gc.set_threshold(20_000)  # more objects than a comparison makes, all of which are freed with it
