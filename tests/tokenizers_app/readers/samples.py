"""Small files built in memory, and short ways to read them."""

import io
import os
import zipfile
from pathlib import Path

import pytest

import tokenizers_app
from tokenizers_app.readers import Found, Limits, ReadError, ReadOptions, Refused, read_file

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
PREFIXES = " ".join([WORD, *(f'xmlns:{p}="urn:{p}"' for p in [*"acmoprv", "mc", "svg"])])
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89"


def story(language):
    folder = Path(tokenizers_app.__file__).parent / "starters"
    return (folder / f"stories-{language}.txt").read_text("utf-8")


def class_file(name):
    """One of the made-up class files in the folder beside the repository."""
    beside = Path(__file__).parents[4] / "shared" / "reference"
    path = Path(os.environ.get("BPE_REFERENCE_DATA", beside)).parent / "inputs" / name
    if not path.exists():
        pytest.skip("needs reference data")
    return path.read_bytes()


def read(name, content, limits=None, **options):
    """Each result with its text; a document that fails part way counts as refused."""
    content = content.encode() if isinstance(content, str) else content
    results = []
    for result in read_file(name, io.BytesIO(content), ReadOptions(**options), limits or Limits()):
        try:
            results.append((result, "".join(result.pieces) if isinstance(result, Found) else None))
        except ReadError as error:
            results.append((Refused(result.name, str(error)), None))
    return results


def found(name, content, limits=None, **options):
    [(result, text)] = read(name, content, limits, **options)
    assert isinstance(result, Found), result
    return result, text


def text_of(name, content, limits=None, **options):
    return found(name, content, limits, **options)[1]


def refusal(name, content, limits=None, **options):
    [(result, text)] = read(name, content, limits, **options)
    assert isinstance(result, Refused), text
    return result.reason


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx(body, prolog="", parts=None):
    document = f"{prolog}<w:document {PREFIXES}><w:body>{body}</w:body></w:document>"
    return zipped(
        {"[Content_Types].xml": "<Types/>", "word/document.xml": document} | (parts or {})
    )


def links(**by_id):
    """An Office file's list of links, each given as its kind and its target."""
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    entries = "".join(
        f'<Relationship Id="{key}" Type="{kinds}/{kind}" Target="{target}"/>'
        for key, (kind, target) in by_id.items()
    )
    return f"<Relationships>{entries}</Relationships>"


def open_document(kind, body):
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": mimetype, "content.xml": f"<body {PREFIXES}>{body}</body>"})


def xlsx(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def pdf(*pages, password=None, scanned=()):
    """Each page is a list of lines in Helvetica, whose code \\256 is the fi ligature.

    A picture fills each page whose index is in `scanned`.
    """
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    font = names(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    writer = PdfWriter()
    for at, lines in enumerate(pages):
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = names(Font=names(F=font))
        content = StreamObject()
        shown = "".join(f"({line}) Tj T* " for line in lines)
        picture = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q " * (at in scanned)
        content.set_data(f"{picture}BT /F 12 Tf 14 TL 50 700 Td {shown} ET".encode())
        page.replace_contents(content.flate_encode())
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()
