"""HTML as a browser shows it: a line for each block, and no scripts or styles."""

from pathlib import Path

from lxml import etree

from .markup import BREAK, END_LINE, LF, SPACE, TAB, Element, Scraps, finished, parse
from .results import Limits

UNSEEN = {"script", "style", "title", "template", "noscript", "svg", "iframe", "rt", "rp"}
UNSEEN |= {"annotation", "datalist", "noframes", "noembed", "xml"}
BLOCKS = {"address", "article", "aside", "blockquote", "caption", "center", "dd", "details"}
BLOCKS |= {"div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"}
BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "hr", "legend", "li", "main", "nav", "ol", "option"}
BLOCKS |= {"p", "pre", "section", "summary", "table", "td", "textarea", "th", "tr", "ul", "body"}
KEEP_SPACES = str.maketrans(" \t\n", SPACE + TAB + LF)


def read(path: Path, limits: Limits) -> Scraps:
    return read_page(path.read_bytes())


def read_page(utf8: bytes) -> Scraps:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    root = parse(utf8, parser)
    roots = [] if root is None else [root, *root.itersiblings()]  # more may follow </html>
    scraps: list[str] = []
    for each in roots:
        _add_text(each, scraps)
    return finished("".join([*scraps, END_LINE]), flows=True)


def _add_text(element: Element, scraps: list[str], is_verbatim: bool = False) -> None:
    if element.tag in UNSEEN or "hidden" in element.attrib:
        return
    text, edge = element.text or "", END_LINE if element.tag in BLOCKS else ""
    if element.tag in ("pre", "textarea"):  # a line end straight after it belongs to the markup
        text, is_verbatim = text.removeprefix("\n"), True
    kept = KEEP_SPACES if is_verbatim else {}
    scraps += [BREAK + END_LINE if element.tag == "br" else edge, text.translate(kept)]
    for child in element:
        _add_text(child, scraps, is_verbatim)
        scraps.append((child.tail or "").translate(kept))
    scraps.append(edge)
