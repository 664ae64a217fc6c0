"""Which kind of document a zip file is, if it is one."""

from .docx import main_part, read_docx
from .epub import CONTAINER, read_epub
from .odt import read_odt
from .package import Package
from .results import Found, ReadError

OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
UNREAD = {
    "slides": "This is a slide show or a drawing. Export it as PDF.",
    "ods": "This is an OpenDocument spreadsheet. Save it as .xlsx or CSV.",
    "iwork": "This is a Pages, Numbers or Keynote file. Export it as .docx, .xlsx or PDF.",
}
READERS = {"docx": read_docx, "odt": read_odt, "epub": read_epub}


def document_kind(package: Package) -> str:
    """The kind of document, or empty for an ordinary archive."""
    mimetype = next(package.blocks("mimetype"), b"") if "mimetype" in package else b""
    if mimetype.startswith(OPEN_DOCUMENT):
        kind = mimetype.removeprefix(OPEN_DOCUMENT)[:4]
        return {b"text": "odt", b"spre": "ods"}.get(kind, "slides")
    if CONTAINER in package:
        return "epub"
    if "Index/Document.iwa" in package:
        return "iwork"
    if "[Content_Types].xml" in package or "word/document.xml" in package:
        return {"word": "docx", "xl": "xlsx"}.get(main_part(package).partition("/")[0], "slides")
    return ""


def read_package(name: str, kind: str, package: Package) -> Found:
    if kind in UNREAD:
        raise ReadError(UNREAD[kind])
    return Found(name, kind, READERS[kind](package))
