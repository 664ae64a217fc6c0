"""The classes that the load comes from: thirty students, a teacher and a tokenizer in each."""

import gzip
import random
from dataclasses import dataclass

from tests.harness.quiz import share_quiz
from tests.harness.site import Site

GCIDE = "/usr/share/dictd/gcide.dict.dz"
CLASS_SIZE = 30
CLASS_TEXT = 1_000_000
CLASS_MERGES = 10_000
STUDENT_TEXT = 50_000
TYPED_CHARACTERS = 200
_TEXTS = 30  # that differ from class to class; further classes use them again
_PUZZLES = 100

# Through the API, thousands of students would take longer than the load itself.
_ENROL = """
    from django.contrib.auth import login
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction
    from django.http import HttpRequest
    from classrooms.classes.joining import join
    from classrooms.models import Classroom, User
    from lessons.answers.open_lesson import OpenLesson
    from lessons.models import Lesson

    result, room, lesson = [], Classroom.objects.get(pk=room), Lesson.objects.get(pk=lesson)
    with transaction.atomic():
        for number in range(size):
            user, request = User.objects.create_user(f"{room.pk}-{number}"), HttpRequest()
            join(room, user)
            request.session = SessionStore()
            login(request, user)
            request.session.save()
            ticket = OpenLesson(lesson, lesson.published, user, student=user).ask("word", 1)[1]
            result.append([request.session.session_key, ticket.signed()])
"""
_FIND_PUZZLES = """
    from tokenizers_app.engines import engine_for
    from tokenizers_app.models import Tokenizer

    engines, result = [engine_for(Tokenizer.objects.get(pk=pk)) for pk in pair], []
    for text in texts:
        first, second = ({token.end for token in each.tokens(text)} for each in engines)
        result += [[text, min(first ^ second)]] if first != second else []
"""


@dataclass(frozen=True)
class Class:
    number: int
    lanes: list[str]  # its own tokenizer, and two starters
    corpus: str  # for its students to train on
    quiz: str
    puzzles: list[tuple[str, int]]  # texts, each with an offset where the first two lanes differ


@dataclass
class Student:
    room: Class
    session_key: str
    ticket: str  # for the next attempt at the quiz


def dictionary(characters: int) -> str:
    """Real English, with the dictionary's indentation taken out."""
    with gzip.open(GCIDE, "rt", encoding="utf-8", errors="replace") as file:
        return " ".join(file.read(2 * characters).split())[:characters]


def typed(text: str, chance: random.Random) -> str:
    at = chance.randrange(len(text) - TYPED_CHARACTERS)
    return text[at : at + TYPED_CHARACTERS]


def enrol(site: Site, count: int) -> list[Student]:
    text = dictionary(CLASS_TEXT * min(_TEXTS, count // CLASS_SIZE + 1))
    starters = site.python("""
        from tokenizers_app.models import Tokenizer
        result = [Tokenizer.objects.get(starter=name).pk for name in ("stories-en", "python")]
    """)
    students = []
    for number, first in enumerate(range(0, count, CLASS_SIZE)):
        own = text[number % (len(text) // CLASS_TEXT) * CLASS_TEXT :][:CLASS_TEXT]
        students += _class(site, number, min(CLASS_SIZE, count - first), own, starters)
    return students


def _class(site: Site, number: int, size: int, text: str, starters: list[str]) -> list[Student]:
    teacher = site.user().api
    classroom = teacher.create("classes/", name="A class")
    address = f"classes/{classroom['id']}/"
    teacher.patch(address, json={"students_may_train": True}).raise_for_status()
    run = teacher.train(text, CLASS_MERGES)
    small = teacher.create("corpora/", name="To train on", text=text[:STUDENT_TEXT])["id"]
    # With the training text too, so that "Why here?" counts and quotes from it.
    for shared in ({"tokenizer": run["tokenizer"]}, {"corpus": run["corpus"]}, {"corpus": small}):
        teacher.post(f"{address}share/", json=shared).raise_for_status()
    quiz = share_quiz(teacher, classroom)
    lesson = quiz.split("/")[1]
    teacher.create(f"{address}assignments/", lesson=lesson)

    lanes, chance = [run["tokenizer"], *starters], random.Random(number)
    texts = [typed(text, chance) for _ in range(_PUZZLES)]
    puzzles = site.python(_FIND_PUZZLES, pair=lanes[:2], texts=texts)
    room = Class(number, lanes, small, quiz, puzzles)
    enrolled = site.python(_ENROL, room=classroom["id"], lesson=lesson, size=size)
    return [Student(room, session_key, ticket) for session_key, ticket in enrolled]
