"""No mark falls when version 1's data is counted by today's rule.

Students with random answers are added to the stored site: before they joined, before the lesson
was assigned, beyond the limit, and after they were removed.
"""

import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from random import Random
from zipfile import ZipFile

import pytest

from tests.harness.site import Site

from .stored import Stored
from .test_upgrade import lay_out

STORED = Stored("version_1")
KEYS = ["bytes", "name", "why", "count"]
LIMIT = 2
TODAYS_MARKS = """
    from coursework.gradebook.marks import work_of
    from coursework.models import Assignment

    assignment = Assignment.objects.get(pk=assignment_id)
    result = {
        student.pk: [mark.score for mark in work_of(student, assignment).marks]
        for student in assignment.classroom.memberships.all()
    }
"""


def invented_students():
    """Their rows by table, and their marks as version 1 gave them."""
    dice, stored, ids = Random(1), STORED.rows(), STORED.site["ids"]
    (assignment,) = (row for row in stored["lessons_assignment"] if row["id"] == ids["assignment"])
    (ben,) = (row for row in stored["classrooms_membership"] if row["id"] == ids["ben"])
    (account,) = (row for row in stored["classrooms_user"] if row["id"] == ben["user_id"])
    (answer, *_) = (row for row in stored["lessons_answer"] if row["user_id"] == ben["user_id"])

    def at(minutes):
        return datetime.fromisoformat(assignment["created_at"]) + timedelta(minutes=minutes)

    users, members, answers, marks = [], [], [], {}
    for number in range(100, 140):
        joined, removed = dice.choice([-6, -6, 2]), dice.choice([None, None, 6])
        pk, own = f"student{number}", {"user_id": number}
        users.append(account | {"id": number, "username": pk})
        stay = {"joined_at": at(joined), "removed_at": removed and at(removed)}
        members.append(ben | own | stay | {"id": pk})
        marks[pk] = []
        for key in KEYS:
            times = sorted(dice.sample(range(-9, 10, 2), dice.randint(0, 6)))
            given = [(time, dice.choice([0, 0, 0.5, 1])) for time in times]
            for attempt, (time, score) in enumerate(given, 1):
                row = {"key": key, "attempt": attempt, "score": score, "created_at": at(time)}
                answers.append(answer | own | row | {"id": f"answer{len(answers)}"})
            in_class = [score for time, score in given if joined < time < (removed or 99)]
            marks[pk].append(max(in_class[:LIMIT], default=None))
    rows = {"classrooms_user": users, "classrooms_membership": members, "lessons_answer": answers}
    return rows, marks


def in_sqlite(column, value):
    if column in ("question", "response"):
        return json.dumps(value)
    return str(value).removesuffix("+00:00") if isinstance(value, datetime | str) else value


def write_database(site, rows):
    lay_out(site, STORED)
    with closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as database, database:
        for table, added in rows.items():
            columns, places = ", ".join(added[0]), ", ".join("?" * len(added[0]))
            values = [[in_sqlite(*cell) for cell in row.items()] for row in added]
            database.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", values)


def upgrade_database(site, rows, folder):
    write_database(site, rows)
    site.run("migrate")


def restore_backup(site, rows, folder):
    with ZipFile(STORED.backup) as old, ZipFile(folder / "backup.zip", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if added := rows.get(name.removesuffix(".jsonl")):
                content += json.dumps([[*row.values()] for row in added], default=str).encode()
            elif name == "manifest.json":
                manifest = json.loads(content)
                manifest["rows"] |= {t: manifest["rows"][t] + len(rows[t]) for t in rows}
                content = json.dumps(manifest)
            new.writestr(name, content)
    site.run("restore", folder / "backup.zip")


@pytest.mark.parametrize("upgrade", [upgrade_database, restore_backup])
def test_no_mark_falls_in_the_upgrade(upgrade, tmp_path):
    rows, released = invented_students()
    with Site(tmp_path) as site:
        upgrade(site, rows, tmp_path)
        today = site.python(TODAYS_MARKS, assignment_id=STORED.site["ids"]["assignment"])
    pairs = [pair for pk in released for pair in zip(released[pk], today[pk], strict=True)]
    assert [was is None for was, _ in pairs] == [now is None for _, now in pairs]
    assert [(was, now) for was, now in pairs if was and now < was] == []
    assert any(was == 0 and now == 1 for was, now in pairs)  # right at a later try in practice
