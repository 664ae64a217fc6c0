"""What Word and LibreOffice show on the page is read, or the file's line says what is missing."""

import pytest

from tests.tokenizers_app.readers.samples import (
    PREFIXES,
    docx,
    found,
    links,
    open_document,
    refusal,
)
from tokenizers_app.readers import Limits


def shown(content):
    result, text = found("a", content)
    return text, result.note


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, formatting=""):
    return f"<w:p><w:pPr>{formatting}</w:pPr>{''.join(runs)}</w:p>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field(instruction, result=None, inner=""):
    stored = "" if result is None else mark("separate") + run(result)
    words = "".join(f"<w:r><w:instrText>{w} </w:instrText></w:r>" for w in instruction.split(" "))
    return mark("begin") + words + inner + stored + mark("end")


BOX = f"<w:txbxContent>{paragraph(run('Box'))}</w:txbxContent>"
HIDDEN_MARK = "<w:rPr><w:vanish/></w:rPr>"
WORD_PAGES = {
    "simple field": (
        paragraph(run("On "), f'<w:fldSimple w:instr="DATE">{run("Monday")}</w:fldSimple>'),
        "On Monday\n",
    ),
    "complex field": (paragraph(run("Page "), field("PAGE", "7")), "Page 7\n"),
    "field in an instruction": (
        paragraph(field("IF", "Dear Ada", inner=field("MERGEFIELD Title", "Ms")), run(",")),
        "Dear Ada,\n",
    ),
    "field that never ends": (paragraph(run("a"), mark("begin")) + paragraph(run("b")), "a\nb\n"),
    "symbol field": (paragraph(field(r'SYMBOL 112 \f "Symbol" \s 12')), "π\n"),
    "prompt field": (paragraph(field("MACROBUTTON NoMacro Type here")), "Type here\n"),
    "ruby field": (paragraph(field(r"EQ \* jc2 \o\ad(\s\up 9(くも),雲)")), "雲\n"),
    "ruby": (
        paragraph(
            f"<w:ruby><w:rt>{run('くも')}</w:rt><w:rubyBase>{run('雲')}</w:rubyBase></w:ruby>"
        ),
        "雲\n",
    ),
    "moved": (
        paragraph(f"<w:moveFrom>{run('b')}</w:moveFrom>{run('a')}<w:moveTo>{run('b')}</w:moveTo>"),
        "ab\n",
    ),
    "deleted paragraph mark": (
        paragraph(run("to"), formatting="<w:rPr><w:del/></w:rPr>") + paragraph(run("gether")),
        "together\n",
    ),
    "hidden paragraph": (
        paragraph(run("no", "<w:vanish/>"), formatting=HIDDEN_MARK) + paragraph(run("yes")),
        "yes\n",
    ),
    "hidden mark in a cell": (
        f"<w:tc>{paragraph(run('a'), formatting=HIDDEN_MARK)}</w:tc>{paragraph(run('b'))}",
        "a\nb\n",
    ),
    "symbol font": (paragraph(run("a b", '<w:rFonts w:ascii="Symbol"/>'), run(" c")), "α β c\n"),
    "wingdings": (paragraph('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>'), "✓\n"),
    "content control": (
        f"<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{paragraph(run('typed'))}"
        "</w:sdtContent></w:sdt>",
        "typed\n",
    ),
    "text box": (
        paragraph(
            f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
            f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
            run("Look"),
        ),
        "Box\nLook\n",
    ),
    "word art": (paragraph('<w:pict><v:textpath string="Big"/></w:pict>', run("a")), "Big\na\n"),
    "flat equation": (paragraph("<m:oMath><m:r><m:t>x=2</m:t></m:r></m:oMath>"), "x=2\n"),
    "spacing": (
        paragraph(run(" a\u00a0 b ")) + "<w:p/>" + paragraph(run("c")),
        " a\u00a0 b \n\nc\n",
    ),
}


@pytest.mark.parametrize("case", WORD_PAGES)
def test_docx_gives_what_the_page_shows(case):
    body, text = WORD_PAGES[case]
    assert shown(docx(body)) == (text, "")


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<w:p><m:oMath><m:f><m:num/><m:den/></m:f></m:oMath></w:p>", "Equations keep"),
        ('<w:p><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:p>', "an equation"),
        (paragraph(field(r"EQ \f(1,2)")), "an equation"),
        ("<w:p><w:drawing><a:graphicData><c:chart/></a:graphicData></w:drawing></w:p>", "chart"),
        ('<w:altChunk r:id="a"/>', "embedded file"),
        ("<w:p><w:fldChar><w:ffData><w:ddList/></w:ffData></w:fldChar></w:p>", "drop-down"),
        ('<w:p><w:r><w:sym w:font="MT Extra" w:char="F068"/></w:r></w:p>', "symbol font"),
    ],
    ids=range(7),
)
def test_docx_says_once_what_it_left_out(markup, cause):
    text, note = shown(docx(paragraph(run("Text")) + markup * 2))
    assert text.startswith("Text\n")
    assert note.count(cause) == 1


def test_docx_text_is_hidden_by_a_style_or_the_style_it_is_based_on():
    styles = (
        f'<w:styles {PREFIXES}><w:style w:styleId="Key">{HIDDEN_MARK}</w:style>'
        '<w:style w:styleId="Long"><w:basedOn w:val="Key"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style></w:styles>'
    )
    body = paragraph(run("no"), formatting='<w:pStyle w:val="Long"/>') + paragraph(
        run("no", '<w:rStyle w:val="Long"/>'),
        run("yes", '<w:rStyle w:val="Key"/><w:vanish w:val="0"/>'),
        run("!", '<w:rStyle w:val="Loop"/>'),
    )
    parts = {"word/_rels/document.xml.rels": links(a=("styles", "s.xml")), "word/s.xml": styles}
    assert shown(docx(body, parts=parts)) == ("yes!\n", "")


def test_smartart_follows_the_body():
    points = "<a:p><a:endParaRPr/></a:p><a:p><a:r><a:t>Egg</a:t></a:r></a:p>"
    parts = {
        "word/_rels/document.xml.rels": links(a=("diagramData", "diagrams/data1.xml")),
        "word/diagrams/data1.xml": f"<dataModel {PREFIXES}><t>{points}</t></dataModel>",
    }
    assert shown(docx(paragraph(run("Cycle")), parts=parts)) == ("Cycle\nEgg\n", "")


def test_a_link_to_missing_footnotes_does_no_harm():
    parts = {"word/_rels/document.xml.rels": links(a=("footnotes", "footnotes.xml"))}
    assert shown(docx(paragraph(run("a")), parts=parts)) == ("a\n", "")


def test_a_strict_docx_is_read():
    strict = "http://purl.oclc.org/ooxml"
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="a" Target="word/strict.xml" '
        f'Type="{strict}/officeDocument/relationships/officeDocument"/></Relationships>',
        "word/strict.xml": f'<w:document xmlns:w="{strict}/wordprocessingml/main">'
        f"{paragraph(run('yes'), run('no', '<w:vanish/>'))}</w:document>",
    }
    assert shown(docx("", parts=parts)) == ("yes\n", "")


def test_a_long_docx_is_whole_and_held_to_the_limit_on_text():
    content = docx("".join(paragraph(run(f"é{n}")) for n in range(20_000)))
    assert shown(content) == ("".join(f"é{n}\n" for n in range(20_000)), "")
    assert "too much text" in refusal("a", content, Limits(text_bytes=1000))


@pytest.mark.parametrize(
    "fault", ["<x:undeclared/>", '<a xmlns:x="not a uri"/>', '<a xml:id="1"/>']
)
def test_faulty_names_do_not_refuse_a_document_or_hide_that_it_is_cut_short(fault):
    body = fault * 200 + "".join(paragraph(run(n)) for n in range(10_000))
    assert shown(docx(body)) == ("".join(f"{n}\n" for n in range(10_000)), "")
    assert "damaged" in refusal("a", docx(body + "<w:p>"))


ODT_PAGES = {
    "hidden section": ('<section display="none"><p>no</p></section><p>yes</p>', "yes\n"),
    "hidden text field": ('<p>a<hidden-text is-hidden="true">no</hidden-text>b</p>', "ab\n"),
    "hidden paragraph field": ('<p>no<hidden-paragraph is-hidden="true"/></p><p>a</p>', "a\n"),
    "inherited style": (
        '<style name="Key"><text-properties display="none"/></style>'
        '<style name="P1" parent-style-name="Key"/><p style-name="P1">no</p><p>a</p>',
        "a\n",
    ),
    "shown words in a hidden paragraph": (
        '<style name="Key"><text-properties display="none"/></style>'
        '<style name="T1"><text-properties display="true"/></style>'
        '<p style-name="Key">no<span style-name="T1">a</span><span>no</span></p><p>b</p>',
        "a\nb\n",
    ),
    "title field": ("<p>In <title>Foxes</title></p>", "In Foxes\n"),
    "alt text": ("<p>a<frame><image/><svg:title>no</svg:title></frame>b</p>", "ab\n"),
    "note in a deletion": (
        "<tracked-changes><p>no<note><note-body><p>no</p></note-body></note></p></tracked-changes>"
        "<p>a</p>",
        "a\n",
    ),
}


@pytest.mark.parametrize("case", ODT_PAGES)
def test_odt_gives_what_the_page_shows(case):
    body, text = ODT_PAGES[case]
    assert shown(open_document("text", body)) == (text, "")


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<p><frame><object/></frame></p>", "an equation"),
        ("<frame><object-ole/></frame>", "embedded file"),
        ("<p><control/></p>", "form control"),
    ],
    ids=range(3),
)
def test_odt_says_what_it_left_out(markup, cause):
    assert cause in shown(open_document("text", "<p>Text</p>" + markup))[1]


def rtf(body):
    fonts = (
        r"{\fonttbl{\f0\froman\fcharset0 Times;}{\f1\fcharset128 MS Mincho;}"
        r"{\f3\fbidi \froman\fcharset2\fprq2{\*\panose 05050102010706020507}Symbol;}"
        r"{\f10\fnil\fcharset2 Wingdings{\*\falt Symbol};}{\f11\fcharset0 Segoe UI Symbol;}}"
    )
    return rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}\pard {body}\par}}".encode("latin-1")


RTF_PAGES = {
    "hidden": (r"a{\v no}b\v no\v0 c\v no\plain d", "abcd\n"),
    "deleted footnote": (r"a{\deleted\chftn{\footnote\pard\plain gone}}b", "ab\n"),
    "moved": (r"{\mvf b}a{\mvt b}", "ab\n"),
    "symbol font": (r"{\f3 m\'70\u-3999\'61}m{\f10 \'fc}{\f11 m}", "μπαm✓m\n"),
    "a word that names a font": (r"\f0 Symbol; and more", "Symbol; and more\n"),
    "symbol field": (r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f3}}m', "μm\n"),
    "ruby": (
        r"{\field{\*\fldinst {EQ \\* jc2 \\o\\ad(\\s\\up 9(}{\f1 \'82\'ad}{),}{\f1 \'89\'5f}{)}}"
        r"{\fldrslt}}",
        "雲\n",
    ),
    "drop cap": (r"\dropcapli3\dropcapt1 {O\par}\pard nce", "Once\n"),
    "footnote": (r"a{\chftn{\footnote\pard\plain{\chftn} Note.}} b", "a b\nNote.\n"),
    "box with a copy for old programs": (
        r"a{\shp{\*\shpinst{\shptxt Box\par}}{\shprslt{\*\do{\dptxbxtext Box\par}}}}b",
        "a\nBox\nb\n",
    ),
    "box in a page header": (r"{\header{\shp{\*\shpinst{\shptxt no\par}}}}a", "a\n"),
    "binary picture": ("{\\pict\\bin3 }\\\x81}caf\xe9", "café\n"),
    "text kept twice": (r"a{\upr{?}{\*\ud{\u955?}}}b", "aλb\n"),
    "hidden text kept twice": (r"a{\v{\upr{?}{\*\ud{\u955?}}}}b", "ab\n"),
    "joiners": (r"a\zwnj b\zwj c", "a\u200cb\u200dc\n"),
}


@pytest.mark.parametrize("case", RTF_PAGES)
def test_rtf_gives_what_the_page_shows(case):
    body, text = RTF_PAGES[case]
    assert shown(rtf(body)) == (text, "")


@pytest.mark.parametrize(
    "markup",
    [
        r"{\mmath{\*\moMath{\mr x}}{\mmathPict{\pict 00}}}",
        r"{\object\objemb{\*\objclass Equation.3}{\*\objdata 0105}{\result{\pict 00}}}",
    ],
    ids=["math", "object"],
)
def test_rtf_says_that_it_left_out_an_equation(markup):
    text, note = shown(rtf(f"So {markup}."))
    assert text == "So .\n"
    assert "an equation" in note
