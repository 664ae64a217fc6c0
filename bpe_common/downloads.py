"""Responses that a browser saves as files."""

import regex
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

_STEM_LENGTH = 60  # at four bytes each, still under the 255 that file systems allow
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": XLSX_TYPE,
}


def attachment(name: str, suffix: str) -> dict[str, str]:
    """The header that makes a response a download, under a name that any file system takes."""
    # Django's slugify would drop combining marks, and with them the vowels of Hindi.
    words = regex.findall(r"\w+", name.lower())
    stem = "-".join(words)[:_STEM_LENGTH] or "download"
    return {"Content-Disposition": str(content_disposition_header(True, stem + suffix))}


def download(name: str, content: bytes) -> HttpResponse:
    """A csv, json or xlsx file that no cache may keep."""
    stem, _, kind = name.rpartition(".")
    response = HttpResponse(content, _TYPES[kind], headers=attachment(stem, f".{kind}"))
    add_never_cache_headers(response)
    return response
