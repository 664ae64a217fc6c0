"""Checks that run inside an upgraded site, in this order. The last ones change it."""

import base64
import json
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils.duration import duration_iso_string

from classrooms.models import User
from lessons.coursework.models import Assignment, Challenge, Override

from .comparing import differences, without_added_columns
from .stored import Stored
from .visiting import Visitor, clock_stopped_at, work


def check(version):
    stored = Stored(version)
    site = UpgradedSite(stored)
    with clock_stopped_at(stored.site["moment"]):
        site.has_the_same_rows()
        site.gives_the_same_answers()
        site.keeps_permissions_on_their_models()
        site.keeps_the_admins_log_on_its_models()
        site.lets_the_same_people_in()
        site.trains_on_the_old_texts()
        site.takes_new_coursework()
        site.puts_old_students_in_sections()
        site.imports_the_exported_lesson()
        site.backs_up_every_table()


def as_in_a_backup(value):
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def by_key(rows, model):
    return {str([row[key.column] for key in model._meta.pk_fields]): row for row in rows}


class UpgradedSite:
    def __init__(self, stored):
        self.stored, self.rows = stored, stored.rows()
        self.old_ids = {row.get("id") for rows in self.rows.values() for row in rows}
        self.ids, self.keys = stored.site["ids"], stored.site["keys"]
        self.people = {name: Visitor(**keys) for name, keys in stored.site["people"].items()}
        self.teacher, self.room = self.people["teacher"], f"classes/{self.ids['class']}/"

    def has_the_same_rows(self):
        models = {m._meta.db_table: m for m in apps.get_models(include_auto_created=True)}
        for row in self.rows["django_content_type"]:
            del row["app_label"]  # a model may move to another app
        changed = []
        for table, released in self.rows.items():
            model = models[table]
            today = json.loads(json.dumps([*model._base_manager.values()], default=as_in_a_backup))
            released, today = by_key(released, model), by_key(today, model)
            changed += differences(released, today, self.old_ids, table)
        assert not changed, "\n".join(changed)

    def gives_the_same_answers(self):
        changed = []
        for line in self.stored.answers():
            who, method, path, fields = line["request"]
            today = self.people[who].ask(method, path, fields)
            if path.endswith(("gradebook/csv/", "gradebook/xlsx/")):
                today["content"] = without_added_columns(
                    line["answer"]["content"], today["content"]
                )
            changed += differences(line["answer"], today, self.old_ids, f"{who}: {method} {path} ")
        assert not changed, "\n".join(changed)

    def keeps_permissions_on_their_models(self):
        assert User.objects.get(username="helper").get_all_permissions() == {
            f"{Assignment._meta.app_label}.change_assignment",
            f"{Override._meta.app_label}.view_override",
        }
        stale = [each for each in ContentType.objects.all() if each.model_class() is None]
        assert not stale, stale
        assert Permission.objects.filter(codename="change_assignment").count() == 1

    def keeps_the_admins_log_on_its_models(self):
        challenge, browser = Challenge.objects.get(), self.people["admin"].browser
        entry = LogEntry.objects.get()
        assert entry.get_edited_object() == challenge
        assert challenge.name in browser.get(entry.get_admin_url()).text
        history = browser.get(f"/admin/lessons/challenge/{challenge.pk}/history/", follow=True)
        assert list(history.context_data["action_list"]) == [entry]

    def lets_the_same_people_in(self):
        assert self.teacher.browser.get("/api/v1/me/").json()["username"] == "teacher"
        assert self.teacher.get("me/")["username"] == "teacher"
        assert Visitor().sign_in("teacher", self.keys["password"]) == "teacher"
        username, password = self.keys["slip"]
        assert Visitor().sign_in(username, password) == username
        password = self.keys["password"]
        fields = {"username": "invited", "password1": password, "password2": password}
        Visitor().submit(self.keys["invitation"], **fields)
        assert User.objects.get(username="invited").role == "teacher"

    def trains_on_the_old_texts(self):
        work()
        assert self.teacher.get(f"runs/{self.ids['queued_run']}/")["state"] == "done"

        corpus = f"corpora/{self.ids['uploads']}/"
        (table,) = (f for f in self.teacher.get(corpus + "files/")["results"] if f["column"])
        self.teacher.do("PATCH", corpus + f"files/{table['id']}/", column="title")
        work()
        assert "roof" not in self.teacher.get(corpus + "text/")

    def takes_new_coursework(self):
        """Most of these rows are numbered by the database, which must go on where it left off."""
        ids, room, teacher = self.ids, self.room, self.teacher
        joining = {"code": self.keys["code"], "name": "eva", "password": self.keys["password"]}
        eva = Visitor(Visitor().post("classes/join/", **joining)["token"])
        eva.answer(ids["lesson"], "bytes", 256)
        eva.post(room + f"polls/{ids['open_poll']}/vote/", guess=[3])
        paragraph = eva.post(room + "paragraphs/", text="Snow.")
        teacher.post(room + f"paragraphs/{paragraph['id']}/approve/")
        teacher.post(room + "share/", corpus=ids["german"], tokenizer=ids["wordpiece"])
        assert self.people["ben"].answer(ids["lesson"], "name", "token")["attempt"] == 2

        (member,) = (m for m in teacher.get(room + "members/")["results"] if m["name"] == "eva")
        assignment = room + f"assignments/{ids['assignment']}/"
        teacher.post(assignment + "extend/", student=member["id"], extra_attempts=1)
        teacher.post(assignment + "override/", student=member["id"], key="why", score=0.25)
        assert eva.get(assignment + "mine/")["points"] == 1.25

        page = reverse(
            f"admin:{Challenge._meta.app_label}_challenge_change", args=[ids["challenge"]]
        )
        self.people["admin"].submit(page, name="Lakes", most_entries=3)
        assert LogEntry.objects.count() == 2

    def puts_old_students_in_sections(self):
        room, teacher = self.room, self.teacher
        first, *others = teacher.get(room + "gradebook/")["results"]
        assert first["sections"] == []
        teacher.do("PATCH", room + f"members/{first['id']}/", sections=["7B"])
        assert teacher.get(room + "gradebook/?section=7B")["count"] == 1
        assert teacher.get(room + "gradebook/?section=-")["count"] == len(others)

    def imports_the_exported_lesson(self):
        source = self.stored.text("lesson.md")
        new = self.teacher.post("lessons/", file=SimpleUploadedFile("clouds.md", source.encode()))
        lesson = f"lessons/{new['id']}/"
        self.teacher.post(lesson + "publish/")
        assert self.teacher.get(lesson + "export/") == source
        released = self.teacher.get(f"lessons/{self.ids['lesson']}/")
        assert self.teacher.get(lesson)["questions"] == released["questions"]
        assert self.teacher.answer(new["id"], "bytes", 256)["score"] == 1

    def backs_up_every_table(self):
        with TemporaryDirectory() as folder:
            call_command("backup", path := Path(folder, "backup.zip"))
            with ZipFile(path) as archive:
                assert {f"{table}.jsonl" for table in self.rows} <= set(archive.namelist())
