"""A comparison as one HTML file that needs no server."""

import json
from base64 import b64encode
from collections.abc import Sequence

from django.template.loader import render_to_string

from classrooms.models import Visitor

from .lanes import Lane
from .modules import module_sources, static_text
from .traces import comparison_state

_ENTRY = "comparisons/offline-page.js"
_STYLES = (
    "site/theme.css",
    "site/layout.css",
    "site/components.css",
    "site/chart.css",
    "tokens/tokens.css",
    "comparisons/lanes.css",
)


def offline_file(text: str, lanes: Sequence[Lane], user: Visitor, allow_special: bool) -> str:
    """The HTML file. It holds the merges that this text uses, and no more of a tokenizer."""
    modules = {
        name: _data_address("text/javascript", source)
        for name, source in module_sources(_ENTRY).items()
    }
    context = {
        "state": comparison_state(text, lanes, user, allow_special),
        "icon": _data_address("image/svg+xml", static_text("site/favicon.svg")),
        "styles": _data_address("text/css", "".join(map(static_text, _STYLES))),
        "switches": _data_address("text/javascript", static_text("site/display.js")),
        "entry": modules.pop(_ENTRY),
        "import_map": json.dumps({"imports": modules}),
    }
    return render_to_string("comparisons/offline.html", context)


def _data_address(media_type: str, text: str) -> str:
    return f"data:{media_type};charset=utf-8;base64,{b64encode(text.encode()).decode()}"
