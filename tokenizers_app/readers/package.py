"""The zip file that a Word, PowerPoint, Excel, OpenDocument or EPUB file is made of."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from .archives import open_member
from .budget import Budget
from .markup import Element, attributes, elements
from .results import MB, ReadError, megabytes
from .streams import blocks

# Real documents pack about tenfold. Parsing a part that packs like this would only burn time.
SUSPECT_SIZE = 30 * MB
SUSPECT_RATIO = 200


class Package:
    def __init__(self, archive: ZipFile, budget: Budget) -> None:
        self.archive = archive
        self.budget = budget

    def __contains__(self, part: str) -> bool:
        return part in self.archive.NameToInfo

    def check_size(self) -> None:
        size = sum(member.file_size for member in self.archive.infolist())
        packed = sum(member.compress_size for member in self.archive.infolist())
        self.budget.check_file(size)
        if size > SUSPECT_SIZE and size > SUSPECT_RATIO * packed:
            raise ReadError(
                f"It unpacks to {megabytes(size)}, over the limit of {SUSPECT_RATIO} times its "
                "own size. Save it again as plain text."
            )
        self.budget.add_unpacked(size)

    def blocks(self, part: str) -> Iterator[bytes]:
        with open_member(self.archive, self.archive.getinfo(part)) as stream:
            yield from blocks(stream)

    def elements(self, part: str, *names: str) -> Iterator[Element]:
        return elements(self.blocks(part), *names)

    def listed(self, part: str, name: str) -> Iterator[dict[str, str]]:
        """The attributes of each such element, in a part that may be absent."""
        return map(attributes, self.elements(part, name) if part in self else [])

    def links(self, part: str, *kinds: str) -> dict[str, str]:
        """The parts of these kinds that a part of an Office file links to, by the link's id."""
        folder, file = posixpath.split(part)
        return {
            link["Id"]: resolve(part, link["Target"])
            for link in self.listed(posixpath.join(folder, "_rels", f"{file}.rels"), "Relationship")
            if link["Type"].rpartition("/")[2] in kinds
        }

    def main_part(self) -> str:
        """Where an Office file keeps its content; Word on the web does not use the usual name."""
        return next(iter(self.links("", "officeDocument").values()), "word/document.xml")


def resolve(base: str, link: str) -> str:
    """The part that a link within the part `base` points to."""
    path = posixpath.join(posixpath.dirname(base), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")
