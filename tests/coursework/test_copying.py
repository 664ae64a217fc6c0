from classrooms.models import Classroom
from tests.school import QUIZ, Room, make_lesson


def copy_of(room, **fields):
    classroom = Classroom.objects.get(pk=room.create("copy/", name="Next term", **fields)["id"])
    return Room(classroom, classroom.memberships.get())


def test_a_copy_has_the_set_up_and_none_of_the_people(room, ana, quiz, corpus):
    room.create("assignments/", lesson=quiz.pk, attempts=2, due_at="2031-01-10T15:00")
    room.create("challenges/", name="Mystery", hidden_text="Some text")
    room.api.post(room.path("share/"), {"corpus": corpus.pk})
    room.api.patch(room.path("corpus/"), {"prompt": "Describe a bird."})
    room.change(students_may_train=True, quota_merges=77, is_archived=True)
    room.change(students_may_use_gpt2=True)
    copy = copy_of(room)
    assert copy.classroom.students_may_use_gpt2
    [assignment] = copy.read("assignments/")["results"]
    assert (assignment["attempts"], assignment["due_at"]) == (2, None)
    assert (copy.classroom.quota_merges, copy.classroom.is_archived) == (77, False)
    assert copy.classroom.join_code != room.classroom.join_code
    assert [each["id"] for each in copy.read("shared/")["shared"]] == [quiz.pk, corpus.pk]
    assert bytes(copy.classroom.challenges.get().hidden_text) == b"Some text"
    assert room.classroom.challenges.count() == 1
    assert copy.read("corpus/")["prompt"] == "Describe a bird."


def test_due_dates_keep_their_spacing_and_hour_across_summer_time(room, teacher):
    room.change(time_zone="Europe/Berlin")
    for due_at in ("2031-01-17T08:00", "2031-01-10T23:30"):
        room.create("assignments/", lesson=make_lesson(teacher, QUIZ).pk, due_at=due_at)
    copied = copy_of(room, first_due="2031-10-24").read("assignments/")["results"]
    expected = ["2031-10-24T23:30:00+02:00", "2031-10-31T08:00:00+01:00"]
    assert [each["due_at"] for each in copied] == expected
