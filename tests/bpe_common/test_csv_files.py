import csv
import io

import pytest

from bpe_common.csv_files import csv_file
from tokenizers_app.bpe import train
from tokenizers_app.bpe.formats import export

WRITTEN = {
    "=1+1": "'=1+1",
    "+a": "'+a",
    "-a": "'-a",
    "@SUM(A1)": "'@SUM(A1)",
    "＝1": "'＝1",
    "  =1": "'  =1",
    '"=1': "'\"=1",
    "a;=1": "a;'=1",
    'a; "@b;-c': "a;' \"@b;'-c",
    "a\t=1": "a\t'=1",
    "a\n=1": "a\n'=1",
    "a=1": "a=1",
    "a; b": "a; b",
    "": "",
}


def rows_of(data, **dialect):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def test_text_that_could_start_a_formula_gets_an_apostrophe():
    assert rows_of(csv_file([WRITTEN])) == [list(WRITTEN.values())]


def test_numbers_stay_numbers():
    assert rows_of(csv_file([[-1, -0.5, None]])) == [["-1", "-0.5", ""]]


def test_a_file_made_in_the_browser_follows_the_same_rule(page):
    page.goto("/")
    script = """async (row) => {
        const { csvFile } = await import("/static/site/table.js");
        return [...new Uint8Array(await csvFile([row]).arrayBuffer())];
    }"""
    data = bytes(page.evaluate(script, [*WRITTEN, -1, -0.5]))
    assert rows_of(data) == [[*WRITTEN.values(), "-1", "-0.5"]]


@pytest.mark.parametrize("delimiter", ",;")
def test_a_tokenizers_merges_hold_no_formula_however_the_file_is_split(delimiter):
    tokenizer = train(["a;=1+1 a;=1+1 b;@c b;@c"], 20, split="whitespace")
    rows = rows_of(export(tokenizer, "csv").data, delimiter=delimiter)
    cells = [cell for row in rows for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
