import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from coursework.rosters.students import RosterEntry, read_roster
from tests.school import Room, browser_as
from tokenizers_app.readers import ReadError

BOTH = [RosterEntry("Ana López", "0042"), RosterEntry("Ben Müller", "0043")]
PLAIN = "Name,Student ID\nAna López,0042\nBen Müller,0043\n"


def xlsx(*sheets, id_format="General"):
    book, out = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in sheet["B"]:
            cell.number_format = id_format
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeffStudent #\tLast Name\tFirst Name\r\n0042\tLópez\tAna\r\n0043\tMüller\tBen",
        "sep=;\nName;Vorname;Schüler-ID\nLópez;Ana;0042\nMüller;Ben;0043\n",
        "Nom;Prénom;Matricule\nLópez;Ana;0042\nMüller;Ben;0043\n",
        "Students\nClass 7B\n\n" + PLAIN + ",\nTotal: 2,\nExported on 3 September,\n",
        'NAME, student_id, Email\n" Ana  López ", ="0042", a@example.org\nBen Müller, \'0043,\n',
        PLAIN + PLAIN,
        PLAIN.replace("0042", "0042.0"),
        "First name,Surname,Name,ID number\nAna,López,a,0042\nBen,Müller,b,0043\n",
    ],
)
def test_rosters_are_read_as_schools_export_them(text):
    assert read_roster(text.encode()) == BOTH


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_a_roster_need_not_be_utf8(encoding):
    assert read_roster(PLAIN.encode(encoding)) == BOTH


def test_a_workbooks_ids_are_read_as_excel_shows_them():
    rows = [["Class 7B"], [], ["Name", "Student ID"], ["Ana López", 42], ["Ben Müller", 43.0]]
    assert read_roster(xlsx([["Read me"]], rows, id_format="0000")) == BOTH


def test_a_canvas_gradebook_is_a_roster():
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10\n"López, Ana",311,S-7,ana@example.org,7B,9\n'
        '"Student, Test",999,,x,7B,\n'
    )
    assert read_roster(text.encode()) == [RosterEntry("López, Ana", "S-7", "311")]


@pytest.mark.parametrize("header", ["", "Name\n"])
def test_a_bare_list_of_names_is_a_roster(header):
    names = read_roster(f"{header}Ana L\n\nMüller, Ben\nAna 2\n".encode())
    assert names == [RosterEntry("Ana L"), RosterEntry("Müller, Ben"), RosterEntry("Ana 2")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no students"),
        (b"Who,Number\nAna,0042\n", "No column of names"),
        (b"Name,ID\nAna,1\nBen,1\n", "Rows 2 and 3"),
        (b"Name\nAna\nana\n", "Rows 2 and 3"),
        (b"Name,ID\nAna,1\n,2\n", "Row 3 has the id 2 but no name"),
        (b"Name,ID\nLopez, Ana,1\n", "Put quotes"),
        (b'Name,ID\n"Ana,1\nBen,2\n', "quote"),
        (b"Name,ID\nAna,1.23457E+11\n", "rounded"),
        (b"PK\x03\x04 and no more", "not a CSV or xlsx"),
        (b"%PDF-1.7\n", "not a CSV or xlsx"),
        (b"\xd0\xcf\x11\xe0" + bytes(range(256)), "not a CSV or xlsx"),
        (xlsx([["Name"], ["Ana"]], [["Name"], ["Ben"]]), "Several sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        read_roster(data)


def send(room, text, **fields):
    response = room.api.post(room.path("roster/"), {"text": text, **fields})
    return [each["outcome"] for each in response.json()["students"]]


def test_importing_twice_adds_nobody_twice_and_every_slip_signs_in(room):
    assert send(room, PLAIN, dry_run=True) == send(room, PLAIN) == ["new", "new"]
    assert send(room, PLAIN) == ["already in", "already in"]
    slips = room.read("slips/")["results"]
    assert [slip["username"] for slip in slips] == ["ana.lopez", "ben.muller"]
    assert {browser_as().post("/sign-in/", slip).status_code for slip in slips} == {302}


def test_a_student_who_joined_by_code_gets_their_id_and_keeps_their_password(room, ana):
    assert send(room, "Name,ID\nAna,7\n") == ["already in"]
    assert room.classroom.students().get().student_id == "7"
    assert room.read("slips/")["results"] == []


def test_a_student_who_joined_without_their_accents_is_found(room):
    room.enrol("jose")
    assert send(room, "Name,ID\nJosé,7\n") == ["already in"]


def test_names_that_differ_only_by_an_accent_stay_two_students(room):
    room.enrol("hoa")
    assert send(room, "Name\nHoà\nHoa\n") == ["new", "already in"]
    assert send(room, "Name\nHoà\nHoa\n") == ["already in", "already in"]


def test_two_students_with_one_name_stay_two(room):
    send(room, "Name,ID\nAna,1\nAna,2\n")
    assert sorted(each["username"] for each in room.read("slips/")["results"]) == ["ana", "ana2"]


def test_an_account_carries_over_only_between_the_same_teachers_classes(room, other_room):
    send(room, PLAIN)
    assert send(Room.of(room.teacher.user), PLAIN) == ["keeps their account"] * 2
    assert send(other_room, PLAIN) == ["new"] * 2


def test_a_roster_too_long_for_a_class_adds_nobody(room):
    text = "Name,ID\n" + "".join(f"Ana,{number}\n" for number in range(1_000))
    assert "at most 1,000" in room.api.post(room.path("roster/"), {"text": text}).text
    assert not room.classroom.students().exists()


def test_the_page_shows_what_it_read_before_it_imports(room):
    browser, path = browser_as(room.teacher.user), "/" + room.path("roster/")
    file = SimpleUploadedFile("7B.xlsx", xlsx([["Name", "ID"], ['López, "Ana"', "0042"]]))
    preview = browser.post(path, {"file": file})
    assert not room.classroom.students().exists()
    browser.post(path, {"text": preview.context["text"], "confirm": ""})
    student = room.classroom.students().get()
    assert (student.name, student.student_id, student.canvas_id) == ('López, "Ana"', "0042", "")
