"""Finding the names and the ids among a roster's columns."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

Row = Sequence[str]

# Each list has the surest heading first. Case, accents, spaces and punctuation are ignored.
_WHOLE_NAME = (
    "student name, full name, pupil name, student full name, name, names, student, students, "
    "pupil, pupils, learner, display name, last name first name, first name last name, last first, "
    "schüler, schülerin, schüler in, nom complet, élève, nom, nombre completo, alumno, estudiante, "
    "nombre, nome, naam, фио, 姓名"
)
_GIVEN_NAME = (
    "preferred first name, first name, given name, forename, first, student first name, "
    "preferred forename, legal forename, legal first name, given names, vorname, prénom, voornaam, "
    "имя"
)
_FAMILY_NAME = (
    "last name, family name, surname, last, student last name, preferred surname, legal surname, "
    "legal last name, nachname, familienname, nom de famille, apellidos, apellido, cognome, "
    "sobrenome, achternaam, фамилия"
)
_STUDENT_ID = (
    "sis user id, student id, student number, student no, student id number, id number, sis id, "
    "pupil id, pupil number, local id, org defined id, unique user id, admission number, "
    "admission no, adno, upn, roll number, roll no, identifier, matrikelnummer, schülernummer, "
    "schüler id, matricule, matrícula, 学号, sourced id, user id, id"
)


@dataclass(frozen=True)
class Columns:
    whole_name: int | None
    given_name: int | None
    family_name: int | None
    student_id: int | None
    canvas_id: int | None

    def name_in(self, row: Row) -> str:
        whole, given, family = (
            cell(row, at) for at in (self.whole_name, self.given_name, self.family_name)
        )
        # Beside "Vorname", a column called "Name" holds only the family name; and so on.
        if given and not family:
            family = "" if given in whole.replace(",", " ").split() else whole
        elif family and not given:
            given = "" if family in whole else whole
        return f"{given} {family}" if given and family else whole or given or family


def cell(row: Row, at: int | None) -> str:
    return row[at].strip() if at is not None and at < len(row) else ""


def columns_of(header: Row) -> Columns | None:
    """The columns that a header row names, or None if it has no heading for a name."""
    keys = [_key(heading) for heading in header]

    def find(headings: str) -> int | None:
        return next(
            (keys.index(key) for key in map(_key, headings.split(",")) if key in keys), None
        )

    names = find(_WHOLE_NAME), find(_GIVEN_NAME), find(_FAMILY_NAME)
    if names == (None, None, None):
        return None
    if find("section") is not None and find("sis user id, sis login id") is not None:
        return Columns(*names, student_id=find("sis user id"), canvas_id=find("id"))
    return Columns(*names, student_id=find(_STUDENT_ID), canvas_id=None)


def _key(heading: str) -> str:
    words = re.sub(r"\(.*\)|['’]s\b", "", heading[:100].replace("#", "number"))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).casefold()))
