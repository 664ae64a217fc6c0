from django.contrib.auth.models import AnonymousUser

from classrooms.models import Classroom, User
from tests.fixtures import api_as, make_tokenizer


def test_a_class_is_visible_to_its_members_but_not_to_a_teacher_who_is_now_a_student(room, student):
    room.classroom.memberships.create(user=student, name="Once a teacher", is_teacher=True)
    pupil, admin = room.enrol("pupil").user, User.objects.create_superuser("head")
    room.classroom.memberships.create(user=admin, name="Head", is_teacher=True)

    def seen_by(user):
        return list(Classroom.objects.visible_to(user))

    assert seen_by(room.teacher.user) == seen_by(pupil) == seen_by(admin) == [room.classroom]
    assert seen_by(student) == seen_by(AnonymousUser()) == []


def test_a_co_teacher_compares_a_tokenizer_that_is_shared_with_the_class(room):
    tokenizer = make_tokenizer(room.teacher.user)
    colleague = User.objects.create_user("colleague", role="teacher")
    body = {"text": "low", "tokenizers": [{"id": tokenizer.pk}]}
    room.classroom.memberships.create(user=colleague, name="Colleague", is_teacher=True)
    assert api_as(colleague).post("compare/", body).status_code == 404

    tokenizer.classes.add(room.classroom)
    assert api_as(colleague).post("compare/", body).status_code == 200
