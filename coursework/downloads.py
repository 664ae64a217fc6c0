"""Files of students' work, which no cache may keep."""

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers

from classrooms.downloads import attachment

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": XLSX_TYPE,
}


def download(name: str, content: bytes) -> HttpResponse:
    stem, _, kind = name.rpartition(".")
    response = HttpResponse(content, _TYPES[kind], headers=attachment(stem, f".{kind}"))
    add_never_cache_headers(response)
    return response
