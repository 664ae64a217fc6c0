"""E-books: the chapters in reading order."""

from collections.abc import Iterator

from .archives import spooled
from .encodings import encoding_of
from .html import read_html
from .markup import without_entities
from .package import Package, resolve
from .plain import decode
from .results import ReadError

CONTAINER = "META-INF/container.xml"
ENCRYPTION = "META-INF/encryption.xml"


def read_epub(package: Package) -> Iterator[str]:
    locked = {resolve("", part["URI"]) for part in package.listed(ENCRYPTION, "CipherReference")}
    for chapter in _chapters(package):
        if chapter in locked:
            raise ReadError("This e-book is locked with DRM. Use a copy without it.")
        with spooled(without_entities(package.blocks(chapter))) as stream:
            yield from read_html(decode(stream, encoding_of(stream).name))


def _chapters(package: Package) -> list[str]:
    """The spine, each part once, less pictures and the table of contents."""
    index = next(package.listed(CONTAINER, "rootfile"))["full-path"]
    pages = {
        item.get("id"): resolve(index, item.get("href", ""))
        for item in package.elements(index, "item")
        if "nav" not in item.get("properties", "").split()
        and not item.get("media-type", "").startswith("image/")
    }
    spine = (entry.get("idref") for entry in package.elements(index, "itemref"))
    return list(dict.fromkeys(pages[key] for key in spine if key in pages))
