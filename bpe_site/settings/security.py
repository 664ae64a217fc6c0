"""Accounts, hosts and HTTPS."""

import secrets
import time
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from .environment import DATA_DIR, env


def kept_secret(path: Path) -> str:
    """The key in the file, made if need be. Processes that start together all get the same one."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        for _ in range(20):
            if secret := path.read_text().strip():
                return secret
            time.sleep(0.05)
    path.write_text(secret := secrets.token_urlsafe(50))
    return secret


BPE_SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = env.str("BPE_SECRET_KEY", "") or kept_secret(BPE_SECRET_KEY_FILE)

AUTH_USER_MODEL = "classrooms.User"
AUTHENTICATION_BACKENDS = ["classrooms.accounts.backend.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "bpe_site.sessions"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/"

# Everything comes from this site, and nothing is inline.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: [SELF] for name in ("default-src", "script-src", "style-src", "form-action")},
        **{name: [NONE] for name in ("object-src", "base-uri", "frame-ancestors")},
        "img-src": [SELF, "data:", "blob:"],
    }
}

BPE_SITE_URL = env.str("BPE_SITE_URL", "").rstrip("/")
_site = urlsplit(BPE_SITE_URL)
if BPE_SITE_URL and not (_site.scheme in ("http", "https") and _site.hostname and not _site.path):
    raise ImproperlyConfigured(
        f"BPE_SITE_URL is {BPE_SITE_URL!r}. Give it in the form https://bpe.example.org."
    )

BPE_ROOM_URLS: list[str] = []  # `serve` fills it with the addresses that reach it from outside

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("BPE_ALLOWED_HOSTS", default=[])]
if _site.hostname:
    ALLOWED_HOSTS.append(_site.hostname)
    CSRF_TRUSTED_ORIGINS = [BPE_SITE_URL]

# Neither web server speaks TLS, so an https address means that a proxy stands in front.
_https = _site.scheme == "https"
BPE_PROXIES = env.int("BPE_PROXIES", 1 if _https else 0)
if BPE_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

if _https:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP browsers ignore this header, and log an error on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
