"""Templates, static files and uploads."""

from pathlib import Path

from .environment import DATA_DIR, env

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_HOME / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["bpe_common.links"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Files are served from the packages under their own names, so nothing has to be collected.
# Browsers ask each time whether one has changed, so an upgrade is seen at once.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

DATA_UPLOAD_MAX_MEMORY_SIZE = env.int("BPE_MAX_PASTE_BYTES", 100 * 2**20)
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "uploads"
