"""The product's settings, kept away from any real site's data.

BPE_TEST_DATABASE=postgresql runs the suite on a PostgreSQL server that it starts for itself.
"""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="bpe-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

ON_POSTGRESQL = os.environ.get("BPE_TEST_DATABASE") == "postgresql"
os.environ["BPE_DATA_DIR"] = _data_dir
os.environ["CELERY_BROKER_URL"] = "memory://"
os.environ["DATABASE_URL"] = "postgresql://postgres@127.0.0.1/postgres" if ON_POSTGRESQL else ""

from bpe_site.settings import *  # noqa: E402, F403
from bpe_site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
BPE_RATION_SECONDS = 3600  # or one test would use up the next one's
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file

if not ON_POSTGRESQL:
    # A file, as in the product: a database in memory has no WAL and locks whole tables.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
