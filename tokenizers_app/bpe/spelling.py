"""Token bytes as text: for people, and in GPT-2's alphabet for files, where a space is `Ġ`."""

import re

_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
_LETTERS = {byte: byte for byte in _PRINTABLE} | {b: 256 + at for at, b in enumerate(_OTHERS)}
# Characters outside the alphabet map past Latin-1, so that encoding them fails.
_BYTES = dict.fromkeys(_OTHERS, 0xFFFD) | {letter: byte for byte, letter in _LETTERS.items()}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def display_text(data: bytes) -> str:
    """The bytes as text, with `<0xF0>` for each byte of an incomplete character."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
        return _STRAY_BYTE.sub(lambda stray: f"<0x{ord(stray[0]) - 0xDC00:02X}>", text)


def spell(data: bytes) -> str:
    return data.decode("latin-1").translate(_LETTERS)


def unspell(name: str) -> bytes | None:
    """None if `name` is not written in this alphabet."""
    try:
        return name.translate(_BYTES).encode("latin-1")
    except UnicodeEncodeError:
        return None
