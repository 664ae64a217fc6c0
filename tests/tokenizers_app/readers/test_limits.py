import gzip
import io
import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.tokenizers_app.readers.samples import (
    docx,
    open_document,
    pdf,
    read,
    refusal,
    text_of,
    xlsx,
    zipped,
)
from tokenizers_app.readers import Limits

MB = 2**20
LAUGHS = "<!DOCTYPE d [<!ENTITY e0 'ha'>{}]>".format(
    "".join(f"<!ENTITY e{n} '{f'&e{n - 1};' * 10}'>" for n in range(1, 11))
)
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from tokenizers_app.readers import Found, Limits, ReadError, read_file
limits = Limits(converter_bytes=150 * 2**20)
for result in read_file(sys.argv[1], open(sys.argv[1], "rb"), limits=limits):
    try:
        print(sum(map(len, result.pieces)) if isinstance(result, Found) else result.reason)
    except ReadError as error:
        print(error)
"""


def test_text_may_reach_the_limit_but_not_pass_it():
    assert text_of("a.txt", "é" * 5, Limits(text_bytes=10)) == "é" * 5
    assert "room for 10 bytes" in refusal("a.txt", "é" * 5 + "a", Limits(text_bytes=10))


def test_the_files_of_an_archive_share_the_limit_on_text():
    archive = zipped({"a": "123456", "b": "123456", "c": "1234"})
    texts = [text for _, text in read("a.zip", archive, Limits(text_bytes=10))]
    assert texts == ["123456", None, "1234"]


def test_a_year_groups_essays_fit_in_one_archive():
    archive = zipped({f"{number}.txt": "essay" for number in range(600)})
    assert [text for _, text in read("a.zip", archive)] == ["essay"] * 600
    assert "more than 599 files" in refusal("a.zip", archive, Limits(files=599))


def test_the_unpacked_size_is_limited_in_total():
    archive = zipped({"a": "x" * 600, "b": "x" * 600})
    assert "unpacks to more" in refusal("a.zip", archive, Limits(unpacked_bytes=1000))


def test_nesting_is_limited():
    archive = zipped({"b.zip": zipped({"c.txt": "deep"})})
    assert text_of("a.zip", archive, Limits(nesting=2)) == "deep"
    assert "nested" in refusal("a.zip", archive, Limits(nesting=1))


def test_pages_are_limited():
    assert "3 pages and the limit is 2" in refusal("a.pdf", pdf(["a"], [], []), Limits(pages=2))


def test_a_converter_that_takes_too_long_is_stopped():
    assert "0 seconds" in refusal("a.pdf", pdf(["a"]), Limits(converter_seconds=0))


def test_a_document_cannot_have_a_file_of_the_servers_opened(tmp_path):
    (tmp_path / "a.dtd").write_text("<<< parsing this would refuse the document")
    prolog = f'<!DOCTYPE d SYSTEM "{(tmp_path / "a.dtd").as_uri()}">'
    assert text_of("a.docx", docx("<w:p><w:t>a</w:t></w:p>", prolog)) == "a\n"


def deflated(unit, megabytes):
    """A flushed deflate block stands alone, so gigabytes are packed by repeating one."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(unit * (MB // len(unit))) + packer.flush(zlib.Z_FULL_FLUSH)
    return block * megabytes + packer.flush()


def zip_bomb(part, unit, megabytes):
    archive = bytearray(zipped({part: deflated(unit, megabytes)}, zipfile.ZIP_STORED))
    entry = archive.rindex(b"PK\x01\x02")
    archive[8] = archive[entry + 10] = zipfile.ZIP_DEFLATED
    archive[entry + 24 : entry + 28] = (megabytes * MB).to_bytes(4, "little")
    return bytes(archive)


def pdf_bomb():
    content = b"\x78\x9c" + deflated(b"q Q ", 900)
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        b"2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj\n"
        + b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n" % len(content)
        + content
        + b"\nendstream endobj\ntrailer<</Root 1 0 R>>"
    )


def xlsx_with_entities():
    book = zipfile.ZipFile(io.BytesIO(xlsx(Sheet=[["a"]])))
    parts = {name: book.read(name) for name in book.namelist()}
    return zipped(parts | {"xl/worksheets/sheet1.xml": LAUGHS + "<worksheet>&e10;</worksheet>"})


HOSTILE = {
    "gigabytes.zip": (lambda: zip_bomb("a.txt", b"a", 4000), "unpacks to more than 2,048 MB"),
    "one-large.zip": (lambda: zip_bomb("a.txt", b"a", 1000), "larger than 500 MB"),
    "gigabytes.gz": (lambda: gzip.compress(b"a" * MB) * 4000, "larger than 500 MB"),
    "gigabytes.docx": (lambda: zip_bomb("word/document.xml", b"<p/>", 3000), "larger than"),
    "dense.docx": (lambda: zip_bomb("word/document.xml", b"<p/>", 400), "200 times"),
    "entities.docx": (lambda: docx("<w:t>&e10;</w:t>", prolog=LAUGHS), "entities"),
    "entities.xlsx": (xlsx_with_entities, "entities"),
    "deep.docx": (lambda: docx("<w:p>" * 100_000), "nested"),
    "one-paragraph.docx": (lambda: docx(f"<w:p>{'<w:r/>' * 3_000_000}</w:p>"), "150 MB of memory"),
    "styles.odt": (
        lambda: open_document("text", "".join(f'<style name="{n}"/>' for n in range(400_000))),
        "150 MB of memory",
    ),
    "deep.html": (lambda: b"<div>" * 500_000 + b"a", "nested"),
    "deep.json": (lambda: b"[" * 1_000_000, "nested"),
    "deep.jsonl": (lambda: b'{"a":' * 500 + b'"x"' + b"}" * 500, "nested"),
    "long.json.gz": (
        lambda: gzip.compress(b'"') + gzip.compress(b"a" * MB) * 300,
        "over the limit",
    ),
    "long.csv.gz": (lambda: gzip.compress(b"a" * MB) * 300, "over the limit"),
    "wide.csv.gz": (lambda: gzip.compress(b"a," * MB + b"\n") * 200, "cells"),
    "gigabyte.pdf": (pdf_bomb, "150 MB of memory"),
}


def read_capped(path):
    run = [sys.executable, "-c", CAPPED, path]
    return subprocess.run(run, capture_output=True, text=True, check=True).stdout


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, for a memory cap")


@linux_only
@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_refused_under_a_cap_on_memory_and_time(name, tmp_path):
    build, cause = HOSTILE[name]
    (tmp_path / name).write_bytes(build())
    assert cause in read_capped(tmp_path / name)


@linux_only
@pytest.mark.parametrize(
    ("name", "line"),
    [("a.txt.gz", b"%s\n"), ("a.jsonl.gz", b'{"text": "%s"}\n')],
    ids=["txt", "json"],
)
def test_a_text_larger_than_the_memory_cap_is_streamed(name, line, tmp_path):
    (tmp_path / name).write_bytes(gzip.compress(line % (b"a" * (MB - 1))) * 450)
    assert int(read_capped(tmp_path / name)) == 450 * MB
