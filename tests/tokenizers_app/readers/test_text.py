import random
import re
from pathlib import Path

import pytest
from chardet.registry import REGISTRY

from tests.tokenizers_app.readers.samples import PNG, found, refusal, story, text_of
from tokenizers_app.readers import ENCODINGS, ReadError, read_pasted
from tokenizers_app.readers.encodings import canonical
from tokenizers_app.readers.streams import BLOCK

JAPANESE = "パフは丸い雲で、屋根の上に住んでいました。\nある夜、パフは雷の音を聞きました。\n"
TRADITIONAL = "帕夫是一朵又小又圓的雲，住在麵包店的屋頂上。\n一天夜裡，帕夫聽見了雷聲。\n"


def test_pasted_text_loses_a_bom_and_gets_lf_and_nothing_else():
    assert read_pasted("\ufeff a\r\nb\rc\0\u2028\ufeff \n") == " a\nb\nc\0\u2028\ufeff \n"


def test_a_lone_surrogate_is_refused_by_position():
    with pytest.raises(ReadError, match=r"Character 2 is a lone surrogate \(U\+D83E\)"):
        read_pasted("a\ud83e")


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("language", ["en", "ru", "hi", "zh"])
def test_unicode_is_read_with_or_without_a_bom(language, encoding, bom):
    text = story(language) + "🦊"
    result, got = found("a.txt", (bom + text.replace("\n", "\r\n")).encode(encoding))
    assert got == text
    assert result.encoding_guessed == (not bom and encoding != "utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(story("es"), "cp1252"), (story("de"), "cp1252"), (story("de"), "mac-roman")],
        *[(story("ru"), name) for name in ("cp1251", "koi8-r", "cp866", "iso8859-5")],
        *[(story("ru"), "mac-cyrillic"), (story("zh"), "gbk"), (TRADITIONAL, "big5")],
        ("Name,ID\nAna López,0042\nBen Müller,0043\n", "mac-roman"),
        *[(JAPANESE, name) for name in ("shift_jis", "euc_jp", "iso2022_jp")],
        *[(text, "cp1252") for text in ("café", "naïve café déjà vu")],
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_legacy_encoding_is_guessed_and_says_so(text, encoding):
    saved = text.encode(encoding, "ignore")
    result, got = found("a.txt", saved)
    assert got == saved.decode(encoding)
    assert result.encoding_guessed


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("de/zitate", "cp1252"), ("ru/love", "cp1251"), ("ru/love", "koi8-r"), ("tang300", "gbk")],
)
def test_guesses_hold_on_text_from_elsewhere(name, encoding):
    path = Path("/usr/share/games/fortunes", name)
    if not path.exists():
        pytest.skip("needs fortunes-de, fortunes-ru and fortunes-zh")
    saved = re.sub("\x1b.*?m", "", path.read_text("utf-8"))[:3000].encode(encoding, "ignore")
    assert text_of("a.txt", saved) == saved.decode(encoding)


def test_an_accent_far_into_the_file_still_decides_the_encoding():
    text = "plain words\n" * 50_000 + "un café crème\n"
    assert text_of("a.txt", text.encode("cp1252")) == text


def test_stray_bytes_in_a_book_are_counted_and_spoil_nothing_else():
    half = story("ru") * 20
    result, text = found("a.txt", half.encode() + b"\xe9 \xf0\x9f " + half.encode())
    assert (text, result.encoding) == (f"{half}\ufffd \ufffd {half}", "utf-8")
    assert result.note.endswith(": 3.")
    assert result.sample  # so that another encoding can be picked


def test_a_replacement_character_in_the_file_is_no_stray_byte():
    assert not found("a.txt", story("es") + "\ufffd")[0].note


def test_a_bom_outweighs_the_teachers_encoding():
    assert text_of("a.txt", "да".encode("utf-16"), encoding="cp1252") == "да"


@pytest.mark.parametrize("name", REGISTRY)
def test_every_encoding_that_chardet_names_can_be_picked(name):
    assert canonical(name) in ENCODINGS
    assert text_of("a.txt", "A fox.".encode(name), encoding=name) == "A fox."


def test_the_teachers_encoding_wins_over_a_guess():
    result, text = found("a.txt", b"caf\xe9", encoding="windows-1251")
    assert (text, result.encoding, result.encoding_guessed) == ("cafй", "cp1251", False)


def test_an_encoding_that_does_not_fit_is_used_and_the_line_counts_the_cost():
    result, text = found("a.txt", b"a\xe9 c", encoding="utf-8")
    assert (text, result.note) == (
        "a\ufffd c",
        "Bytes that are not utf-8, and were read as “\ufffd”: 1.",
    )


@pytest.mark.parametrize("text", ["a\0b", "\x1b[31mred\x1b[0m\n\x0c"])
def test_text_that_is_thick_with_control_codes_needs_its_encoding_named(text):
    assert "binary" in refusal("a.txt", text)
    assert text_of("a.txt", text, encoding="utf-8") == text


@pytest.mark.parametrize("label", ["klingon", "zlib", "unicode_escape", "a\0"])
def test_only_text_encodings_can_be_chosen(label):
    assert "not a known encoding" in refusal("a.txt", b"abc", encoding=label)


@pytest.mark.parametrize("edge", ["\r\n", "🦊"])
def test_the_edge_of_a_block_changes_nothing(edge):
    text = "a" * (BLOCK - 1) + edge + "b"
    assert text_of("a.txt", text) == text.replace("\r\n", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> a <b> c",
        "name,answer\nAna,yes\nBo,no\n",
        '{"one": "object"}\n',
        "A long enough text may hold a NUL. " * 9 + "\0",
        "  spaces, a ﬁ ligature, a\u00a0no-break space\t\n\n\n",
        "BMW and MZ start like a bitmap and a program",
    ],
)
def test_plain_text_is_left_alone(text):
    assert text_of("notes.txt", text) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\t", "whitespace"),
        (PNG, "image (PNG)"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0", "image (JPG)"),
        (random.Random(1).randbytes(5000), "binary"),
        (bytes(range(256)), "binary"),
        (bytes(range(128)), "binary"),
        (bytes(1000), "binary"),
        (b"7z\xbc\xaf\x27\x1c" + bytes(30), "7Z archive"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused_by_cause_whatever_its_name(content, cause):
    assert cause in refusal("essay.txt", content)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.doc", 'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n', "MHTML"),
        (
            "a",
            "From: <Saved by Blink>\nContent-Type: multipart/related;\n\ttype=text/html",
            "MHTML",
        ),
        ("a.xls", '<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?>\n<W/>', ".xlsx"),
        ("a.fodt", '<?xml version="1.0"?>\n\n<office:document xmlns:office="o"/>', ".docx"),
        ("a.svg", '<?xml version="1.0"?>\n<svg><path d="M0 0"/></svg>', "image (SVG)"),
        ("Essay.gdoc", '{"doc_id": "1a2b", "email": "ana@school.example"}', "Google Drive"),
    ],
    ids=range(6),
)
def test_a_document_in_a_wrapping_of_text_is_not_taken_for_prose(name, content, cause):
    assert cause in refusal(name, content)
    assert text_of(name, content, read_as="text") == content


def gutenberg(book):
    return (
        "The Project Gutenberg eBook of Clouds\r\n\r\nTitle: Clouds\r\n\r\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK CLOUDS,\r\nVOLUME 1 ***\r\n\r\n{book}\r\n\r\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK CLOUDS ***\r\nThe licence.\r\n"
    )


def test_a_gutenberg_header_is_noticed_but_kept():
    result, text = found("pg.txt", gutenberg("A cloud.\n"))
    assert result.gutenberg
    assert text.startswith("The Project")
    assert text.endswith("The licence.\n")


@pytest.mark.parametrize("length", [10, BLOCK - 140, BLOCK - 125, 2 * BLOCK])
def test_the_gutenberg_header_and_licence_can_be_dropped(length):
    book = "x" * length + "\n"
    assert text_of("pg.txt", gutenberg(book), drop_gutenberg=True) == book


def test_a_mention_of_gutenberg_is_not_a_header():
    text = "I like Project Gutenberg.\nEnd of the Project Gutenberg talk.\n"
    result, got = found("a.txt", text, drop_gutenberg=True)
    assert (result.gutenberg, got) == (False, text)


@pytest.mark.parametrize("length", [10, BLOCK - 1400, BLOCK - 300, BLOCK - 260, 2 * BLOCK])
def test_every_book_of_a_joined_shelf_is_kept(length):
    books = ["x" * length + "\n", "The second.\n", "The third.\n"]
    assert text_of("shelf.txt", "".join(map(gutenberg, books)), drop_gutenberg=True) == "".join(
        books
    )
