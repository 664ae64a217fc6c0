"""OpenDocument text and slides: a line for each paragraph, in tables and boxes too, then notes."""

import re
from pathlib import Path
from zipfile import ZipFile

from . import markup
from .markup import END_LINE, LF, Element, Scraps, inherited, part
from .results import PASSWORD, Limits, ReadError
from .symbols import in_font

UNSEEN = {"tracked-changes", "annotation", "note-citation", "ruby-text", "script", "binary-data"}
UNSEEN |= {"desc", "number", "index-title-template", "index-entry-span", "forms", "chart"}
MARKS = {"tab": markup.TAB, "line-break": LF, "control": markup.CONTROL}
MARKS |= {"object": markup.OBJECT, "object-ole": markup.OBJECT}
HIDING = {("display", "none"), ("is-hidden", "true"), ("visibility", "hidden")}
HIDING |= {("class", footer) for footer in ("date-time", "footer", "header", "page-number")}
SPOKEN = "normalize-space(*[@class='notes'])"
MAX_SPACES = 10_000


def read(path: Path, limits: Limits) -> Scraps:
    with ZipFile(path) as archive:
        names = set(archive.namelist())
        if any(b"encryption-data" in archive.read(n) for n in names & {"META-INF/manifest.xml"}):
            raise ReadError(PASSWORD)
        roots = [part(archive, name) for name in ("styles.xml", "content.xml") if name in names]
    styles = {}
    for style in (style for root in roots for style in root.iter("style")):
        settings = {key: value for group in style for key, value in group.items()}
        styles[style.get("name")] = style.get("parent-style-name"), settings
    notes: list[str] = []
    end = END_LINE if roots[-1].find(".//page") is not None else LF

    def text_of(element: Element, font: str) -> str:
        tag, look = element.tag, inherited(styles, element.get("style-name")) | dict(element.attrib)
        if tag in ("p", "h", "span") and look.get("display") == "none":
            spans = ((span, inherited(styles, span.get("style-name"))) for span in element)
            return "".join(text_of(s, font) for s, own in spans if own.get("display") == "true")
        if HIDING & look.items() or element.findall("hidden-paragraph[@is-hidden='true']"):
            return markup.HIDDEN_SLIDE if tag == "page" else ""
        if tag in UNSEEN or (tag == "title" and element.getparent().tag not in ("p", "h", "span")):
            return ""
        if tag == "notes":
            return markup.SPEAKER_NOTES if element.xpath(SPOKEN) else ""
        if tag == "s":
            return markup.SPACE * min(int(look.get("c") or 1), MAX_SPACES)
        font = re.sub(r"(?<=[a-z])\d+$", "", look.get("font-name", font))  # as in Symbol1
        inner = [text_of(child, font) + in_font(child.tail or "", font) for child in element]
        text = in_font(element.text or "", font) + "".join(inner)
        if tag == "note":
            notes.append(text)
            return ""
        return END_LINE + text + end + END_LINE if tag in ("p", "h") else MARKS.get(tag, text)

    body = text_of(next(roots[-1].iter("body"), roots[-1]), "")
    return markup.finished(body + "".join(notes), flows=True)
