from urllib.parse import unquote

import pytest

from bpe_common.downloads import attachment


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("../My “cats”\r\n7B", '"my-cats-7b.txt"'),
        ("कक्षा सात", "''कक्षा-सात.txt"),
        ("???", '"download.txt"'),
        ("a" * 200, f'"{"a" * 60}.txt"'),
    ],
)
def test_a_download_keeps_the_words_of_its_name(name, ending):
    assert unquote(attachment(name, ".txt")["Content-Disposition"]).endswith(ending)
