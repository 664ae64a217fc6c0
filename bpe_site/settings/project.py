"""The apps, the middleware and the log."""

from .environment import DATA_DIR, env

BPE_DATA_DIR = DATA_DIR
BPE_CACHE_BYTES = env.int("BPE_CACHE_BYTES", 512 * 2**20)  # for loaded tokenizers, per process
DEBUG = env.bool("BPE_DEBUG", False)

INSTALLED_APPS = [
    "bpe_site",
    "coursework",
    "bpe_site.apps.LessonsWithOldLabelsConfig",
    "comparisons",
    "tokenizers_app",
    "classrooms",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

# The answer to `lessons.answers.terms.terms_for`, which only a higher app knows.
BPE_TERMS_SOURCE = "coursework.assignments.allowances.assigned_terms"

MIDDLEWARE = [
    "bpe_site.middleware.client_address",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "bpe_site.middleware.OutageMiddleware",
    "bpe_site.middleware.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "bpe_site.middleware.AppendSlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "bpe_site.urls"
WSGI_APPLICATION = "bpe_site.wsgi.application"

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = env.str("BPE_TIME_ZONE", "UTC")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": env.str("BPE_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # any stranger can cause one
        # It warns whenever a request waits for a thread, which is ordinary in a full room.
        "waitress.queue": {"level": "ERROR"},
    },
}
