"""OpenDocument text and slides: a line for each paragraph, in tables and boxes too."""

import re
from collections.abc import Iterator
from functools import partial

from . import office
from .markup import Element, attributes, name_of
from .office import END_LINE, Look, Scraps, Styles, in_font, walk
from .package import Package
from .results import Note, ReadError

LOSSES = {"object": office.OBJECT, "object-ole": office.OBJECT, "control": office.CONTROL}
UNSEEN = {"tracked-changes", "annotation", "note-citation", "ruby-text", "script", "notes"}
UNSEEN |= {"binary-data", *LOSSES}
PARAGRAPHS = {"p", "h"}
HIDING = {("display", "none"), ("is-hidden", "true"), ("visibility", "hidden")}
SLIDE_FOOTERS = {"date-time", "footer", "header", "page-number"}
CHARACTERS = {"tab": "\t", "line-break": "\n"}
SPACES = re.compile(r"[ \t\n\r]+")
MAX_SPACES = 10_000


def read_odt(package: Package) -> Scraps:
    """The body, then footnotes and endnotes."""
    if any(True for _ in package.listed("META-INF/manifest.xml", "encryption-data")):
        raise ReadError("It is password-protected. Save a copy without the password.")
    has_notes = False
    for look, scrap in _scraps(package):
        has_notes |= "in_note" in look
        if "in_note" not in look:
            yield scrap
    if has_notes:
        yield from (scrap for look, scrap in _scraps(package) if "in_note" in look)


def _scraps(package: Package) -> Iterator[tuple[Look, str | Note]]:
    styles = Styles()
    for style in package.elements("styles.xml", "style") if "styles.xml" in package else []:
        _add_style(styles, style)
    for tree in package.elements("content.xml", "style", "page", *PARAGRAPHS, *UNSEEN):
        name = name_of(tree)
        if name == "style":
            _add_style(styles, tree)
        elif name == "page" and _look(styles, name, tree).get("hidden"):
            yield {}, office.HIDDEN_SLIDE
        elif not any(map(_is_hidden, map(attributes, tree.iterancestors("{*}section")))):
            yield from _text(tree, styles, END_LINE if name == "page" else "\n")


def _text(tree: Element, styles: Styles, end: str) -> Iterator[tuple[Look, str | Note]]:
    after_space = [True]  # one more for each open paragraph
    outer: list[Look] = []
    for event, name, element, look in walk(tree, UNSEEN, partial(_look, styles)):
        if name in PARAGRAPHS and event == "start":
            after_space.append(True)
            outer.append(look)
            yield look, END_LINE  # a text box starts within another paragraph
        elif name in PARAGRAPHS:
            after_space.pop()
            own = outer.pop()
            yield own, END_LINE if own.get("hidden") else end
        elif name in LOSSES:
            yield {}, LOSSES[name]
        elif name == "notes" and element.xpath("normalize-space(*[@*='notes'])"):
            yield {}, office.SPEAKER_NOTES
        if look.get("hidden") or not outer:
            continue
        if event == "start" and (spelled := _spelled_out(name, element)):
            after_space[-1] = False
            yield look, spelled
        text = SPACES.sub(" ", (element.text if event == "start" else element.tail) or "")
        if text := text.removeprefix(" ") if after_space[-1] else text:
            after_space[-1] = text.endswith(" ")
            yield look, in_font(text, look.get("font"))


def _spelled_out(name: str, element: Element) -> str:
    if name == "s":
        return " " * min(int(attributes(element).get("c") or 1), MAX_SPACES)
    return CHARACTERS.get(name, "")


def _add_style(styles: Styles, style: Element) -> None:
    look: Look = {}
    for settings in map(attributes, style):
        if "display" in settings or "visibility" in settings:
            look["hidden"] = _is_hidden(settings)
        if "font-name" in settings:  # LibreOffice numbers a font's variants: Symbol1
            look["font"] = re.sub(r"(?<=[a-z])\d+$", "", settings["font-name"])
    own = attributes(style)
    styles.add(own.get("name", ""), own.get("parent-style-name"), look)


def _look(styles: Styles, name: str, element: Element) -> Look:
    own = attributes(element)
    look = styles.look(own.get("style-name"))
    hides_paragraph = name in PARAGRAPHS and attributes(element.find("{*}hidden-paragraph"))
    is_alt_text = name in ("title", "desc") and "svg" in element.tag
    if _is_hidden(hides_paragraph or own) or is_alt_text or own.get("class") in SLIDE_FOOTERS:
        look["hidden"] = True
    return look | {"in_note": True} if name == "note-body" else look


def _is_hidden(settings: dict[str, str]) -> bool:
    return not HIDING.isdisjoint(settings.items())
