"""Word documents: a line for each paragraph, in tables too, and then the notes."""

from collections.abc import Iterable, Iterator

from .markup import Event, outside
from .package import Package, resolve

# Formatting (which has <tab> elements of its own), tracked deletions, pronunciation guides,
# and the second copy of each text box that Word keeps for older programs.
UNSEEN = {"pPr", "del", "moveFrom", "rt", "Fallback"}
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}


def main_part(package: Package) -> str:
    """Where an Office file keeps its content; Word on the web does not use the usual name."""
    if "_rels/.rels" in package:
        for link in package.elements("_rels/.rels", "Relationship"):
            if link.get("Type").endswith("/officeDocument"):
                return resolve("", link.get("Target"))
    return "word/document.xml"


def read_docx(package: Package) -> Iterator[str]:
    body = main_part(package)
    yield from _text(package.events(body))
    for notes in (resolve(body, "footnotes.xml"), resolve(body, "endnotes.xml")):
        if notes in package:
            yield from _notes(package.events(notes))


def _text(events: Iterable[Event]) -> Iterator[str]:
    in_text = line_open = False
    for kind, value, _ in outside(events, UNSEEN):
        if kind == "text":
            if in_text:
                line_open = True
                yield value
        elif value == "t":
            in_text = kind == "start"
        elif value == "p":
            if kind == "end" or line_open:  # a text box starts within another paragraph
                yield "\n"
            line_open = False
        elif kind == "start":
            yield CHARACTERS.get(value, "")


def _notes(events: Iterable[Event]) -> Iterator[str]:
    """The notes' text, less the empty ones that draw a rule and the space after each number."""
    line_start = True
    for scrap in _text(events):
        if scrap := scrap.lstrip() if line_start else scrap:
            line_start = scrap.endswith("\n")
            yield scrap
