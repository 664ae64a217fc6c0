"""Word documents: a line for each paragraph, in tables and boxes too, and then the notes."""

from collections.abc import Iterable
from functools import partial

from . import office
from .markup import Element, attributes, name_of
from .office import END_LINE, Look, Scraps, Styles, field_text, in_font, walk
from .package import Package
from .results import Note

# Formatting (which has <tab> elements of its own), tracked deletions, pronunciation guides,
# and the second copy of each text box that Office keeps for older programs.
UNSEEN = {"pPr", "rPr", "endParaRPr", "lstStyle", "del", "moveFrom", "rt", "Fallback"}
STANDS_FOR: dict[str, str | Note] = {
    **{"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"},
    **dict.fromkeys(["chart", "OLEObject", "oleObj", "objectEmbed", "altChunk"], office.OBJECT),
    **dict.fromkeys(["e", "num"], office.EQUATION),  # parts of a power, a root or a fraction
    **dict.fromkeys(["ddList", "control"], office.CONTROL),
    "txbxContent": END_LINE,
}
SLIDE_FOOTERS = {"dt", "ftr", "hdr", "sldNum"}


def read_docx(package: Package) -> Scraps:
    body, styles = package.main_part(), Styles()
    for part in set(package.links(body, "styles").values()):
        for style in package.elements(part, "style"):
            look = _formatting(style.find("{*}rPr"))
            styles.add(attributes(style).get("styleId", ""), _value(style, "{*}basedOn"), look)
    yield from paragraphs(package.elements(body, "p", "AlternateContent", "altChunk"), styles)
    for kind in ("diagramData", "footnotes", "endnotes"):
        for part in dict.fromkeys(package.links(body, kind).values()):
            yield from office.trimmed(paragraphs(package.elements(part, "p"), styles))


def paragraphs(trees: Iterable[Element], styles: Styles, end: str = "\n") -> Scraps:
    """The text that Word's markup shows, or PowerPoint's, which has the same names."""
    instruction, parent = "", None
    for tree in trees:
        if tree.getparent() is not parent:  # no paragraph runs on into another cell
            parent = tree.getparent()
            yield END_LINE
        for event, name, element, look in walk(tree, UNSEEN, partial(_look, styles)):
            if look.get("hidden"):
                continue
            if event == "end":
                if name == "p" and not _runs_on(element, styles):
                    yield end
            elif name == "t":
                text = in_font(element.text or "", look.get("font"))
                yield in_font(text, look.get("sym"), office.PRIVATE_SYMBOL)
            elif name == "instrText":
                instruction += element.text or ""
            elif name == "fldChar":
                yield field_text(instruction)
                instruction = ""
            elif name in ("sym", "symEx"):
                symbol = attributes(element)
                yield in_font(chr(int(symbol.get("char", "20"), 16)), symbol.get("font"))
            elif name == "textpath" and element.get("string"):  # WordArt
                yield from (END_LINE, element.get("string"), END_LINE)
            elif name in STANDS_FOR:
                yield STANDS_FOR[name]
    yield END_LINE


def _runs_on(paragraph: Element, styles: Styles) -> bool:
    """Whether the next paragraph continues its line: it is a drop cap, or its mark is unseen."""
    if (properties := paragraph.find("{*}pPr")) is None:
        return False
    is_drop_cap = attributes(properties.find("{*}framePr")).get("dropCap") in ("drop", "margin")
    mark = _look(styles, "p", paragraph) | _look(styles, "r", properties)
    return is_drop_cap or mark.get("hidden", False)


def _look(styles: Styles, name: str, element: Element) -> Look:
    if name == "p":
        return styles.look(_value(element, "{*}pPr/{*}pStyle"))
    if name == "r" and (properties := element.find("{*}rPr")) is not None:
        return styles.look(_value(properties, "{*}rStyle")) | _formatting(properties)
    if name in ("sp", "grpSp", "graphicFrame"):  # a shape on a slide
        is_footer = attributes(element.find("*/*/{*}ph")).get("type") in SLIDE_FOOTERS
        if is_footer or attributes(element.find("*/{*}cNvPr")).get("hidden") in ("1", "true"):
            return {"hidden": True}
    return {}


def _formatting(properties: Element | None) -> Look:
    look: Look = {}
    for setting in [] if properties is None else properties:
        name = name_of(setting)
        if name in ("vanish", "del", "moveFrom"):
            look["hidden"] = attributes(setting).get("val") not in ("0", "false", "off")
        elif name == "rFonts" and "ascii" in (fonts := attributes(setting)):
            look["font"] = fonts["ascii"]
        elif name in ("latin", "sym"):  # PowerPoint's fonts for letters and for symbols
            look["font" if name == "latin" else "sym"] = setting.get("typeface")
    return look


def _value(element: Element, path: str) -> str | None:
    return attributes(element.find(path)).get("val")
