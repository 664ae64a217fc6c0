"""What the release gave against what today's code gives, which may be more."""

import csv
import io


def without_added_columns(released, today):
    """A CSV text or a workbook's sheets, less any columns after those that the release wrote."""
    if isinstance(released, dict):
        return {name: [row[: len(released[name][0])] for row in today[name]] for name in released}
    width, cut = len(next(csv.reader(io.StringIO(released)))), io.StringIO()
    csv.writer(cut).writerows(row[:width] for row in csv.reader(io.StringIO(today)))
    return cut.getvalue()


def differences(released, today, old_ids, where=""):
    """Today's objects may have more fields, and its lists more things whose ids are new."""
    if isinstance(released, dict) and isinstance(today, dict):
        if released.get("slug") and "number" in released:  # a built-in lesson may be rewritten
            released = {key: released[key] for key in ("id", "slug")}
        if "results" in released and "count" in today:
            added = sum(_is_new(each, old_ids) for each in today["results"])
            today = today | {"count": today["count"] - added}
        for key, value in released.items():
            if key in today:
                yield from differences(value, today[key], old_ids, f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(released, list) and isinstance(today, list):
        today = [each for each in today if not _is_new(each, old_ids)]
        if len(released) != len(today):
            yield f"{where} had {len(released)} items, and has {len(today)}"
        for index, pair in enumerate(zip(released, today, strict=False)):
            yield from differences(*pair, old_ids, f"{where}[{index}]")
    elif released != today:
        yield f"{where} was {released!r}, and is {today!r}"


def _is_new(thing, old_ids):
    return (
        isinstance(thing, dict) and isinstance(thing.get("id"), str) and thing["id"] not in old_ids
    )
