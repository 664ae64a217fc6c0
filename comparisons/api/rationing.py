"""A limit on the long texts that signed-out callers have explained in full.

A school shares one address, so short texts and signed-in callers are never refused.
"""

from contextlib import suppress

from django.core.cache import cache
from rest_framework.request import Request

from bpe_common.api_errors import TooMany
from bpe_common.throttling import WINDOW_MINUTES, address_of

FREE_BYTES = 2_000
RATION_BYTES = 1_000_000  # for each address, in each web process


def ration(request: Request, text: str) -> None:
    size = len(text.encode(errors="replace"))
    if request.user.is_authenticated or size <= FREE_BYTES:
        return
    key = f"explained:{address_of(request)}"
    cache.add(key, 0, 60 * WINDOW_MINUTES)
    with suppress(ValueError):  # the count has just expired
        if cache.incr(key, size) > max(RATION_BYTES, size):
            raise TooMany(
                f"Too many long texts were explained for this address. Sign in, ask about one "
                f"offset, send up to {FREE_BYTES:,} bytes, or wait {WINDOW_MINUTES} minutes."
            )
