"""Writing CSV that a spreadsheet opens as text and never runs. No Django."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

# Excel in much of Europe splits at semicolons, so a cell can also begin after one or a line end.
# `site/table.js` has the same pattern for files made in the browser; a test holds it to this one.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def csv_file(rows: Iterable[Iterable[object]], **dialect: Any) -> bytes:
    """The rows as CSV, with an apostrophe before whatever text could start a formula."""
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(
        [_FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    # Without the BOM, Excel reads the file in the local code page.
    return out.getvalue().encode("utf-8-sig")
