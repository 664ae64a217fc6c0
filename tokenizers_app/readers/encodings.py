"""Which encoding a text file is in, or that it is not text."""

import codecs
import re
import unicodedata
from dataclasses import dataclass, replace
from typing import BinaryIO

import regex

from .plain import decode
from .results import ReadError
from .streams import HEAD, blocks, head_of

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32-le": "Unicode (UTF-32 LE)",
    "utf-32-be": "Unicode (UTF-32 BE)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "koi8-u": "Cyrillic (KOI8-U)",
    "cp866": "Cyrillic (DOS 866)",
    "iso8859-5": "Cyrillic (ISO 8859-5)",
    "mac-cyrillic": "Cyrillic (Mac)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Chinese, simplified (GBK, GB 18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "iso2022_jp_2": "Japanese (ISO-2022-JP)",
    "cp949": "Korean (EUC-KR)",
}
# UTF-32 comes first because its little-endian BOM starts with UTF-16's.
WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
# Files labelled with a subset are, in practice, written in the superset.
SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "iso2022_jp": "iso2022_jp_2",
    "euc_kr": "cp949",
}
# A few accents fit many encodings about equally well; the commonest should win those ties.
HEAD_START = {"cp1252": 1.25, "cp1251": 1.05}
OTHER_ALPHABET = r"[\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\p{Thai}]"
# Signs of a wrong guess: a capital or a symbol within a word, or two alphabets in one word.
ODD = regex.compile(
    r"(?V1)\p{Ll}[\p{Lu}--\p{ASCII}]|\p{L}[[\p{S}\p{N}\p{C}§¶†‡„‚‰]--\p{ASCII}]\p{L}"
    r"|\p{Lu}[\p{Lu}--\p{ASCII}]\p{Ll}"
    rf"|[a-z]{OTHER_ALPHABET}|{OTHER_ALPHABET}[a-z]"
)
# Where each national standard keeps the characters in daily use.
COMMON_CJK = (
    ("gb2312", b"\xb0", b"\xf8"),
    ("big5", b"\xa4", b"\xc7"),
    ("shift_jis", b"\x88", b"\x99"),
    ("euc_kr", b"\xb0", b"\xc9"),
)
CONTROLS = re.compile(rb"[\x00-\x07\x0e-\x19\x1c-\x1f]")
DECLARATION = re.compile(rb"""(?:charset|coding)\s*[=:]\s*["']?([\w-]{2,30})""", re.IGNORECASE)
SAMPLE_BYTES = 1 << 16
PREVIEW_BYTES = 240
STRAY_BYTES = "bpe-classroom-stray-bytes"


class NotText(Exception):
    pass


@dataclass(frozen=True)
class Encoding:
    name: str
    guessed: bool = False
    errors: str = "strict"
    note: str = ""


def encoding_of(stream: BinaryIO, chosen: str = "") -> Encoding:
    """The file's encoding: by its BOM, else the teacher's choice, else its bytes."""
    head = head_of(stream)
    for name in (*WIDE, "utf-8"):
        if head.startswith("\ufeff".encode(name)):
            return _stated(stream, name)
    if chosen:
        return _stated(stream, _chosen(chosen))
    head_is_utf8 = _start_as(head, "utf-8") is not None
    if wide := _wide_encoding(head, head_is_utf8):
        return Encoding(wide, guessed=True)
    if _is_binary(head, head_is_utf8):
        raise NotText
    if b"\x1b$B" in head and head.isascii() and _fits(stream, "iso2022_jp_2"):
        return Encoding("iso2022_jp_2", guessed=True)
    if _fits(stream, "utf-8"):
        return Encoding("utf-8")
    return _damaged_utf8(stream) or _legacy_encoding(stream, head)


def telling_sample(stream: BinaryIO) -> bytes:
    """A short stretch where encodings differ: from a little before the first byte past ASCII."""
    head = head_of(stream)
    if b"\0" not in head:
        for block in blocks(stream):
            if not block.isascii() and (first := re.search(rb"[\x80-\xff]", block)):
                start = max(block.rfind(b"\n", 0, first.start()) + 1, first.start() - 30)
                return block[start : start + PREVIEW_BYTES]
    return head[:PREVIEW_BYTES]


def canonical(label: str) -> str:
    """Our name for an encoding's label, or "" if it is not one that we read."""
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return ""
    name = SUPERSETS.get(name, name)
    return name if name in ENCODINGS else ""


def _chosen(label: str) -> str:
    if name := canonical(label):
        return name
    raise ReadError(f"“{label}” is not a known encoding. Use one of {', '.join(ENCODINGS)}.")


def _stated(stream: BinaryIO, name: str) -> Encoding:
    if name == "utf-8" and not _fits(stream, name) and (damaged := _damaged_utf8(stream)):
        return replace(damaged, guessed=False)
    return Encoding(name)


def _start_as(head: bytes, encoding: str) -> str | None:
    try:
        return codecs.getincrementaldecoder(encoding)().decode(head, final=len(head) < HEAD)
    except UnicodeError:
        return None


def _fits(stream: BinaryIO, encoding: str) -> bool:
    try:
        for _ in decode(stream, encoding):
            pass
    except ReadError:
        return False
    return True


def _is_binary(head: bytes, is_utf8: bool) -> bool:
    controls = CONTROLS.findall(head)
    share = len(controls) / max(len(head), 1)
    if is_utf8:
        return share > 0.4 or (share > 0.05 and len(set(controls)) > 5)
    return share > 0.02 and len(controls) > 1


def _wide_encoding(head: bytes, is_utf8: bool) -> str:
    """UTF-16 or UTF-32 with no BOM: the reading, if any, that gives everyday characters."""
    if is_utf8 and len(CONTROLS.findall(head)) <= len(head) / 20:
        return ""
    if len(head) < 16 and (b"\0" not in head or len(head) < 4):
        return ""
    # Any two ASCII letters also spell an ideograph, so those prove nothing about valid UTF-8.
    scores = {name: _everyday_share(_start_as(head, name), not is_utf8) for name in WIDE}
    best = max(WIDE, key=lambda name: scores[name])
    return best if scores[best][0] >= 0.9 else ""


def _everyday_share(text: str | None, ideographs: bool) -> tuple[float, int]:
    """The share of everyday characters, then the number of ASCII ones to settle a tie."""
    if not text:
        return 0, 0
    everyday = sum(_is_everyday(character, ideographs) for character in text)
    return everyday / len(text), sum(map(str.isascii, text))


def _is_everyday(character: str, ideographs: bool) -> bool:
    if "\u3400" <= character <= "\ud7ff":
        return ideographs and any(
            low <= character.encode(name, "ignore") < high for name, low, high in COMMON_CJK
        )
    return character in "\t\n\r\u200c\u200d" or unicodedata.category(character)[0] != "C"


def _damaged_utf8(stream: BinaryIO) -> Encoding | None:
    """UTF-8 with a few other bytes pasted in; any one legacy encoding would garble the rest."""
    good = bad = 0
    for piece in decode(stream, "utf-8", "replace"):
        replaced = piece.count("\ufffd")
        bad += replaced
        good += len(piece) - len(piece.encode("ascii", "ignore")) - replaced
    if good <= 2 * bad:
        return None
    note = f"Stray bytes that are not UTF-8 (about {bad:,}) were read as Windows-1252."
    return Encoding("utf-8", guessed=True, errors=STRAY_BYTES, note=note)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(STRAY_BYTES, _as_windows_1252)


def _legacy_encoding(stream: BinaryIO, head: bytes) -> Encoding:
    declared = [canonical(label.decode()) for label in DECLARATION.findall(head[:1024])[:1]]
    for name in [*declared, *_likeliest(_telling_lines(stream)), "cp1252"]:
        if name and name not in WIDE and _fits(stream, name):
            return Encoding(name, guessed=True)
    raise ReadError("The encoding of this file is not clear. Pick one, or save it as UTF-8.")


def _telling_lines(stream: BinaryIO) -> bytes:
    """Lines that are not plain ASCII, however late in the file they come."""
    sample = b""
    for block in blocks(stream):
        if not block.isascii():
            sample += b"\n".join(line for line in block.splitlines() if not line.isascii()) + b"\n"
        if len(sample) >= SAMPLE_BYTES:
            break
    return re.sub(rb"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f]", b"", sample)  # or chardet says binary


def _likeliest(sample: bytes) -> list[str]:
    import chardet

    legacy = [name for name in ENCODINGS if not name.startswith("utf")]
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=legacy, compat_names=False
    )
    scores = {canonical(guess["encoding"] or ""): guess["confidence"] for guess in guesses[::-1]}
    scores.pop("", None)
    return sorted(scores, key=lambda name: -scores[name] * _plausibility(sample, name))


def _plausibility(sample: bytes, encoding: str) -> float:
    text = sample[:SAMPLE_BYTES].decode(encoding, "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return HEAD_START.get(encoding, 1) / (1 + 2 * len(ODD.findall(text)) / max(beyond_ascii, 1))
