import pytest

from tests.tokenizers_app.readers.samples import (
    PREFIXES,
    found,
    links,
    open_document,
    refusal,
    text_of,
    zipped,
)


def lines(*texts):
    return "".join(f"<a:p><a:r><a:t>{text}</a:t></a:r></a:p>" for text in texts)


def shape(body, placeholder="body", hidden=0):
    identity = f'<p:cNvPr hidden="{hidden}"/><p:nvPr><p:ph type="{placeholder}"/></p:nvPr>'
    return f"<p:sp><p:nvSpPr>{identity}</p:nvSpPr><p:txBody>{body}</p:txBody></p:sp>"


def slide(*shapes, show=1, root="sld"):
    return f'<p:{root} {PREFIXES} show="{show}"><p:spTree>{"".join(shapes)}</p:spTree></p:{root}>'


def pptx(*slides, order=None, parts=None):
    numbers = range(len(slides))
    entries = "".join(f'<p:sldId r:id="s{n}" id="{256 + n}"/>' for n in order or numbers)
    show = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": links(a=("officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": f"<p:presentation {PREFIXES}>{entries}</p:presentation>",
        "ppt/_rels/presentation.xml.rels": links(
            **{f"s{n}": ("slide", f"slides/{n}.xml") for n in numbers}
        ),
    }
    return zipped(show | {f"ppt/slides/{n}.xml": slides[n] for n in numbers} | (parts or {}))


def test_slides_come_once_each_in_the_order_of_the_show():
    content = pptx(slide(shape(lines("second"))), slide(shape(lines("first"))), order=[1, 0, 1])
    result, text = found("a", content)
    assert (result.format, text, result.note) == ("pptx", "first\nsecond\n", "")


def test_groups_and_tables_are_read_and_empty_shapes_make_no_lines():
    group = f"<p:grpSp>{shape(lines('a'))}{shape('<a:p/>')}</p:grpSp>"
    table = f"<p:graphicFrame><a:tc>{lines('b')}</a:tc><a:tc>{lines('c')}</a:tc></p:graphicFrame>"
    assert text_of("a", pptx(slide(group, table))) == "a\nb\nc\n"


def test_footers_slide_numbers_and_hidden_shapes_are_not_text():
    unseen = [shape(lines("1"), "sldNum"), shape(lines("7b"), "ftr"), shape(lines("no"), hidden=1)]
    assert text_of("a", pptx(slide(shape(lines("yes")), *unseen))) == "yes\n"


def test_a_slides_symbol_font_changes_only_its_symbols():
    run = '<a:r><a:rPr><a:sym typeface="Symbol"/></a:rPr><a:t>10 \uf06dm</a:t></a:r>'
    assert text_of("a", pptx(slide(shape(f"<a:p>{run}</a:p>")))) == "10 μm\n"


def test_a_hidden_slide_is_left_out_and_the_line_says_so():
    result, text = found("a", pptx(slide(shape(lines("no")), show=0), slide(shape(lines("yes")))))
    assert (text, result.note) == ("yes\n", "Hidden slides were left out.")


@pytest.mark.parametrize(("said", "note"), [("Ask them", "Speaker notes were left out."), ("", "")])
def test_speaker_notes_are_mentioned_only_if_they_say_something(said, note):
    parts = {
        "ppt/slides/_rels/0.xml.rels": links(a=("notesSlide", "../n.xml")),
        "ppt/n.xml": slide(shape(lines(said)), shape(lines("1"), "sldNum"), root="notes"),
    }
    result, text = found("a", pptx(slide(shape(lines("yes"))), parts=parts))
    assert (text, result.note) == ("yes\n", note)


def test_smartart_follows_its_slide():
    parts = {
        "ppt/slides/_rels/0.xml.rels": links(a=("diagramData", "../d.xml")),
        "ppt/d.xml": f"<dataModel {PREFIXES}>{lines('Egg', '', 'Hen')}</dataModel>",
    }
    content = pptx(slide(shape(lines("Cycle"))), slide(shape(lines("End"))), parts=parts)
    assert text_of("a", content) == "Cycle\nEgg\nHen\nEnd\n"


def test_open_document_slides_are_read_like_powerpoints():
    body = """
        <style name="dp2"><drawing-page-properties visibility="hidden"/></style>
        <page>
          <frame class="title"><text-box><p>Title</p><p/></text-box></frame>
          <g><custom-shape><p>a<tab/>b</p></custom-shape></g>
          <frame class="page-number"><text-box><p>1</p></text-box></frame>
          <notes><frame class="notes"><text-box><p>Ask them</p></text-box></frame></notes>
        </page>
        <page style-name="dp2"><frame><text-box><p>no</p></text-box></frame></page>"""
    result, text = found("a", open_document("presentation", body))
    assert (result.format, text) == ("odp", "Title\na\tb\n")
    assert result.note == "Hidden slides were left out. Speaker notes were left out."


def test_a_drawing_is_refused_as_one():
    assert "drawing" in refusal("a", open_document("graphics", "<page/>"))
