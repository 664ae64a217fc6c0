"""Fills a site of ff19d7c with every kind of thing, through its API and pages where it has them."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import tokenizers
from django.contrib import admin
from django.contrib.admin.utils import quote
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile as Upload
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from classrooms.models import User
from tokenizers_app.models import Tokenizer, TrainingRun, Worker

from ..visiting import Visitor, work

PASSWORD = "a long test password"
LONG_AGO = "2020-01-01T12:00Z"
ENGLISH = "The lowest cloud is lower than the newest cloud. The widest river is slow.\n" * 12
GERMAN = "Die größte Wolke zieht über den Fluß. Der Fluß ist grün und träge.\n" * 12
AWKWARD = "Tabs\tand a fox 🦊, नमस्ते, 你好, cafe\u0301.\r\nIt's 1234 <|end|> \\ 'quoted'\n" * 4
SAMPLE = "The slowest Wolke 🦊 isn't 1234 cafe\u0301s<|end|>\n"
LESSON = """\
---
title: Clouds
goal: Count the tokens in “größte”.
minutes: 5
tokenizers:
  main: TOKENIZER
---

## Guess

::: cuts "▁lowest" key=guess guess
Where will it cut?
:::

:: playground "The lowest cloud"

## Check

::: number key=bytes answer=256
How many different bytes are there?
:::

::: text key=name answer=token
What is a piece of text called?
:::

::: choice key=why
Why do two tokenizers differ?

- [x] They read different texts.
  > Yes: the method was the same.
- [ ] They are different programs.
  > The same program trained both.
:::

::: how-many key=count
Count the tokens.
:::
"""


def fill():
    """The things' ids, each person's token and session, and other keys that must go on working."""
    school = School()
    school.add_staff()
    school.add_corpora()
    school.add_tokenizers()
    school.add_measures()
    school.add_class()
    school.add_lessons()
    school.add_marks()
    school.add_activities()
    school.add_last_year()
    school.use_the_admin()
    people = {
        name: {"token": each.token, "session": each.browser.cookies["sessionid"].value}
        for name, each in school.people.items()
    }
    return school.ids, people, school.keys


def leave_work_undone(ids, people):
    """A run that the site was stopped before it could start, and the worker's last heartbeat."""
    Worker.objects.create(name="worker", queues="short", seen_at=LONG_AGO)
    run = Visitor(**people["teacher"]).post("runs/", corpus=ids["english"], merges=20)
    TrainingRun.objects.filter(pk=run["id"]).update(announced_at=LONG_AGO)
    return {"queued_run": run["id"]}


class School:
    def __init__(self):
        self.ids, self.keys, self.people = {}, {"password": PASSWORD}, {"visitor": Visitor()}

    def add(self, label, path, /, by="teacher", **fields):
        made = self.people[by].post(path.format_map(self.ids), **fields)
        self.ids[label] = made["id"]
        work()
        return made

    def send(self, method, path, /, by="teacher", **fields):
        return self.people[by].do(method, path.format_map(self.ids), **fields)

    def sign_in(self, name, token, username):
        self.people[name] = Visitor(token)
        self.people[name].sign_in(username, PASSWORD)

    def train(self, label, by="teacher", **settings):
        run = self.add(f"{label}_run", "runs/", by, name=label, **settings)
        self.ids[label] = Tokenizer.objects.get(run=run["id"]).pk

    def add_staff(self):
        for name, role in {"admin": "admin", "teacher": "teacher", "helper": "teacher"}.items():
            call_command("adduser", name, "--role", role, stdout=(printed := io.StringIO()))
            user = User.objects.get(username=name)
            user.set_password(PASSWORD)
            user.save()
            self.sign_in(name, printed.getvalue().split()[-1], name)
        invitation = self.send("POST", "invitations/", "admin", note="A new teacher")
        self.keys["invitation"] = "/" + invitation["link"].split("/", 3)[3]
        Visitor().browser.post("/sign-in/", {"username": "teacher", "password": "a wrong guess"})

    def add_corpora(self):
        self.add(
            "english", "corpora/", name="English", text=ENGLISH, source="Made up", licence="CC0"
        )
        self.add(
            "german", "corpora/", name="German", file=Upload("de.txt", GERMAN.encode("cp1252"))
        )
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("awkward.txt", AWKWARD)
            archive.writestr("broken.pdf", "%PDF-1.4 and no more")
        table = "title,story\n" + "Rain,The rain fell on the roof all night long.\n" * 5
        files = [Upload("texts.zip", packed.getvalue()), Upload("table.csv", table.encode())]
        self.add("uploads", "corpora/", name="Uploads", file=files)
        self.add("long", "corpora/", name="Long", text=ENGLISH * 1500)  # a job counts its chunks
        self.send("GET", "corpora/{long}/summary/")
        self.add("deleted", "corpora/", name="Deleted", text="gone but not forgotten " * 9)

    def add_tokenizers(self):
        ids = self.ids
        self.train("plain", corpus=ids["english"], merges=20)
        mix = {"mix_with": ids["german"], "mix_percent": 40, "held_out": 10}
        self.train("mixed", corpus=ids["english"], merges=30, split="o200k", **mix)
        rules = {"lowercase": True, "normalize": "NFKC", "special_tokens": ["<|end|>"]}
        self.train("special", corpus=ids["uploads"], merges=30, split="none", **rules)
        self.train("orphan", corpus=ids["deleted"], merges=10)
        self.send("DELETE", "corpora/{deleted}/")
        self.send("POST", "corpora/{english}/files/", text="It grew after the training.")
        work()
        ids["cancelled_run"] = self.send("POST", "runs/", corpus=ids["german"], merges=5)["id"]
        self.send("POST", "runs/{cancelled_run}/cancel/")
        self.send("PATCH", "tokenizers/{plain}/?confirm=true", is_public=True)

        files = {
            "imported": ("tokenizer.json", json.dumps(self.export("mixed", "huggingface"))),
            "ranks": ("plain.tiktoken", self.export("plain", "tiktoken")),
            "wordpiece": ("tokenizer.json", wordpiece()),
        }
        for label, (name, text) in files.items():
            self.add(label, "tokenizers/import/", name=label, file=Upload(name, text.encode()))

    def export(self, label, kind):
        return self.send("GET", f"tokenizers/{self.ids[label]}/export/{kind}/")

    def add_measures(self):
        ids = self.ids
        lanes = [{"id": ids["plain"], "merges": 7}, {"id": ids["wordpiece"]}]
        self.add("comparison", "comparisons/", text=SAMPLE, tokenizers=lanes)
        design = {"vary": "split", "values": ["gpt2", "none"], "merges": 10, "held_out": 10}
        self.add("experiment", "experiments/", name="Splits", corpora=[ids["english"]], **design)
        measured = [ids["mixed"], ids["wordpiece"]]
        self.send("POST", "report-card/", tokenizers=measured, corpora=[ids["english"]])
        passage = "English,German\nThe cloud is low.,Die Wolke hängt tief.\n"
        self.add("parallel_text", "parallel-texts/", name="Clouds", text=passage)

    def add_class(self):
        ids = self.ids
        settings = {"time_zone": "Europe/Berlin", "students_may_train": True, "quota_merges": 500}
        self.keys["code"] = self.add("class", "classes/", name="7B", **settings)["join_code"]
        for name in ("ana", "ben", "dan"):
            joined = Visitor().post(
                "classes/join/", code=self.keys["code"], name=name, password=PASSWORD
            )
            self.sign_in(name, joined["token"], joined["username"])
        self.send("POST", "classes/{class}/roster/", text="Name,Student ID\nana,s1\ncleo,s3\n")
        self.send("POST", "classes/{class}/members/", username="helper")
        for member in self.send("GET", "classes/{class}/members/")["results"]:
            ids[member["name"]] = member["id"]
        self.send("PATCH", "classes/{class}/members/{ben}/", student_id="s2", canvas_id="22")
        (slip,) = self.send("GET", "classes/{class}/slips/")["results"]
        self.keys["slip"] = [slip["username"], slip["password"]]
        shared = {"corpus": ids["english"], "tokenizer": ids["mixed"]}
        self.send("POST", "classes/{class}/share/", paralleltext=ids["parallel_text"], **shared)

    def add_lessons(self):
        """Ben answers the first version. The second is published, and a third is being written."""
        source = LESSON.replace("TOKENIZER", self.ids["plain"])
        lesson = self.add("lesson", "lessons/", source=source)["id"]
        self.send("POST", "lessons/{lesson}/publish/")
        terms = {"lesson": lesson, "due_at": LONG_AGO, "attempts": 2}
        self.add("assignment", "classes/{class}/assignments/", **terms)
        self.people["ben"].answer(lesson, "name", "Stück")
        source = source.replace("piece of text", "piece of a text")
        self.send("POST", "lessons/{lesson}/draft/", source=source)
        self.send("POST", "lessons/{lesson}/publish/")
        self.send("POST", "lessons/{lesson}/draft/", source=source + "\nMore to come.\n")
        self.add("copy", "lessons/{lesson}/copy/")
        self.people["teacher"].submit("/lessons/python/solution/", hide="1")

    def add_marks(self):
        ids, ana, ben = self.ids, self.people["ana"], self.people["ben"]
        path = "classes/{class}/assignments/{assignment}/"
        tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
        self.send("POST", path + "extend/", student=ids["ana"], due_at=tomorrow, extra_attempts=1)
        for key, response in [("guess", [1]), ("bytes", 255), ("bytes", 256), ("name", "Token")]:
            ana.answer(ids["lesson"], key, response)
        ana.answer(ids["lesson"], "why", 0)
        ana.answer(ids["lesson"], "count", 3)
        ben.answer(ids["lesson"], "bytes", 256)
        self.send("POST", "lessons/{lesson}/progress/", "ben", place="part-check")
        mark = {"key": "name", "score": 0.5, "comment": "Right, in German."}
        self.send("POST", path + "override/", student=ids["ben"], **mark)
        self.people["dan"].answer(ids["lesson"], "bytes", 8)
        self.send("DELETE", "classes/{class}/members/{dan}/")

    def add_activities(self):
        ids, room = self.ids, "classes/{class}/"
        hidden = "The slow river is lower than the cloud."
        self.add(
            "challenge", room + "challenges/", name="Rivers", hidden_text=hidden, merge_budget=15
        )
        self.add("anas_corpus", "corpora/", "ana", name="Mine", text="the slow low river " * 9)
        self.train("anas", "ana", corpus=ids["anas_corpus"], merges=10)
        self.send("POST", room + "challenges/{challenge}/entries/", "ana", tokenizer=ids["anas"])

        for label, kind, guess in [("poll", "count", 3), ("open_poll", "cuts", [3])]:
            self.add(label, room + "polls/", kind=kind, text="lowest", tokenizer=ids["plain"])
            self.send("POST", room + f"polls/{ids[label]}/vote/", "ana", guess=guess)
            if label == "poll":
                self.send("POST", room + "polls/{poll}/reveal/")

        self.send("PATCH", room + "corpus/", prompt="Write about the weather.", is_open=True)
        self.add("paragraph", room + "paragraphs/", "ana", text="It rained all day. ☔")
        self.send("POST", room + "paragraphs/{paragraph}/approve/")
        self.add("sent_back", room + "paragraphs/", "ben", text="Sun.")
        self.send("POST", room + "paragraphs/{sent_back}/send-back/", note="Write more.")
        work()

    def add_last_year(self):
        """An archived class, which did a built-in lesson."""
        code = self.add("archived", "classes/", name="6B")["join_code"]
        self.send("POST", "classes/join/", "ana", code=code)
        lesson = self.send("GET", "lessons/tokens/")["id"]
        self.send("POST", "classes/{archived}/assignments/", lesson=lesson)
        questions = self.send("GET", f"lessons/{lesson}/questions/", "ana")["results"]
        key = next(each["key"] for each in questions if each["kind"] == "choice")
        self.people["ana"].answer(lesson, key, 0)
        self.send("PATCH", "classes/{archived}/", is_archived=True)

    def use_the_admin(self):
        change = {"name": "Slow rivers", "hint": "Water", "most_entries": 3, "is_open": "on"}
        path = f"/admin/lessons/challenge/{self.ids['challenge']}/change/"
        self.people["admin"].submit(path, **change)
        helper, group = User.objects.get(username="helper"), Group.objects.create(name="Markers")
        helper.user_permissions.add(Permission.objects.get(codename="change_assignment"))
        group.permissions.add(Permission.objects.get(codename="view_override"))
        helper.groups.add(group)


def wordpiece():
    """Not BPE, so the site leaves it to the `tokenizers` library."""
    pieces = ["[UNK]", "the", "slow", "low", "##est", "##er", "cloud", "cafe", "##s", "'", "."]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = tokenizers.normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    tokenizer.decoder = tokenizers.decoders.WordPiece()
    return tokenizer.to_str()


# Who reads what. Paths that start with a slash are pages.
READS = {
    "visitor": "tokenizers/ tokenizers/{mixed}/ comparisons/{comparison}/ /c/{comparison}/",
    "admin": "me/ invitations/ /admin/status/",
    "helper": "classes/ {room}gradebook/",
    "ben": "answers/ progress/ due/ {task}mine/ {room}paragraphs/",
    "dan": "answers/ {room}",
    "ana": """
        me/ classes/ corpora/ corpora/{german}/ tokenizers/ lessons/ answers/
        {task}mine/ {room}polls/ {contest}entries/
        /{room} /lessons/{lesson}/ /lessons/tokens/
    """,
    "teacher": """
        me/ api-tokens/ classes/ corpora/ runs/ tokenizers/ comparisons/ lessons/
        corpora/{english}/text/ corpora/{english}/files/ corpora/{english}/summary/
        corpora/{german}/text/ corpora/{german}/files/ corpora/{long}/summary/
        corpora/{uploads}/text/ corpora/{uploads}/files/ corpora/{uploads}/summary/
        tokenizers/{mixed}/export/huggingface/ tokenizers/{mixed}/export/tiktoken/
        tokenizers/{mixed}/export/csv/ tokenizers/{wordpiece}/export/huggingface/
        held-out/?tokenizer={mixed} experiments/{experiment}/ experiments/{experiment}/results/
        parallel-texts/{parallel_text}/ parallel-texts/{parallel_text}/text/
        lessons/{lesson}/ lessons/{lesson}/export/ lessons/{copy}/
        {room}members/ {room}members/{ben}/work/ {room}members/{ben}/export/ {room}slips/
        {room}shared/ {room}assignments/ {task}questions/ {task}wrong-answers/
        {room}gradebook/ {room}gradebook/csv/ {room}gradebook/xlsx/
        {room}gradebook/answers/ {room}gradebook/canvas/
        {room}corpus/ {room}paragraphs/ {room}polls/ {room}polls/{poll}/
        {contest} {contest}leaderboard/
        /account/ /corpora/{uploads}/ /runs/{mixed_run}/ /lessons/{lesson}/edit/
        /tokenizers/{orphan}/ /tokenizers/{wordpiece}/ /compare/experiments/{experiment}/
        /{room} /{room}people/ /{room}gradebook/ /{room}gradebook/{assignment}/{ben}/
        /{room}corpus/ /{room}live/ /{contest} /classes/{archived}/
    """,
}


def requests(ids):
    """What to ask the release, and every later version: who, method, path and fields."""
    room = f"classes/{ids['class']}/"
    task = f"{room}assignments/{ids['assignment']}/"
    contest = f"{room}challenges/{ids['challenge']}/"
    for who, paths in READS.items():
        for path in paths.format(room=room, task=task, contest=contest, **ids).split():
            yield who, "GET", path, None
    for tokenizer in Tokenizer.objects.visible_to(User.objects.get(username="teacher")):
        path = f"tokenizers/{tokenizer.pk}/"
        yield "teacher", "POST", path + "encode/", {"text": SAMPLE, "allow_special": True}
        if not tokenizer.starter:
            yield "teacher", "GET", path, None
            yield "teacher", "GET", path + "merges/", None
    both = [ids["mixed"], ids["wordpiece"]]
    yield "teacher", "POST", "report-card/", {"tokenizers": both, "corpora": [ids["english"]]}
    fairness = {
        "tokenizers": [{"id": each} for each in both],
        "parallel_text": ids["parallel_text"],
    }
    yield "teacher", "POST", "fairness/", fairness
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_change"
        yield "admin", "GET", reverse(name, args=[quote(model.objects.first().pk)]), None
