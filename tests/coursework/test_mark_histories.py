"""Random histories of two classes, in which every view of a mark must agree with a plain model.

The model has no clock: it notes what was so when each answer was given.
"""

import csv
import io
import json
import re
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from openpyxl import load_workbook

from classrooms.classes.joining import join
from classrooms.models import Classroom, Membership, User
from tests.fixtures import api_as
from tests.school import Room, answer, browser_as

RIGHT = {"bytes": 256, "name": "token"}
WRONG = {"bytes": 8, "name": "word"}


@dataclass
class Given:
    key: str
    score: int
    is_practice: bool


@dataclass
class Place:
    """One student in one class, with what they answered while they were there."""

    member: Membership
    is_removed: bool = False
    extra_attempts: int = 0
    has_more_time: bool = False
    given: list[Given] = field(default_factory=list)


@dataclass
class Class:
    room: Room
    places: dict[str, Place] = field(default_factory=dict)
    is_archived: bool = False
    assignment: str = ""
    limit: int | None = None
    is_past_due: bool = False

    def has(self, name):
        return name in self.places and not (self.places[name].is_removed or self.is_archived)

    def tries(self, place, key):
        return [each for each in place.given if each.key == key and not each.is_practice]

    def counted(self, place, key):
        practice = [each for each in place.given if each.key == key and each.is_practice]
        return practice + self.tries(place, key)[: self.limit and self.limit + place.extra_attempts]

    def left(self, place, key):
        return self.limit and max(
            self.limit + place.extra_attempts - len(self.tries(place, key)), 0
        )

    def mark(self, place, key):
        return max((each.score for each in self.counted(place, key)), default=None)

    def points(self, place):
        marks = [mark for key in RIGHT if (mark := self.mark(place, key)) is not None]
        return sum(marks) if marks else None

    def is_late(self, place, key):
        best = [each for each in self.counted(place, key) if each.score == self.mark(place, key)]
        is_after_due = self.is_past_due and not place.has_more_time
        return is_after_due and bool(best) and not any(each.is_practice for each in best)


class History:
    def __init__(self, seed, teacher, lesson):
        self.dice, self.lesson = Random(seed), lesson
        self.classes = [Class(Room.of(teacher, name)) for name in ("7B", "8C")]
        self.users = {name: User.objects.create_user(name) for name in ("ana", "ben")}
        for name in self.users:
            self.enrol(self.classes[0], name)

    def step(self):
        events = {self.answer: 14, self.assign: 3, self.extend: 2, self.enrol: 2}
        events |= {self.archive: 2, self.remove: 2, self.change_limit: 1, self.unassign: 0.5}
        (event,) = self.dice.choices(list(events), list(events.values()))
        (klass,) = self.dice.choices(self.classes, [3, 1])
        event(klass, self.dice.choice(list(self.users)))

    def send(self, klass, method, path, **fields):
        response = getattr(klass.room.api, method)(klass.room.path(path), fields)
        assert response.status_code < 300, response.content
        return response

    def enrol(self, klass, name):
        if name not in klass.places and not klass.is_archived:
            classroom = Classroom.objects.get(pk=klass.room.classroom.pk)
            klass.places[name] = Place(join(classroom, self.users[name]))

    def assign(self, klass, name):
        if not (klass.assignment or klass.is_archived):
            klass.limit = self.dice.choice([1, 2, 2, None])
            klass.is_past_due = self.dice.random() < 0.5
            due_at = timezone.now() + timedelta(days=-1 if klass.is_past_due else 1)
            terms = {"lesson": self.lesson.pk, "attempts": klass.limit, "due_at": due_at}
            klass.assignment = self.send(klass, "post", "assignments/", **terms).json()["id"]

    def unassign(self, klass, name):
        if klass.assignment and not klass.is_archived:
            self.send(klass, "delete", f"assignments/{klass.assignment}/")
            klass.assignment = ""
            for place in klass.places.values():
                place.extra_attempts, place.has_more_time = 0, False
                place.given = [Given(each.key, each.score, True) for each in place.given]

    def change_limit(self, klass, name):
        if klass.assignment and not klass.is_archived:
            klass.limit = self.dice.randint(1, 3)
            self.send(klass, "patch", f"assignments/{klass.assignment}/", attempts=klass.limit)

    def extend(self, klass, name):
        if klass.assignment and klass.has(name):
            place = klass.places[name]
            place.extra_attempts = self.dice.randint(0, 2) if klass.limit else 0
            place.has_more_time = self.dice.random() < 0.5
            due_at = timezone.now() + timedelta(days=2) if place.has_more_time else None
            granted = {"extra_attempts": place.extra_attempts, "due_at": due_at}
            path = f"assignments/{klass.assignment}/extend/"
            self.send(klass, "post", path, student=place.member.pk, **granted)

    def archive(self, klass, name):
        """Archives the class or brings it back, on its page or through the API."""
        klass.is_archived = not klass.is_archived
        if self.dice.random() < 0.5:
            self.send(klass, "patch", "", is_archived=klass.is_archived)
        else:
            form = {} if klass.is_archived else {"restore": ""}
            browser_as(klass.room.teacher.user).post("/" + klass.room.path("archive/"), form)

    def remove(self, klass, name):
        if place := klass.places.get(name):
            path = f"members/{place.member.pk}/"
            self.send(
                klass, *(("post", path + "restore/") if place.is_removed else ("delete", path))
            )
            place.is_removed = not place.is_removed

    def assigning(self, name):
        return [(c, c.places[name]) for c in self.classes if c.assignment and c.has(name)]

    def may_gain(self, name, key):
        return any(c.mark(p, key) != 1 and c.left(p, key) != 0 for c, p in self.assigning(name))

    def answer(self, klass, name):
        key, score = self.dice.choice(list(RIGHT)), int(self.dice.random() < 0.25)
        member, assigning = self.classes[0].places[name].member, self.assigning(name)
        status = answer(member, self.lesson, key, (RIGHT if score else WRONG)[key]).status_code
        if not assigning or self.may_gain(name, key):
            assert status == 201
        elif all(c.left(p, key) == 0 for c, p in assigning):
            assert status == 403
        for each in self.classes:
            if status == 201 and each.has(name):
                each.places[name].given.append(Given(key, score, not each.assignment))

    def check(self):
        for name in self.users:
            if self.assigning(name):
                self.check_lesson(name)
        for klass in self.classes:
            listed = {name: p for name, p in sorted(klass.places.items()) if not p.is_removed}
            if klass.assignment and listed:
                self.check_gradebook(klass, listed)
                self.check_exports(klass, listed)
                for place in listed.values():
                    self.check_own_marks(klass, place)

    def check_lesson(self, name):
        page = browser_as(self.users[name]).get(self.lesson.get_absolute_url()).text
        cards = {card.split('"')[0]: card for card in page.split('data-question="')[1:]}
        states = api_as(self.users[name]).get(f"lessons/{self.lesson.pk}/questions/").json()
        for state in states["results"]:
            key, card = state["key"], cards[state["key"]]
            assert ("data-ticket" in card) == self.may_gain(name, key)
            theirs = [(c.mark(p, key), c.left(p, key)) for c, p in self.assigning(name)]
            assert (state["score"], state["attempts_left"]) in theirs
            assert ("✓ Right." in card or "mark stays at 1" in card) == (state["score"] == 1)
            if state["score"] != 1 and state["attempts_left"] is not None:
                assert f"· {state['attempts_left']} attempt" in card

    def check_own_marks(self, klass, place):
        room, member = klass.room, place.member
        page = browser_as(member.user).get("/" + room.path(f"assignments/{klass.assignment}/"))
        assert f"<strong>{klass.points(place) or 0} of 2 points." in page.text
        mine = room.read(f"assignments/{klass.assignment}/mine/", member)
        (exported,) = json.loads(self.send(klass, "get", f"members/{member.pk}/export/").text)[
            "marks"
        ]
        for work in (mine, exported):
            assert [each["score"] for each in work["marks"]] == [
                klass.mark(place, k) for k in RIGHT
            ]

    def check_gradebook(self, klass, listed):
        marks = [(klass.mark(p, k), klass.is_late(p, k)) for p in listed.values() for k in RIGHT]
        works = [row["works"][0] for row in klass.room.read("gradebook/")["results"]]
        assert [(m["score"], m["is_late"]) for work in works for m in work["marks"]] == marks
        path = "/" + klass.room.path(f"gradebook/{klass.assignment}/")
        page = browser_as(klass.room.teacher.user).get(path).text
        cells = re.findall(r'<span class="mark \w+">(.)(<abbr title="late")?', page)
        assert [
            (None if score == "–" else int(score), bool(late)) for score, late in cells
        ] == marks

    def check_exports(self, klass, listed):
        def download(kind):
            return klass.room.api.get(f"{klass.room.path('gradebook/')}{kind}").content

        def rows(kind):
            return list(csv.reader(io.StringIO(download(kind).decode("utf-8-sig"))))

        def as_text(table):
            return [["" if cell is None else str(cell) for cell in row] for row in table]

        sheets = load_workbook(io.BytesIO(download("xlsx/")))
        marks = as_text(
            [*(klass.mark(p, k) for k in RIGHT), klass.points(p)] for p in listed.values()
        )
        late = [[key for key in RIGHT if klass.is_late(p, key)] for p in listed.values()]
        for header, *table in (rows("csv/"), as_text(sheets["Marks"].values)):
            assert [row[3:6] for row in table] == marks
            assert header[8:] == (["Quiz: late answers"] if any(late) else [])
            assert ["".join(row[8:]).split()[2:] for row in table] == late
        counted = as_text(
            [name, key, each.score, each.is_practice]
            for name, place in listed.items()
            for key in RIGHT
            for each in klass.counted(place, key)
        )
        for table in (rows("answers/"), as_text(sheets["Answers"].values)):
            kept = (row for row in table[1:] if row[10] != "not counted")
            assert [[r[0], r[4], r[8], str(r[10] == "earlier practice")] for r in kept] == counted
        assert [row[5] for row in rows("canvas/")[2:]] == [row[2] for row in marks]
        percentages = rows(f"canvas/?assignment={klass.assignment}")[2:]
        assert {row[0]: row[5] for row in percentages} == {
            name: f"{50 * klass.points(place)}%"
            for name, place in listed.items()
            if klass.points(place) is not None
        }


@pytest.mark.parametrize("seed", range(8))
def test_every_view_of_the_marks_agrees_with_the_model(seed, teacher, quiz):
    quiz.is_public = True  # so that a removed student can practise it
    quiz.save()
    history = History(seed, teacher, quiz)
    for _ in range(4):
        for _ in range(12):
            history.step()
        history.check()
