import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from coursework.rosters.students import RosterEntry, read_roster
from tests.school import Room, browser_as
from tests.tokenizers_app.readers.samples import class_file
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
    assert read_roster(text.encode()) == [RosterEntry("López, Ana", "S-7", "311", ("7B",))]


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
        (b"Name\n" + b"a\n" * 500_000, "too much text"),
        (b"%PDF-1.7\n", "not a CSV or xlsx"),
        (b"\xd0\xcf\x11\xe0" + bytes(range(256)), "not a CSV or xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        read_roster(data)


@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("roster-preferred.csv", [("Ada Fox", "2001"), ("Bo Fox", "2002"), ("Bob Hare", "2003")]),
        ("roster-moodle-de.csv", [("Ada Fuchs", "007")]),
        ("roster-two-surnames.csv", [("Ada Zorro Gil", "")]),
    ],
)
def test_class_files_give_their_students(name, students):
    assert read_roster(class_file(name)) == [RosterEntry(*each) for each in students]


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("Student_Number,First_Name,Middle_Name,Last_Name,Section", "7,Ada,May,Fox,7B"),
        (
            "Legal Forename,Preferred Forename,Legal Surname,Preferred Surname,UPN,Reg",
            "Ada,,Fox,,7,7B",
        ),
        ("sourcedId,givenName,familyName,identifier,class", "x1,Ada,Fox,7,7B"),
        ("First name,Last name,ID number,Email address,Groups", "Ada,Fox,7,a@example.org,7B"),
        ("Last Name,First Name,Username,Student ID,Section", "Fox,Ada,afox,7,7B"),
        ("OrgDefinedId,Last Name,First Name,Sections", "7,Fox,Ada,7B"),
        ("Name;Vorname;Klasse;Schülernummer", "Fox;Ada;7B;7"),
        ("Nom;Prénom;Numéro d’identification;Classe", "Fox;Ada;7;7B"),
        ("Nombre,Apellido(s),Número de ID,Grupos", "Ada,Fox,7,7B"),
        ("Name,First name,ID,Class", "Ada Fox,Ada,7,7B"),
        ("Name, Student No., Class", "Ada Fox, 7, 7B"),
    ],
)
def test_school_systems_headings_are_known(heading, row):
    assert read_roster(f"{heading}\n{row}\n") == [RosterEntry("Ada Fox", "7", "", ("7B",))]


@pytest.mark.parametrize(
    "names",
    [
        ["María de los Ángeles de la Cruz Zorro Gil", "Bo Fox"],
        ["Ada", "Fox, Bo", "Hare, Cy", "Mole, Di"],
        ["Fox, Ada", "Hare, Reg"],
        ["Ada Fox", "Nia", "Reg", "Ada Fox 2", "Bo Fox (7A)"],
    ],
)
def test_no_pasted_name_is_lost(names):
    assert read_roster("\n".join(names)) == list(map(RosterEntry, names))


@pytest.mark.parametrize(
    ("text", "name"), [("Name\nFox, Ada\nHare, Bo", "Fox, Ada"), ("Ada\tFox\nBo\tHare", "Ada Fox")]
)
def test_a_name_in_two_cells_is_put_together_as_it_was_typed(text, name):
    assert read_roster(text)[0] == RosterEntry(name)


def test_the_surest_id_wins_though_a_pupil_has_none():
    students = read_roster("Student ID,Name,ID\n007,Ada Fox,1\n,Bob Hare,2")
    assert [each.student_id for each in students] == ["007", ""]


@pytest.mark.parametrize("title", ["Class,7A,Period,3\n", "Class,7A\nTeacher,Ms Owl\n\n"])
def test_a_line_that_names_the_class_is_no_heading(title):
    assert read_roster(f"{title}Name,Grade\nAda Fox,1") == [RosterEntry("Ada Fox")]


def test_a_cell_may_list_several_sections_of_any_length():
    [ada] = read_roster(f'Name,Groups\nAda,"Lab, 7B, and {"x" * 200}"')
    assert ada.sections == ("Lab", "7B", "x" * 100)


def test_the_teacher_can_say_what_each_column_is():
    choices = {"heading": True, "roles": ["surname", "", "first_name", "id"]}
    assert read_roster("A,B,C,D\nFox,x,Ada,7", **choices) == [RosterEntry("Ada Fox", "7")]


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
    browser.post(path, {"kept": preview.context["kept"], "confirm": ""})
    student = room.classroom.students().get()
    assert (student.name, student.student_id, student.canvas_id) == ('López, "Ana"', "0042", "")


def test_a_table_that_cannot_be_guessed_is_shown_so_that_it_can_be_corrected(room):
    browser, path = browser_as(room.teacher.user), "/" + room.path("roster/")
    sent = {"text": "Who,Number\nAna,0042\n"}
    assert "Say which column holds them" in browser.post(path, sent).text
    assert "0042" in browser.post(path, sent | {"confirm": ""}).text
    browser.post(path, sent | {"heading": "true", "roles": ["name", "id"], "confirm": ""})
    assert names_and_ids(room) == {"Ana": "0042"}


def test_choices_made_for_one_sheet_import_no_other(room):
    browser, path = browser_as(room.teacher.user), "/" + room.path("roster/")
    book = xlsx([["Name", "ID"], ["Ana", 1]], [["ID", "Name"], [2, "Ben"]])
    first = browser.post(path, {"file": SimpleUploadedFile("a.xlsx", book)}).context
    assert not first["sheet"].layout.is_sure
    choices = {"initial-sheet": "Sheet1", "sheet": "Sheet2", "roles": ["name", "id"]}
    second = browser.post(path, {"kept": first["kept"], "confirm": "", **choices}).context
    assert (second["sheet"].layout.roles, names_and_ids(room)) == (["id", "name"], {})


def test_a_script_names_the_sheet_and_is_told_what_was_left_out(room):
    def post(**fields):
        book = xlsx([["Name"], ["Ana"]], [["Name"], ["Ben"], ["Total: 1"]])
        sent = {"file": SimpleUploadedFile("a.xlsx", book), **fields}
        return room.api.post(room.path("roster/"), sent, format="multipart")

    assert "Several sheets" in post().text
    assert "no such sheet" in post(sheet="7B").text
    answer = post(sheet="Sheet2").json()
    assert (answer["left_out"], names_and_ids(room)) == ({"3": "Total: 1"}, {"Ben": ""})
    assert answer["read"]["notes"] == ["The sheet “Sheet1” is left out."]


def names_and_ids(room):
    return dict(room.classroom.students().values_list("name", "student_id"))


def test_a_corrected_roster_corrects_names(room):
    send(room, "Name,ID\nFox,1\nFox,2\nJon Mol,3\nana lopez,\n")
    text = "Name,ID\nAda Fox,1\nBo Fox,2\nJohn Mole,3\nAna López,\n"
    steps = room.api.post(room.path("roster/"), {"text": text}).json()["students"]
    assert [step["old_name"] for step in steps] == ["Fox", "Fox", "Jon Mol", "ana lopez"]
    assert names_and_ids(room) == {"Ada Fox": "1", "Bo Fox": "2", "John Mole": "3", "Ana López": ""}


@pytest.mark.parametrize("name", ["Cy Hare", "Bo Fox"])
def test_a_row_with_another_students_id_changes_nobody_unless_the_teacher_insists(room, name):
    send(room, "Name,ID\nAda Fox,1\nBo Fox,2\n")
    assert send(room, f"Name,ID,Class\n{name},1,7B\n") == ["id is taken"]
    assert names_and_ids(room) == {"Ada Fox": "1", "Bo Fox": "2"}
    send(room, f"Name,ID\n{name},1\n", rename=True)
    assert room.classroom.students().values_list("name", "sections").get(student_id="1") == (
        name,
        [],
    )


def test_a_student_who_is_listed_under_another_id_is_not_renamed_as_their_sister(room):
    send(room, "Name,ID\nAda Fox,1\n")
    assert send(room, "Name,ID\nEve Fox,1\nAda Fox,2\n")[0] == "id is taken"


def test_sections_are_gathered_replaced_and_kept_by_a_roster_without_any(room):
    for text, sections in [
        ("Name,ID,Section\nAna,1,7A\nAna,1,Lab\n", ["7A", "Lab"]),
        ("Name,ID,Section\nAna,1,7B\n", ["7B"]),
        ("Name,ID\nAna,1\n", ["7B"]),
    ]:
        send(room, text)
        assert room.classroom.students().get().sections == sections
