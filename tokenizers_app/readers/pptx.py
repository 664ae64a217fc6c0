"""PowerPoint: each slide in the order of the show, followed by the text of its SmartArt."""

from collections.abc import Iterator

from .docx import paragraphs
from .markup import Element
from .office import END_LINE, HIDDEN_SLIDE, SPEAKER_NOTES, Scraps, Styles
from .package import Package


def read_pptx(package: Package) -> Scraps:
    show, seen = package.main_part(), set()
    slides = package.links(show, "slide")

    def once(name: str, *parts: str) -> Iterator[Element]:
        """A part that is named many times must not cost many times its size."""
        for part in parts:
            if part not in seen:
                seen.add(part)
                yield from package.elements(part, name)

    for part in (slides[entry["id"]] for entry in package.listed(show, "sldId")):
        for slide in once("sld", part):
            if slide.get("show") in ("0", "false"):
                yield HIDDEN_SLIDE
                continue
            yield from paragraphs([slide], Styles(), END_LINE)
            diagrams = once("p", *package.links(part, "diagramData").values())
            yield from paragraphs(diagrams, Styles(), END_LINE)
            notes = paragraphs(once("notes", *package.links(part, "notesSlide").values()), Styles())
            if any(scrap != END_LINE and str(scrap).strip() for scrap in notes):
                yield SPEAKER_NOTES
