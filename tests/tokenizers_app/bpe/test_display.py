import pytest

from tokenizers_app.bpe.spelling import display_text


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (b"a <b> c", "a <b> c"),
        (b"\xf0\x9f", "<0xF0><0x9F>"),
        (b"\x8a\xc3\xa9 \xe0", "<0x8A>é <0xE0>"),
        (b"\xed\xa0\x80", "<0xED><0xA0><0x80>"),
        (b"\xef\xbf\xbd", "\ufffd"),
    ],
)
def test_only_bytes_of_incomplete_characters_are_shown_as_bytes(data, shown):
    assert display_text(data) == shown
