"""Word and PowerPoint: a line for each paragraph, in tables and boxes too, and then the notes."""

import posixpath
import re
from pathlib import Path
from zipfile import ZipFile

from . import markup
from .markup import END_LINE, Element, Scraps, finished, inherited, part
from .results import Limits
from .symbols import PRIVATE, field_text, in_font

# Formatting (which has <tab> elements of its own), tracked deletions, pronunciation guides,
# and the second copy of each text box that Office keeps for older programs.
UNSEEN = {"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"}
MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
MARKS |= dict.fromkeys(["chart", "OLEObject", "oleObj", "objectEmbed", "altChunk"], markup.OBJECT)
MARKS |= dict.fromkeys(["e", "num"], markup.EQUATION)  # parts of a power, a root or a fraction
MARKS |= {"ddList": markup.CONTROL, "control": markup.CONTROL}
MARKS |= {"txbxContent": END_LINE, "tbl": END_LINE}
UNSEEN_SHAPE = "*/cNvPr[@hidden=1] | */*/ph[contains('dt ftr hdr sldNum', @type)][@type]"


def read(path: Path, limits: Limits) -> Scraps:
    with ZipFile(path) as archive:
        body = next(iter(_links(archive, "", "officeDocument").values()), "word/document.xml")
        text = _Text("\n")
        for styles in _linked(archive, body, "styles"):
            for style in styles.iter("style"):
                text.styles[style.get("styleId")] = _value(style, "basedOn"), _look(style)
        notes = _linked(archive, body, "diagramData", "footnotes", "endnotes")
        # Some notes only draw a rule, and the others have a space after their number.
        after = re.sub(rf"(?m)^[\s{END_LINE}]+", "", "".join(map(text.of, notes)))
        yield from finished(text.of(part(archive, body)) + END_LINE + after)


def read_slides(path: Path, limits: Limits) -> Scraps:
    """Each slide in the order of the show, followed by the text of its SmartArt."""
    with ZipFile(path) as archive:
        [show] = _links(archive, "", "officeDocument").values()
        slides, text = _links(archive, show, "slide"), _Text(END_LINE)
        for name in dict.fromkeys(slides[id] for id in part(archive, show).xpath("//sldId/@id")):
            if (slide := part(archive, name)).get("show") in ("0", "false"):
                yield from finished(markup.HIDDEN_SLIDE)
                continue
            shown = "".join(map(text.of, [slide, *_linked(archive, name, "diagramData")]))
            said = "".join(map(text.of, _linked(archive, name, "notesSlide"))).strip(f" {END_LINE}")
            yield from finished(shown + (markup.SPEAKER_NOTES if said else ""))


def _links(archive: ZipFile, name: str, kind: str) -> dict[str, str]:
    """The parts of one kind that a part links to, by the link's id."""
    index = posixpath.join(posixpath.dirname(name), "_rels", f"{posixpath.basename(name)}.rels")
    links = part(archive, index) if index in archive.namelist() else []
    of_kind = (link for link in links if link.get("Type").endswith(f"/{kind}"))
    return {link.get("Id"): markup.resolve(name, link.get("Target")) for link in of_kind}


def _linked(archive: ZipFile, name: str, *kinds: str) -> list[Element]:
    names = (target for kind in kinds for target in _links(archive, name, kind).values())
    return [
        part(archive, target) for target in dict.fromkeys(names) if target in archive.namelist()
    ]


class _Text:
    def __init__(self, paragraph_end: str) -> None:
        self.paragraph_end, self.instruction = paragraph_end, ""
        self.fields: list[bool] = []  # for each open one, whether its instruction still goes on
        self.styles: dict[str, tuple[str, dict[str, str]]] = {}

    def of(self, element: Element, look: dict[str, str] | None = None) -> str:
        look, end = look or {}, ""
        match element.tag:
            case "t" if any(self.fields):  # a field's result, within another's instruction
                return ""
            case "t" if not len(element):  # SmartArt has a <t> around its paragraphs
                text = in_font(element.text or "", look.get("font", ""))
                return in_font(text, look.get("sym", ""), PRIVATE)
            case "sym" | "symEx":
                return in_font(chr(int(element.get("char", "20"), 16)), element.get("font", ""))
            case "instrText":
                self.instruction += element.text or ""
            case "fldChar":
                end, self.instruction = field_text(self.instruction), ""
                if (mark := element.get("fldCharType")) != "begin":
                    del self.fields[-1:]
                if mark in ("begin", "separate"):
                    self.fields.append(mark == "begin")
            case "textpath" if element.get("string"):  # WordArt
                return END_LINE + element.get("string") + END_LINE
            case "tc":
                end = END_LINE
            case "p":
                self.fields.clear()  # so that one which never ends hides no later paragraph
                look = inherited(self.styles, _value(element, "pPr/pStyle"))
                is_drop_cap = element.xpath("pPr/framePr[@dropCap='drop' or @dropCap='margin']")
                runs_on = is_drop_cap or (look | _look(element.find("pPr"))).get("hidden")
                end = "" if runs_on else self.paragraph_end
            case "r":
                look = look | inherited(self.styles, _value(element, "rPr/rStyle")) | _look(element)
                if look.get("hidden"):
                    return ""
            case "sp" | "grpSp" | "graphicFrame" if element.xpath(UNSEEN_SHAPE):
                return ""
        inner = [self.of(child, look) for child in element if child.tag not in UNSEEN]
        return MARKS.get(element.tag, "") + "".join(inner) + end


def _look(element: Element | None) -> dict[str, str]:
    """The formatting that bears on the text. `latin` and `sym` are PowerPoint's fonts."""
    look = {}
    for setting in [] if element is None else element.iterfind("rPr/*"):
        if setting.tag in ("vanish", "del", "moveFrom"):
            look["hidden"] = "" if setting.get("val") in ("0", "false", "off") else "yes"
        elif setting.tag == "sym" and (font := setting.get("typeface")):
            look["sym"] = font
        elif font := setting.xpath("string(self::rFonts/@ascii | self::latin/@typeface)"):
            look["font"] = font
    return look


def _value(element: Element, path: str) -> str:
    return next((setting.get("val", "") for setting in element.iterfind(path)), "")
