"""XML and HTML as a stream of events, with no tree in memory."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from .results import ReadError

MAX_DEPTH = 2_000


class Event(NamedTuple):
    kind: str  # "start", "end" or "text"
    value: str  # the tag with no namespace, or the text
    attributes: Mapping[str, str] = {}

    def get(self, name: str) -> str:
        """An attribute, in whichever namespace."""
        return next((value for key, value in self.attributes.items() if _local(key) == name), "")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


class _Target:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ReadError(
                f"Its markup is nested over {MAX_DEPTH:,} levels deep. Save it as plain text."
            )
        self.events.append(Event("start", _local(tag), attributes))

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.events.append(Event("end", _local(tag)))

    def data(self, text: str) -> None:
        self.events.append(Event("text", text))

    def close(self) -> None:
        pass


def xml_events(blocks: Iterable[bytes]) -> Iterator[Event]:
    target = _Target()
    parser = etree.XMLParser(target=target, resolve_entities=False, no_network=True)
    return _events(parser, target, without_entities(blocks))


def html_events(pieces: Iterable[str]) -> Iterator[Event]:
    target = _Target()
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    return _events(parser, target, (piece.encode() for piece in pieces))


def without_entities(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Passes the XML on, but refuses entities, which only serve to exhaust memory."""
    tail = b""
    for block in blocks:
        if b"<!ENTITY" in tail + block.replace(b"\0", b""):
            raise ReadError(
                "It declares XML entities, which can expand without end. "
                "Open it in the program that made it and save it again."
            )
        tail = block[-8:]
        yield block


def _events(parser: etree.XMLParser, target: _Target, blocks: Iterable[bytes]) -> Iterator[Event]:
    parser.feed(b"")
    for block in blocks:
        parser.feed(block)
        yield from target.events
        target.events.clear()
    parser.close()
    yield from target.events


def outside(events: Iterable[Event], tags: Collection[str]) -> Iterator[Event]:
    """The events that are not within one of these elements."""
    depth = 0
    for event in events:
        if event.kind == "start" and (depth or event.value in tags):
            depth += 1
        elif not depth:
            yield event
        elif event.kind == "end":
            depth -= 1
