"""Characters that a word processor stores as a code in a symbol font, or as a field."""

import re

from .markup import OBJECT

_LOW = "∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ"
_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
SYMBOL_FONTS = {
    "Symbol": dict([*enumerate(f" !{_LOW}", 32), *enumerate(_HIGH, 160), (242, "∫")]),
    "Wingdings": dict(zip(b" JKL\xdf\xe0\xe7\xe8\xfb\xfc\xfe", " ☺😐☹←→⇐⇒✗✓☑", strict=True)),
    **{font: {32: " "} for font in ("Wingdings 2", "Wingdings 3", "Webdings")},
}
PRIVATE = "[\uf020-\uf0ff]"  # a code plus 0xF000, which is how an unknown one stays


def in_font(text: str, font: str, codes: str = f"[ -\xff]|{PRIVATE}") -> str:
    """The characters that a font draws for this text: in Symbol, "m" is "μ"."""
    if not (drawn := SYMBOL_FONTS.get(font)):
        return text
    return re.sub(codes, lambda c: drawn.get(ord(c[0]) % 256, chr(0xF000 | ord(c[0]))), text)


def field_text(instruction: str) -> str:
    """What a field shows, for the kinds of which Word stores no result."""
    if symbol := re.match(r'\s*SYMBOL (\d{1,5}) +\\f "([^"]*)"', instruction):
        return in_font(chr(int(symbol[1])), symbol[2])
    if instruction.lstrip().upper().startswith("EQ "):
        ruby = re.search(r"\\s\\(?:up|do) ?\d+\([^()]*\)[,;]([^()]*)\)", instruction)
        return ruby[1] if ruby else OBJECT
    prompt = re.match(r"\s*MACROBUTTON +\S+ +(.*\S)", instruction)
    return prompt[1] if prompt else ""
