"""Rich text: a line for each paragraph, and then the footnotes. Runs through `converter`.

striprtf finds the text but ignores formatting, so the source is first given a numbered mark
wherever the formatting that matters changes. The marks come through with the text.
"""

import io
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from striprtf.striprtf import rtf_to_text

from . import office
from .office import END_LINE, Scraps, field_text, in_font
from .results import Limits, Note, ReadError

TOKEN = re.compile(r"(?:\\\*\s*)?\\([a-zA-Z]+)(-?\d+)? ?|\\'(\w\w)|\\.|[{}]|[^\\{}]+", re.DOTALL)
FONT = re.compile(r"\\f(\d+)(?:\s|\\\w+|\{\\\*[^{}]*\})*+([^\\{};]*)[^;]{0,99};")
WORD_ART = re.compile(r"\\sp\s*\{\\sn gtextUNICODE\}\s*\{\\sv ([^{}]+)\}")
CELL_ENDS_TWICE = re.compile(r"(?<!\\)\\par(?=[\s}]+\\cell(?![a-z]))")  # as pandoc writes it
RAW_BYTE = re.compile("[\x80-\xff]")
MARK = "\ufffe"
# striprtf would skip these groups, put bars between cells, and add each link's address.
REWRITES = dict.fromkeys(["shp", "shpgrp", "shpinst", "do", "field", "fldinst", "row"], "{}")
REWRITES |= dict.fromkeys(["shptxt", "dptxbxtext", "footnote"], END_LINE)
REWRITES |= {"cell": r"\par ", "nestcell": r"\par ", "zwj": "\u200d", "zwnj": "\u200c"}
SWITCHES = {"v": "hidden", "deleted": "deleted", "mvf": "deleted", "dropcapt": "drop_cap"}
SWITCHES |= {"footnote": "in_note", "fldinst": "instruction"}
SWITCHES |= dict.fromkeys(["pict", "objdata", "listtext"], "skipped")
LOSSES = {"object": office.OBJECT, "mmath": office.OBJECT, "ffl": office.CONTROL}


class _Look(NamedTuple):
    font: str = ""
    hidden: bool = False
    deleted: bool = False
    drop_cap: bool = False
    in_note: bool = False
    instruction: bool = False
    skipped: bool = False


def read(path: Path, limits: Limits) -> Scraps:
    source = path.read_bytes().decode("latin-1").removeprefix("ï»¿")
    source = WORD_ART.sub(r"\\shptxt \1\\par ", CELL_ENDS_TWICE.sub("", source))
    looks, marked = {_Look(): 0}, io.StringIO()
    losses = _mark(source, looks, marked)
    try:
        text = rtf_to_text(marked.getvalue())
        # RTF spells an emoji as two UTF-16 halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError, TypeError):
        raise ReadError(
            "Some characters in this RTF file do not fit its encoding. Save it as .docx."
        ) from None
    numbered, parts = list(looks), f"0{MARK}{text}".split(MARK)
    runs = [(numbered[int(n)], run) for n, run in zip(parts[::2], parts[1::2], strict=True)]
    scraps = [*losses, *_text(run for run in runs if not run[0].in_note)]
    if footnotes := [run for run in runs if run[0].in_note]:
        scraps += [END_LINE, *office.trimmed(_text(footnotes)), END_LINE]
    return office.finished(scraps)


def _mark(source: str, looks: dict[_Look, int], marked: io.StringIO) -> set[Note]:
    """Writes the source with its marks, numbers each look, and returns what cannot be read."""
    fonts = dict(reversed(FONT.findall(source)))  # a font is first named in the table of fonts
    losses = set()
    look, outer, at = _Look(), [], 0
    while token := TOKEN.match(source, at):
        (word, number, byte), before, at = token.groups(), look, token.end()
        if token[0] == "{":
            outer.append(look)
        elif token[0] == "}":
            look = outer.pop() if outer else look
        elif word == "bin":
            at += max(int(number or 0), 0)
        elif word in SWITCHES:
            change: office.Look = {SWITCHES[word]: number != "0"}
            look = look._replace(**change)
        elif word == "f":
            look = look._replace(font=fonts.get(number, "").strip())
        elif word == "plain":
            look = look._replace(font="", hidden=False, deleted=False)
        elif word == "pard":
            look = look._replace(drop_cap=False)
        elif word in LOSSES:
            losses.add(LOSSES[word])
        mark = f"{MARK}{looks.setdefault(look, len(looks))}{MARK}" if look != before else ""
        if word in REWRITES:
            marked.write(mark + REWRITES[word])
        elif byte and look.font in office.SYMBOL_FONTS:
            marked.write(chr(0xF000 + int(byte, 16)))
        elif not look.skipped or token[0] in "{}":
            # Escaped, a byte is read in the file's code page.
            marked.write(RAW_BYTE.sub(lambda raw: f"\\'{ord(raw[0]):02x}", token[0]) + mark)
    return losses


def _text(runs: Iterable[tuple[_Look, str]]) -> Scraps:
    shown = ((look, run) for look, run in runs if not look.hidden and not look.deleted)
    for is_instruction, group in groupby(shown, lambda pair: pair[0].instruction):
        if is_instruction:
            yield field_text("".join(run for _, run in group))
            continue
        for look, run in group:
            run = in_font(run.removesuffix("\n") if look.drop_cap else run, look.font)
            yield from re.split(f"([\n{END_LINE}])", run)
