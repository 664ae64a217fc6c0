import csv
import io
import json
import re
import zipfile

import pytest

from tests.tokenizers_app.readers.samples import found, read, refusal, text_of, xlsx, zipped
from tokenizers_app.readers import EVERY_COLUMN, Limits, Skipped

ANSWERS = ["Puff saw a café, and went in.", 'She said "no"; he left.', "Rain\nall day", "Fine."]
HEADER = ["No", "Email", "What happened?", "Mark"]
ROWS = [[n, f"student.number.{n}@school.example", text, 7] for n, text in enumerate(ANSWERS)]
TEXT = "\n".join(ANSWERS) + "\n"
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LAYOUTS = {
    "plain": [HEADER, *ROWS],
    "title": [["Class 7B, spring term"], [], HEADER, *ROWS],
    "padded title": [["Exported", "today", "", ""], ["", "", "", ""], HEADER, *ROWS],
    "empty rows": [[], HEADER, [], ROWS[0], ["", "", "", ""], *ROWS[1:], []],
    "no header": ROWS,
    "header again": [HEADER, *ROWS[:2], HEADER, *ROWS[2:]],
    "margin": [["", *row] for row in [HEADER, *ROWS]],
    "one column": [["Antwort"], *([text] for text in ANSWERS)],
    "one column, title": [["Class 7B"], [], ["Antwort"], *([text] for text in ANSWERS)],
    "one column, no header": [[text] for text in ANSWERS],
}


def saved(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_separators_titles_and_empty_rows_do_not_matter(layout, separator):
    assert text_of("a.csv", saved(LAYOUTS[layout], delimiter=separator)) == TEXT


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nor_do_they_in_a_workbook(layout):
    assert text_of("a.xlsx", xlsx(Sheet=LAYOUTS[layout])) == TEXT


def test_excels_separator_hint_and_utf16_are_understood():
    content = "sep=;\r\n" + saved([HEADER, *ROWS], delimiter=";")
    assert text_of("a.csv", content.encode("utf-16")) == TEXT


def test_the_columns_are_listed_with_the_one_chosen():
    result, _ = found("a.csv", saved([HEADER, *ROWS]))
    assert (result.columns, result.column) == (tuple(HEADER), "What happened?")


@pytest.mark.parametrize("column", ["Mark", "mark", "4"])
def test_a_column_is_picked_by_name_or_number(column):
    assert text_of("a.csv", saved([HEADER, *ROWS]), column=column) == "7\n" * 4


def test_an_unknown_column_lists_the_real_ones():
    assert "No, Email, What happened?" in refusal("a.csv", saved([HEADER, *ROWS]), column="Essay")


def test_unquoted_commas_in_a_single_column_are_text():
    lines = "Well, it rained.\nThen, at last, it stopped.\nYes, really.\n"
    assert text_of("a.csv", "text\n" + lines) == lines
    assert text_of("a.csv", lines) == lines


def test_unquoted_commas_in_the_last_column_are_text():
    assert text_of("a.csv", "id,text\n1,Well, it rained\n2,Sun\n") == "Well, it rained\nSun\n"


def test_unquoted_commas_elsewhere_are_refused_not_cut():
    assert "more cells" in refusal("a.csv", "text,id\nWell, it rained,1\nSun all day,2\nFog,3\n")


def test_quotes_in_a_tsv_may_be_just_quotes():
    content = 'id\ttext\n1\t"Hello," she said\n2\t"Bye\n'
    assert text_of("a.tsv", content) == '"Hello," she said\n"Bye\n'


def test_an_unclosed_quote_names_its_line():
    assert "line 3" in refusal("a.csv", 'id,text\n1,fine\n2,"never closed\n3,lost\n')


def test_a_cell_may_be_a_whole_book():
    book = "word " * 100_000
    assert text_of("a.csv", f'id,text\n1,"{book}"\n') == book + "\n"


def test_the_teacher_can_say_what_a_text_file_is():
    content = saved([HEADER, *ROWS], delimiter="\t", lineterminator="\n")
    assert text_of("a.txt", content, read_as="table") == TEXT
    assert text_of("a.tsv", content, read_as="text") == content


def test_each_sheet_is_a_document_however_short():
    book = xlsx(Ada=[["I ran."]], B=[HEADER, *ROWS], Empty=[[" "]], Bo=[["Fog."], ["Rain."]])
    texts = {result.name: text for result, text in read("a.xlsx", book)}
    assert texts == {"a.xlsx/Ada": "I ran.\n", "a.xlsx/B": TEXT, "a.xlsx/Bo": "Fog.\nRain.\n"}


def with_parts_changed(book, change):
    with zipfile.ZipFile(io.BytesIO(book)) as old:
        return zipped({name: change(old.read(name).decode()) for name in old.namelist()})


def test_a_hidden_sheet_has_a_line_of_its_own():
    book = xlsx(Key=[["secret"]], A=[HEADER, *ROWS])
    book = with_parts_changed(book, lambda part: part.replace('"visible" r:', '"hidden" r:', 1))
    (hidden, _), (_, text) = read("a.xlsx", book)
    assert (hidden, text) == (Skipped("a.xlsx/Key", "This sheet is hidden."), TEXT)


def test_a_strict_workbook_is_read():
    def strict(part):
        usual = r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
        return re.sub(usual, r"purl.oclc.org/ooxml/\1", part)

    assert text_of("a.xlsx", with_parts_changed(xlsx(A=[HEADER, *ROWS]), strict)) == TEXT


def test_an_empty_workbook_says_so():
    assert "empty" in refusal("a.xlsx", xlsx(A=[]))


WORDS = [["cat"], ["elephant"], ["name"], ["giraffe"]]


def test_a_list_of_words_has_no_heading_until_the_teacher_says_so():
    result, text = found("a.csv", saved(WORDS))
    assert (text.split(), result.layout.is_sure) == (["cat", "elephant", "name", "giraffe"], False)
    result, text = found("a.csv", saved(WORDS), heading=True)
    assert (text.split(), result.layout.is_sure) == (["elephant", "name", "giraffe"], True)


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("ice cream\nbody\ncat\ndog\n", "body"),
        ("English,German\ncat,Katze\nword,Wort\nowl,Eule\n", "Katze"),
        ("We ran\nwe hid\nin the rain.\n\nChorus\nRun, fox, run away.\n", "we hid"),
    ],
)
def test_a_word_further_down_is_no_heading(content, first):
    assert first in text_of("a.csv", content)


def test_merged_cells_above_the_heading_are_a_title():
    assert text_of("a.csv", "Who,,Work\nNo,Student,Story\n1,Ana,It rained.\n") == "It rained.\n"


def test_a_column_that_is_asked_for_by_name_has_a_heading():
    assert text_of("a.csv", "english,german\ncat,Katze\n", column="German") == "Katze\n"


def test_every_guess_can_be_overruled():
    content = "a;text\nb;c,d\ne;f,g\n"
    assert text_of("a.csv", content) == "c,d\nf,g\n"
    assert text_of("a.csv", content, heading=False, column="1") == "a\nb\ne\n"
    assert text_of("a.csv", content, first_row=2, roles=["text", "text"]) == "b\nc,d\ne\nf,g\n"
    chosen = {"separator": "comma", "heading": False, "roles": ["", "text"]}
    assert text_of("a.csv", content, **chosen) == "d\ng\n"
    assert text_of("a.csv", content, separator="none", heading=False) == content


def test_the_rows_that_are_left_out_are_shown_with_their_numbers():
    layout = found("a.csv", "Class 7B\n\nid,text\n1,Well, it rained\n")[0].layout
    assert (layout.first_row, layout.heading, layout.roles) == (3, True, ["", "text"])
    assert layout.rows == [
        (1, ["Class 7B", ""]),
        (3, ["id", "text"]),
        (4, ["1", "Well, it rained"]),
    ]


@pytest.mark.parametrize(
    ("choice", "cause"), [({"first_row": 9}, "row 9"), ({"roles": ["", ""]}, "marked as text")]
)
def test_a_choice_that_leaves_no_text_says_so(choice, cause):
    assert cause in refusal("a.csv", "id,text\n1,Sun\n", **choice)


def test_excels_escaped_line_end_is_a_line_end():
    assert text_of("a.xlsx", xlsx(Sheet=[["text"], ["a_x000D_\nb"]])) == "a\nb\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\r\n\r\n".join(map(json.dumps, RECORDS))),
        ("no-extension", "\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"count": 4, "data": RECORDS})),
        ("a.json", json.dumps(ANSWERS)),
        ("a.json", f"// exported today\n```json\n{json.dumps(RECORDS)}\n```"),
    ],
)
def test_json_gives_its_text_field_in_any_layout(name, content):
    assert text_of(name, content) == TEXT


def test_a_json_list_is_streamed_not_held_whole():
    content = json.dumps([{"n": 1.5e300, "text": "é" * 50}] * 20_000)
    assert text_of("a.json", content, Limits(record_characters=500)) == ("é" * 50 + "\n") * 20_000


def test_half_a_character_in_another_field_does_no_harm():
    assert text_of("a.jsonl", '{"text": "a", "user": "\\ud83e"}') == "a\n"


def test_a_nested_field_can_be_picked():
    content = '{"text": "t", "messages": [{"content": "a"}, {"content": "b"}]}'
    assert text_of("a.jsonl", content, column="messages.content") == "a\nb\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text": "a"}\n{"text": oops}\n', "Line 2"),
        ('[{"text": "a"}, ', "closing"),
        ('{"text": "\\ud83e"}', "surrogate"),
        ("[1, 2]", "no text"),
    ],
)
def test_bad_json_is_refused_by_cause(content, cause):
    assert cause in refusal("a.jsonl", content)


def test_a_table_can_be_had_whole():
    rows = text_of("a.csv", "Title\n\nen,de\ncat,Katze\n,Ei\n", column=EVERY_COLUMN)
    assert rows == '["en", "de"]\n["cat", "Katze"]\n["", "Ei"]\n'


def test_short_answers_win_over_the_names_beside_them():
    assert text_of("a.csv", "student,answer\nAnabel,yes\nBoris,no\n") == "yes\nno\n"


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Who,Role,Feedback", ["Ana,parent,{}", "Bo,student,{}", "Cy,student,{}"]),
        ("No,Role,Feedback", ["1,parent,{}", "2,parent,{}", "3,student,{}"]),
        ("Who,How do you chat?,Feedback", ["Ana,Phone,{}", "Bo,Text,{}", "Cy,Letter,{}"]),
        ("", ["Ana,student,{}", "Bo,student,{}", "Cy,student,{}"]),
    ],
)
def test_an_answer_that_sounds_like_a_heading_loses_no_rows(header, rows):
    texts = ["It rained all day long.", "The sun came out at last.", "We all went home."]
    content = "\n".join([header, *map(str.format, rows, texts)])
    assert text_of("a.csv", content).splitlines() == texts


def test_a_title_as_wide_as_the_table_is_still_a_title():
    content = "Class,7B\nTerm,spring\nstudent,answer\nAna,It rained.\nBo,It cleared.\n"
    assert text_of("a.csv", content) == "It rained.\nIt cleared.\n"


def test_rows_that_are_numbered_by_key_are_all_read():
    by_column = {name: {n: row[at] for n, row in enumerate(ROWS)} for at, name in enumerate(HEADER)}
    assert text_of("a.json", json.dumps(by_column)) == TEXT
    assert text_of("a.json", json.dumps(dict(enumerate(RECORDS)))) == TEXT


def test_columns_that_are_numbered_by_key_stay_apart():
    assert text_of("a.json", json.dumps([dict(enumerate(row)) for row in ROWS])) == TEXT


def test_a_table_saved_as_txt_is_left_whole_and_pointed_out():
    content = "name\tanswer\nAna\tIt rained.\nBo\tIt cleared.\n"
    result, text = found("a.txt", content.encode("utf-16"))
    assert (text, "looks like a table" in result.note) == (content, True)
    assert not found("a.txt", content, read_as="text")[0].note
    assert not found("a.txt", "\tOne paragraph.\n\tA second.\n\tA third.\n")[0].note


def test_a_web_table_that_calls_itself_a_workbook_gives_its_cells_not_its_tags():
    assert text_of("a.xls", "<table><tr><td>It rained.</td></tr></table>") == "It rained.\n"


def test_a_header_alone_says_so():
    assert "no rows" in refusal("a.csv", "student,answer\n")
