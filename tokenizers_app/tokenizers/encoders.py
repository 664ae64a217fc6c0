"""A stored tokenizer as the download with which a browser encodes for itself."""

import gzip
import threading

import orjson
from cachetools import LRUCache, cached
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag
from django.views.decorators.vary import vary_on_headers

from bpe_common.costs import COPIED_FOR_A_BYTE, spend

from ..bpe import ENCODER_VERSION, BaseTokenizer, encoder_json
from ..engines import engine_for
from ..models import Tokenizer

# Beyond so many, the download passes about 5 MB.
_MOST_ROWS = 1_000_000


def encoder_rows(engine: BaseTokenizer) -> int:
    """Its merges, and its scores of all rounds."""
    return len(engine.steps) + sum(each.size for each in engine.rounds)


@cached(
    LRUCache(64 * 2**20, getsizeof=len),
    key=lambda tokenizer: tokenizer.pk,
    condition=threading.Condition(),  # a class that asks at once has it written once
)
def encoder_bytes(tokenizer: Tokenizer) -> bytes:
    """Its `encoder_json`, gzipped. That is `null` if it stays on the server."""
    engine = engine_for(tokenizer)
    encoder = encoder_json(engine) if encoder_rows(engine) <= _MOST_ROWS else None
    return gzip.compress(orjson.dumps(encoder), compresslevel=4, mtime=0)


@cache_control(private=True, no_cache=True)
@vary_on_headers("Accept-Encoding")
@etag(lambda request, tokenizer: f'W/"{ENCODER_VERSION}"')
def encoder_response(request: HttpRequest, tokenizer: Tokenizer) -> HttpResponse:
    """A tokenizer never changes, but who may see it does. So a browser asks, and gets a 304."""
    data, headers = encoder_bytes(tokenizer), {"Content-Encoding": "gzip"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        data, headers = gzip.decompress(data), {}
    spend(request, len(data) // COPIED_FOR_A_BYTE)
    return HttpResponse(data, content_type="application/json", headers=headers)
