import pytest

from tests.tokenizers_app.readers.samples import docx, found, pdf, refusal, text_of, zipped


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<title>T</title><style>p{}</style><p>a<script>'<p>'</script>b", "ab\n"),
        ("<p>one\n  <b>t</b>wo <i> three</i> </p>\n<p>four<br>five", "one two three\nfour\nfive\n"),
        ("<table><tr><td>a<td>b</table><ul><li>c<li>d</ul>", "a\nb\nc\nd\n"),
        ("<pre>\nif a:\n    b\n</pre>after", "if a:\n    b\nafter\n"),
        ("<p>&lt;b&gt; &amp; caf&eacute;&nbsp;&#x1F98A;<!-- no -->", "<b> & café\u00a0🦊\n"),
        ("<div hidden><p>no</p></div><p><ruby>雲<rt>くも</rt></ruby>", "雲\n"),
        ("<head><title/><script src='a.js'/></head><p>XHTML</p>", "XHTML\n"),
        ("<font>a " * 400, "a " * 399 + "a\n"),
        ("<html><body><p>a</p></body></html><p>b</p>", "a\nb\n"),
    ],
    ids=range(9),
)
def test_html_reads_as_a_browser_shows_it(markup, text):
    assert text_of("page.html", markup) == text


def test_a_whole_page_is_html_under_any_name():
    assert text_of("page.doc", "<!-- saved -->\n<!DOCTYPE html><p>a</p>") == "a\n"


def test_a_pages_declared_encoding_is_used():
    assert text_of("a.html", '<meta charset="koi8-r"><p>да'.encode("koi8-r")) == "да\n"


def test_a_page_saved_again_as_utf8_outlives_its_declaration():
    assert text_of("a.html", '<meta charset="windows-1252"><p>café') == "café\n"


def test_docx_has_its_tracked_changes_accepted():
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>a</w:t><w:tab/></w:r>"
        "<w:del><w:r><w:delText>old</w:delText><w:br/></w:r></w:del>"
        "<w:ins><w:r><w:t>new</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText></w:r></w:p>"
    )
    result, text = found("renamed.txt", docx(body))
    assert (result.format, text) == ("docx", "a\tnew\n")


def test_a_text_box_does_not_run_into_the_word_before_it():
    box = "<w:txbxContent><w:p><w:r><w:t>Box</w:t></w:r></w:p></w:txbxContent>"
    word = docx(f"<w:p><w:r><w:t>Before</w:t>{box}<w:t>after</w:t></w:r></w:p>")
    open_document = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": "<text><p>Before<frame><p>Box</p></frame>after</p></text>",
    }
    assert text_of("a.docx", word) == "Before\nBox\nafter\n"
    assert text_of("a.odt", zipped(open_document)) == "Before\nBox\nafter\n"


def test_a_merged_cell_is_read_once(tmp_path):
    import docx as python_docx

    document = python_docx.Document()
    table = document.add_table(rows=1, cols=2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "wide"
    document.add_paragraph("after")
    document.save(tmp_path / "a.docx")
    assert text_of("a.docx", (tmp_path / "a.docx").read_bytes()) == "wide\nafter\n"


def test_a_document_cut_short_is_called_damaged():
    assert "damaged" in refusal("a.docx", docx("<w:p/>")[:-30])
    assert "damaged" in refusal("a.docx", docx("<w:p>"))
    assert "damaged" in refusal("a.pdf", b"%PDF-1.4\n1 0 obj")


def epub(**extra):
    index = (
        '<package><manifest><item id="a" href="a.xhtml"/><item id="z" href="text/z%201.xhtml"/>'
        '</manifest><spine><itemref idref="z"/><itemref idref="a"/></spine></package>'
    )
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="b/i.opf"/></container>',
        "b/i.opf": index,
        "b/a.xhtml": "<p>second</p>",
        "b/text/z 1.xhtml": "<?xml version='1.0'?><html><body><p>first</p></body></html>",
    }
    return zipped(parts | extra)


def test_an_epub_is_read_in_the_order_of_its_spine():
    assert text_of("a.epub", epub()) == "first\nsecond\n"


def test_a_chapters_name_may_have_an_ampersand():
    index = '<package><item id="a" href="q&amp;a.xhtml"/><itemref idref="a"/></package>'
    assert text_of("a.epub", epub(**{"b/i.opf": index, "b/q&a.xhtml": "<p>Why?</p>"})) == "Why?\n"


def test_an_epub_with_drm_says_so():
    lock = {
        "META-INF/encryption.xml": '<encryption><CipherReference URI="b/a.xhtml"/></encryption>'
    }
    assert "DRM" in refusal("a.epub", epub(**lock))


def test_rtf_gives_code_pages_emoji_and_links_as_text():
    source = (
        rb"{\rtf1\ansi\ansicpg1251 \'e4\'e0 \u-10178?\u-8822? a\\cell "
        rb'{\field{\*\fldinst{HYPERLINK "http://a.example"}}{\fldrslt{\ul link}}}\par}'
    )
    assert text_of("a.doc", source) == "да 🦊 a\\cell link\n"


def test_pdf_pages_come_in_order_with_ligatures_undone():
    assert text_of("a.pdf", pdf([r"a \256ne day", "two"], [], ["end"])) == "a fine day\ntwo\nend\n"


def test_a_pdf_word_is_rejoined_only_if_the_hyphen_was_the_printers():
    lines = ["the thunder and the thun-", "der are well-", "known"]
    assert text_of("a.pdf", pdf(lines)) == "the thunder and the thunder are well-\nknown\n"


def test_a_form_field_is_read_on_a_page_that_inherits_its_font():
    form = rb"""%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[5 0 R]/DA(/F 12 Tf)/DR 6 0 R>>>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 600 800]/Resources 6 0 R>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R/Annots[5 0 R]>>endobj
4 0 obj<</Length 36>>stream
BT /G 12 Tf 50 700 Td (abc def) Tj ET
endstream endobj
5 0 obj<</Subtype/Widget/FT/Tx/T(a)/V(typed)/Rect[50 600 300 620]/F 4>>endobj
6 0 obj<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>
/G<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[97/W/h/y]>>>>>>>>endobj
trailer<</Root 1 0 R>>"""
    assert text_of("a.pdf", form) == "Why def\ntyped\n"


def test_a_pdf_with_no_text_is_called_a_scan():
    assert "scan" in refusal("a.pdf", pdf([], []))


def test_a_scanners_stamp_is_not_the_text_of_a_scan():
    page = ["Scanned with PocketScan"]
    assert "is a scan" in refusal("a.pdf", pdf(page, page, scanned={0, 1}))


def test_a_scan_that_has_been_through_ocr_is_read():
    lines = ["Puff was a small round cloud who lived", "above the roof of a bakery."]
    result, text = found("a.pdf", pdf(lines, scanned={0}))
    assert (text.splitlines(), result.note) == (lines, "")


def test_a_pdf_that_is_partly_a_scan_says_how_much():
    result, text = found("a.pdf", pdf(["Cover sheet"], [], [], [], scanned={1, 2}))
    assert text == "Cover sheet\n"
    assert "2 of its 4 pages" in result.note


def test_a_pdf_is_refused_only_if_it_needs_a_password_to_open():
    assert "password" in refusal("a.pdf", pdf(["a"], password="secret"))
    assert text_of("a.pdf", pdf(["open"], password="")) == "open\n"


def test_an_odt_with_a_password_says_so():
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "META-INF/manifest.xml": "<manifest><encryption-data/></manifest>",
    }
    assert "password" in refusal("a.odt", zipped(parts))
