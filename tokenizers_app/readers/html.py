"""HTML as a browser shows it: a line for each block, and no scripts or styles."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from .markup import MAX_DEPTH, TOO_DEEP
from .results import ReadError

UNSEEN = {"script", "style", "title", "template", "noscript", "svg", "iframe", "rt", "rp"}
UNSEEN |= {"annotation", "datalist", "noframes", "noembed", "xml"}
BLOCKS = {"address", "article", "aside", "blockquote", "caption", "center", "dd", "details"}
BLOCKS |= {"div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"}
BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "hr", "legend", "li", "main", "nav", "ol", "option"}
BLOCKS |= {"p", "pre", "section", "summary", "table", "td", "textarea", "th", "tr", "ul", "body"}
VERBATIM = {"pre", "textarea"}
SPACES = re.compile(r"[ \t\n\r\f]+")


def read_html(pieces: Iterable[str]) -> Iterator[str]:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(b"")
    for piece in pieces:
        parser.feed(piece.encode())
        yield from page.scraps
        page.scraps.clear()
    yield from parser.close()


class _Page:
    """The target of lxml's parser, which calls `start`, `end`, `data` and `close`."""

    def __init__(self) -> None:
        self.scraps: list[str] = []
        self.depth = self.unseen = self.verbatim = 0  # counts of open elements
        self.line_open = self.space_owed = self.just_opened = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ReadError(TOO_DEEP)
        if self.unseen or tag in UNSEEN or "hidden" in attributes:
            self.unseen += 1
            return
        self.just_opened = tag in VERBATIM
        self.verbatim += tag in VERBATIM
        if tag == "br" or (tag in BLOCKS and self.line_open):
            self._write("\n")

    def end(self, tag: str) -> None:
        self.depth -= 1
        if self.unseen:
            self.unseen -= 1
            return
        self.just_opened = False
        self.verbatim -= tag in VERBATIM
        if tag in BLOCKS and self.line_open:
            self._write("\n")

    def data(self, text: str) -> None:
        if self.unseen:
            return
        if self.verbatim:  # a line end straight after <pre> belongs to the markup
            self._write(text.removeprefix("\n") if self.just_opened else text)
            self.just_opened = False
            return
        text = SPACES.sub(" ", text)
        if words := text.strip(" "):
            gap = self.line_open and (self.space_owed or text.startswith(" "))
            self._write(" " + words if gap else words)
        self.space_owed |= text.endswith(" ")

    def close(self) -> list[str]:
        return [*self.scraps, "\n" if self.line_open else ""]

    def _write(self, text: str) -> None:
        if text:
            self.scraps.append(text)
            self.line_open, self.space_owed = not text.endswith("\n"), False
