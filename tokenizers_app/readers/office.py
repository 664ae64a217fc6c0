"""What the readers of Word, PowerPoint, OpenDocument and RTF files share."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from lxml import etree
from mammoth.docx.dingbats import dingbats  # type: ignore[import-untyped]

from .markup import Element, name_of
from .results import Note, ReadError

Scraps = Iterator[str | Note]
Look = dict[str, Any]  # formatting that bears on the text, such as "hidden" and "font"

END_LINE = "\uffff"  # a scrap that ends the line, unless the line is empty
OBJECT = Note("The text of a chart, an equation or an embedded file was left out.")
EQUATION = Note("Equations keep their letters and numbers, but lose their layout and some signs.")
CONTROL = Note("What was chosen or typed in a form control, such as a drop-down, was left out.")
SYMBOL = Note("Some characters are in a symbol font that has no known letters. Check the text.")
HIDDEN_SLIDE = Note("Hidden slides were left out.")
SPEAKER_NOTES = Note("Speaker notes were left out.")

SYMBOL_FONTS = {font for font, _ in dingbats}
PRIVATE_SYMBOL = re.compile("[\uf020-\uf0ff]")  # a code in a symbol font, plus 0xF000
ANY_SYMBOL = re.compile("[!-\xff\uf020-\uf0ff]")
SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{1,5}) +\\f "([^"]*)"')
PROMPT_FIELD = re.compile(r"\s*MACROBUTTON +\S+ +(.*\S)")
RUBY_FIELD = re.compile(r"\\s\\(?:up|do) ?\d+\([^()]*\)[,;]([^()]*)\)")
MAX_STYLES = 300_000
MAX_STYLE_ANCESTORS = 20


def finished(scraps: Iterable[str | Note]) -> Scraps:
    """A reader's text with each END_LINE settled, and then each of its notes once."""
    notes, line_open = set(), False
    for scrap in scraps:
        if isinstance(scrap, Note):
            notes.add(scrap)
        elif scrap and (line_open or scrap != END_LINE):
            if PRIVATE_SYMBOL.search(scrap):
                notes.add(SYMBOL)
            line_open = not scrap.endswith(("\n", END_LINE))
            yield scrap.replace(END_LINE, "\n")
    yield from sorted(notes, key=str)


def in_font(text: str, font: str | None, codes: re.Pattern[str] = ANY_SYMBOL) -> str:
    """The characters that a font draws for this text: in Symbol, "m" is "μ"."""
    if font not in SYMBOL_FONTS:
        return text
    return codes.sub(lambda c: chr(dingbats.get((font, ord(c[0]) % 256), ord(c[0]))), text)


def field_text(instruction: str) -> str | Note:
    """What a field shows, for the kinds of which Word stores no result."""
    if symbol := SYMBOL_FIELD.match(instruction):
        return in_font(chr(int(symbol[1])), symbol[2])
    if instruction.lstrip().upper().startswith("EQ "):
        return ruby[1] if (ruby := RUBY_FIELD.search(instruction)) else OBJECT
    return prompt[1] if (prompt := PROMPT_FIELD.match(instruction)) else ""


class Styles:
    """A document's named styles."""

    def __init__(self) -> None:
        self._styles: dict[str | None, tuple[str | None, Look]] = {}

    def add(self, name: str, parent: str | None, look: Look) -> None:
        if len(self._styles) >= MAX_STYLES:
            raise ReadError(f"It has over {MAX_STYLES:,} styles. Save it as plain text.")
        self._styles[name] = parent, look

    def look(self, name: str | None) -> Look:
        """What a style sets, itself or through those that it is based on."""
        look: Look = {}
        for _ in range(MAX_STYLE_ANCESTORS):
            if name not in self._styles:
                break
            name, own = self._styles[name]
            look = own | look
        return look


def walk(
    root: Element, unseen: Collection[str], look_of: Callable[[str, Element], Look]
) -> Iterator[tuple[str, str, Element, Look]]:
    """The "start" and the "end" of each element, with its name and the look from there on."""
    looks: list[Look] = [{}]
    walker = etree.iterwalk(root, ("start", "end"))
    for event, element in walker:
        name = name_of(element)
        if event == "end":
            looks.pop()
        elif name in unseen:
            walker.skip_subtree()
            looks.append({"hidden": True})
        else:
            looks.append(looks[-1] | look_of(name, element))
        yield event, name, element, looks[-1]


def trimmed(scraps: Iterable[str | Note]) -> Scraps:
    """Footnotes, less the empty ones that draw a rule and the space after each number."""
    line_start = True
    for scrap in scraps:
        if isinstance(scrap, str) and (scrap := scrap.lstrip() if line_start else scrap):
            line_start = scrap.endswith(("\n", END_LINE))
        yield scrap
