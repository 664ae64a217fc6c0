"""Which kind of document a zip file is, if it is one, and its text."""

import codecs
from collections.abc import Iterator

from .archives import spooled
from .docx import read_docx
from .epub import CONTAINER, read_epub
from .odt import read_odt
from .office import finished
from .package import Package
from .pptx import read_pptx
from .results import Found, Note, ReadError
from .streams import blocks

OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
OPEN_DOCUMENT_KINDS = {b"text": "odt", b"spre": "ods", b"pres": "odp"}
OFFICE_KINDS = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
UNREAD = {
    "drawing": "This is a drawing or another file with no running text. Export it as PDF.",
    "iwork": "This is a Pages, Numbers or Keynote file. Export it as .docx, .xlsx or .pptx.",
}
READERS = {"docx": read_docx, "pptx": read_pptx, "odt": read_odt, "odp": read_odt}


def document_kind(package: Package) -> str:
    """The kind of document, or empty for an ordinary archive."""
    mimetype = next(package.blocks("mimetype"), b"") if "mimetype" in package else b""
    if mimetype.startswith(OPEN_DOCUMENT):
        return OPEN_DOCUMENT_KINDS.get(mimetype.removeprefix(OPEN_DOCUMENT)[:4], "drawing")
    if CONTAINER in package:
        return "epub"
    if "Index/Document.iwa" in package:
        return "iwork"
    if "[Content_Types].xml" in package or "word/document.xml" in package:
        return OFFICE_KINDS.get(package.main_part().partition("/")[0], "drawing")
    return ""


def read_package(name: str, kind: str, package: Package) -> Found:
    if kind in UNREAD:
        raise ReadError(UNREAD[kind])
    if kind == "epub":
        return Found(name, kind, read_epub(package))
    output = _note_then_text(kind, package)
    return Found(name, kind, output, note=next(output))


def _note_then_text(kind: str, package: Package) -> Iterator[str]:
    """What was left out is known only at the end, so the text waits in a temporary file."""
    notes = []
    with spooled([]) as text:
        for scrap in finished(READERS[kind](package)):
            if isinstance(scrap, Note):
                notes.append(scrap.text)
            else:
                text.write(scrap.encode())
                package.budget.check_text(text.tell())
        yield " ".join(notes)
        yield from codecs.iterdecode(blocks(text), "utf-8")
