"""Documents that LibreOffice and pandoc wrote give back the text that went in."""

import html
import io
import json
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.tokenizers_app.readers.samples import found, refusal, story, text_of
from tokenizers_app.bpe import train
from tokenizers_app.readers import ReadError
from tokenizers_app.readers.unwanted import require_workbook

pytestmark = pytest.mark.full

LINES = [
    *story("en").splitlines()[:8],
    *(story(language).splitlines()[1] for language in ("de", "ru", "hi", "zh")),
    "A fine fluffy fox 🦊 & <friends> {in braces} \\ ½",
]
PASSAGE = "\n".join(LINES) + "\n"
PAGE = '<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>{}</body></html>'
RICH = (
    "<h1>Title</h1><p>un<b>believ</b>able <a href='http://a.example'>link</a> here<br>next</p>"
    "<table><tr><td>one</td><td>two</td></tr><tr><td>three</td><td>four</td></tr></table><p>end</p>"
)
RICH_TEXT = "Title\nunbelievable link here\nnext\none\ntwo\nthree\nfour\nend\n"


def run(program, *arguments, folder):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in LINES)
    cells = "".join(f'{n},"{line.replace(chr(34), chr(34) * 2)}"\n' for n, line in enumerate(LINES))
    files = {
        "passage.html": PAGE.format(paragraphs),
        "rich.html": PAGE.format(RICH),
        "spaces.txt": "\ufeffdef f():\n    a  =\t1\n\nend\n",
        "story.txt": "\ufeff" + story("en") + story("ru"),
        "hindi.txt": "\ufeff" + story("hi")[:300],
        "arabic.txt": "\ufeffالسلام عليكم",
        "features.fodt": Path(__file__).with_name("features.fodt").read_text("utf-8"),
        "sum.md": "So $\\frac{1}{2}$.\n",
        "slides.md": "# One\n\n- a\n- b\n\n::: notes\nAsk\n:::\n\n# Two\n\n|c|d|\n|-|-|\n|e|f|\n",
        "table.csv": "id,text\n" + cells,
        "notes.md": "Before[^1] after.\n\nNext.\n\n[^1]: The note.\n",
    }
    for name, content in files.items():
        (folder / name).write_text(content, "utf-8")
    return folder


@pytest.fixture(scope="module")
def libreoffice(sources):
    def convert(target, *arguments):
        profile = f"-env:UserInstallation={(sources / 'profile').as_uri()}"
        options = [profile, "--headless", "--convert-to", target, "--outdir", "out"]
        run("soffice", *options, *arguments, folder=sources)

    documents = ["passage.html", "rich.html", "spaces.txt", "features.fodt"]
    for target in ("docx:MS Word 2007 XML", "odt:writer8", "rtf:Rich Text Format"):
        convert(target, *documents)
    convert("epub:EPUB", "out/passage.odt")
    convert("pdf", "story.txt", "hindi.txt", "arabic.txt")
    convert("doc", "story.txt")
    convert("xlsx", "--infilter=CSV:44,34,76", "table.csv")
    for target in ("xls", "ods"):
        convert(target, "--infilter=CSV:44,34,76", "table.csv")
    return lambda name: (sources / "out" / name).read_bytes()


@pytest.fixture
def pandoc(sources):
    def convert(source, format):
        run("pandoc", source, "-s", "-o", f"pandoc.{format}", folder=sources)
        return (sources / f"pandoc.{format}").read_bytes()

    return convert


@pytest.mark.parametrize(
    "name",
    [
        "passage.docx",
        "passage.odt",
        "passage.rtf",
        "passage.epub",
        "table.xlsx",
        "table.xls",
        "table.ods",
    ],
)
def test_libreoffice_gives_the_text_that_went_in(libreoffice, name):
    assert text_of("no-extension", libreoffice(name)) == PASSAGE


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_libreoffice_keeps_tables_links_and_spacing(libreoffice, format):
    assert text_of("a", libreoffice(f"rich.{format}")) == RICH_TEXT
    assert text_of("a", libreoffice(f"spaces.{format}")) == "def f():\n    a  =\t1\n\nend\n"


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_libreoffice_gives_what_its_page_shows(libreoffice, format):
    result, text = found("a", libreoffice(f"features.{format}"))
    assert result.note == ""
    # In docx, LibreOffice anchors the frame at the end of its paragraph.
    assert text.replace("Beside it\nIn a frame\n\n", "In a frame\nBeside it\n") == (
        "Once upon a time.\nThe quick fox\nDirect, styled.\n10 μm π ✓\n雲です\nBy Ada\n"
        "Noted twice.\nIn a frame\nBeside it\nIn a shape\nBeside that\nAn item\n"
        "a\tb\u00a0c\n\nEnd\nA footnote.\nAn endnote.\n"
    )


def test_a_pdf_gives_the_same_words_in_printed_lines(libreoffice):
    assert text_of("a", libreoffice("story.pdf")).split() == (story("en") + story("ru")).split()


def test_a_hindi_pdf_comes_with_a_warning(libreoffice):
    assert "Indic scripts" in found("a", libreoffice("hindi.pdf"))[0].note


def test_an_arabic_pdf_comes_with_a_warning(libreoffice):
    assert "Arabic script" in found("a", libreoffice("arabic.pdf"))[0].note


def test_an_old_workbook_is_told_from_what_it_embeds_or_is_embedded_in(libreoffice):
    def is_workbook(name, *embedded):
        content = libreoffice(name) + "\0".join(embedded).encode("utf-16-le")
        with suppress(ReadError):
            require_workbook(io.BytesIO(content))
            return True
        return False

    assert is_workbook("table.xls")
    assert is_workbook("table.xls", "MBD0001A2B3", "WordDocument", "")
    assert not is_workbook("story.doc")
    assert not is_workbook("story.doc", "ObjectPool", "Workbook", "")


def test_an_old_word_file_is_named(libreoffice):
    assert "old Word file" in refusal("a.docx", libreoffice("story.doc"))


@pytest.mark.parametrize("format", ["docx", "odt", "rtf", "epub", "html"])
def test_pandoc_gives_the_text_that_went_in(pandoc, format):
    assert text_of("a", pandoc("passage.html", format)) == PASSAGE
    # In RTF, pandoc adds an empty paragraph below a table.
    rich = RICH_TEXT.replace("four\n", "four\n\n") if format == "rtf" else RICH_TEXT
    assert text_of("a", pandoc("rich.html", format)) == rich


@pytest.mark.parametrize("format", ["docx", "odt", "rtf"])
def test_a_footnote_follows_the_body(pandoc, format):
    assert text_of("a", pandoc("notes.md", format)) == "Before after.\nNext.\nThe note.\n"


@pytest.mark.parametrize("format", ["docx", "odt", "pptx"])
def test_a_fraction_is_not_lost_in_silence(pandoc, format):
    assert "equation" in found("a", pandoc("sum.md", format))[0].note.lower()


def test_pandocs_slides_give_their_text(pandoc):
    result, text = found("a", pandoc("slides.md", "pptx"))
    assert (text, result.note) == ("One\na\nb\nTwo\nc\nd\ne\nf\n", "Speaker notes were left out.")


def test_the_same_passage_gives_the_same_merges_in_every_format(libreoffice, sources):
    files = {f"a.{end}": libreoffice(f"passage.{end}") for end in ("docx", "odt", "rtf", "epub")}
    files["a.xlsx"] = libreoffice("table.xlsx")
    files["a.html"] = (sources / "passage.html").read_bytes()
    files["a.csv"] = (sources / "table.csv").read_bytes()
    files["a.jsonl"] = "\n".join(json.dumps({"text": line}) for line in LINES)
    files["a.txt"] = PASSAGE.replace("\n", "\r\n").encode("utf-16")
    expected = list(train([PASSAGE], merges=200).merges)
    assert len(expected) == 200
    for name, content in files.items():
        assert list(train([text_of(name, content)], merges=200).merges) == expected, name
