"""XML a paragraph at a time, so that a whole document's tree is never in memory."""

from collections.abc import Iterable, Iterator
from itertools import chain

from lxml import etree
from lxml.etree import _Element as Element

from .results import MB, ReadError

MAX_DEPTH = 2_000
TOO_DEEP = f"Its markup is nested over {MAX_DEPTH:,} levels deep. Save it as plain text."
MAX_TREE_BYTES = 200 * MB
NODE_BYTES = 200  # about what lxml needs for a tag or an attribute


def name_of(element: Element) -> str:
    """Its tag. Namespaces are ignored, since they are all that differs in Strict Open XML."""
    return element.tag.rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """Its attributes by bare name. Of `id` and `r:id`, the one with a namespace wins."""
    items = [] if element is None else sorted(element.items())
    return {key.rpartition("}")[2]: value for key, value in items}


def elements(blocks: Iterable[bytes], *names: str) -> Iterator[Element]:
    """Each outermost element of these names, whole. Of the rest, only its ancestors are kept."""
    tags = [f"{{*}}{name}" for name in names]
    options = {"remove_comments": True, "remove_pis": True, "resolve_entities": False}
    parser = etree.XMLPullParser(("start", "end"), tag=tags, huge_tree=True, **options)
    depth = held = 0
    for block in chain(without_entities(blocks), [b""]):
        held += len(block) + NODE_BYTES * (block.count(b"<") + block.count(b"="))
        if held > MAX_TREE_BYTES:
            raise ReadError("One paragraph or slide in it is too large. Save it as plain text.")
        _feed(parser, block)
        for event, element in parser.read_events():
            depth += 1 if event == "start" else -1
            if not depth:
                if held:
                    _forget_before(element)
                held = 0
                yield element


def _forget_before(element: Element) -> None:
    for node in [element, *element.iterancestors()]:
        while node.getprevious() is not None:
            del node.getparent()[0]


def _feed(parser: etree.XMLPullParser, block: bytes) -> None:
    try:
        parser.feed(block) if block else parser.close()
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise ReadError(TOO_DEEP) from None
        if parser.feed_error_log.filter_from_fatals():  # real files have faulty namespaces
            raise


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
