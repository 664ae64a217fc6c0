import pytest

from tests.fixtures import api_as, make_corpus, make_tokenizer
from tests.school import QUIZ, Room, browser_as, make_lesson

LISTS = {"corpus": "corpora", "tokenizer": "tokenizers", "lesson": "lessons"}


@pytest.fixture(params=LISTS)
def thing(request, teacher):
    made = {"corpus": make_corpus, "tokenizer": make_tokenizer, "lesson": make_lesson}
    thing = made[request.param](teacher)
    type(thing).objects.filter(pk=thing.pk).update(name="Marmalade")
    return thing


def share(room, thing, route="share/"):
    return room.api.post(room.path(route), {thing.model_name: thing.pk})


def sightings(user, thing):
    """Whether the user finds it: by id and in the list, in the API and in the pages."""
    path, api, browser = LISTS[thing.model_name], api_as(user), browser_as(user)
    return {
        api.get(f"{path}/{thing.pk}/").status_code == 200,
        thing.pk in api.get(f"{path}/").text,
        browser.get(thing.get_absolute_url()).status_code == 200,
        thing.pk in browser.get(f"/{path}/?q=marmal").text,
    }


def test_a_class_sees_what_is_shared_with_it_and_no_other_class_does(room, ana, thing):
    outsider = Room.of(room.teacher.user, "The same teacher's other class").enrol("zoe")
    assert sightings(ana.user, thing) == {False}
    assert share(room, thing).status_code == 200
    assert sightings(ana.user, thing) == {True}
    assert sightings(outsider.user, thing) == sightings(None, thing) == {False}


def test_unsharing_and_removal_both_end_it(room, ana, ben, thing):
    share(room, thing)
    room.api.delete(room.path(f"members/{ben.pk}/"))
    assert sightings(ben.user, thing) == {False}
    share(room, thing, "unshare/")
    assert sightings(ana.user, thing) == {False}


def test_something_shared_with_two_of_ones_classes_is_listed_once(room, corpus):
    share(room, corpus)
    share(Room.of(room.teacher.user), corpus)
    assert room.api.get("corpora/").json()["count"] == 1


def test_a_co_teacher_cannot_pass_a_colleagues_corpus_on(room, other_room, corpus):
    room.create("members/", username=other_room.teacher.user.username)
    share(room, corpus)
    assert share(other_room, corpus).status_code == 403


def test_a_class_loses_a_public_corpus_that_its_owner_withdraws(room, other_room, corpus):
    zoe = other_room.enrol("zoe")
    room.api.patch(f"corpora/{corpus.pk}/", {"is_public": True})
    assert share(other_room, corpus).status_code == 200
    room.api.patch(f"corpora/{corpus.pk}/", {"is_public": False})
    assert sightings(zoe.user, corpus) == {False}


def test_a_lesson_brings_its_tokenizer_but_not_that_ones_corpus(room, ana, teacher, tokenizer):
    source = QUIZ.replace("minutes: 5\n", f"minutes: 5\ntokenizers:\n  main: {tokenizer.pk}\n")
    share(room, make_lesson(teacher, source))
    assert sightings(ana.user, tokenizer) - {False} == {True}
    assert sightings(ana.user, tokenizer.corpus) == {False}


@pytest.mark.parametrize("body", [{}, {"corpus": ["a"]}, {"corpus": "a\0"}, []])
def test_a_request_that_names_nothing_is_refused(room, body):
    assert room.api.post(room.path("share/"), body).status_code == 400


def test_the_share_button_goes_back_only_to_this_site(room, corpus):
    browser, path = browser_as(room.teacher.user), "/" + room.path("share/")
    form = {"thing": f"corpus:{corpus.pk}"}
    assert browser.post(path, form | {"next": "/corpora/"}).url == "/corpora/"
    assert browser.post(path, form | {"next": "//example.org/"}).url == "/" + room.path()


@pytest.fixture
def assigned(room, teacher, tokenizer):
    """A lesson that runs on the teacher's private tokenizer."""
    source = QUIZ.replace("minutes: 5\n", f"minutes: 5\ntokenizers:\n  main: {tokenizer.pk}\n")
    lesson = make_lesson(teacher, source)
    room.create("assignments/", lesson=lesson.pk)
    return lesson


def shared_ids(api, class_id):
    return [each["id"] for each in api.get(f"classes/{class_id}/shared/").json()["shared"]]


def test_a_tokenizer_stays_shared_while_an_assignment_runs_on_it(room, assigned, tokenizer):
    assert "is assigned and runs on" in share(room, tokenizer, "unshare/").text
    room.classroom.assignments.all().delete()
    assert share(room, tokenizer, "unshare/").status_code == 200


def test_a_tokenizer_is_not_deleted_while_an_assignment_runs_on_it(room, assigned, tokenizer):
    path = f"tokenizers/{tokenizer.pk}/"
    refusal = room.api.delete(path)
    page = browser_as(room.teacher.user).post(f"/{path}delete/")
    assert (refusal.status_code, page.status_code) == (400, 400)
    assert "is assigned and runs on" in refusal.text
    assert "is assigned and runs on" in page.text

    room.classroom.assignments.all().delete()
    assert room.api.delete(path).status_code == 204


def test_a_teacher_who_leaves_takes_along_what_no_assignment_needs(
    room, ana, other_teacher, assigned, tokenizer, corpus
):
    room.create("members/", username=other_teacher.username)
    colleagues = make_corpus(other_teacher)
    api_as(other_teacher).post(room.path("share/"), {"corpus": colleagues.pk})
    share(room, corpus)
    assert room.api.delete(room.path(f"members/{room.teacher.pk}/")).status_code == 204
    left = shared_ids(api_as(ana.user), room.classroom.pk)
    assert left == [assigned.pk, colleagues.pk, tokenizer.pk]


def test_a_co_teachers_copy_takes_only_what_is_assigned_of_a_colleagues_things(
    room, other_teacher, assigned, tokenizer, corpus
):
    room.create("members/", username=other_teacher.username)
    share(room, corpus)
    api = api_as(other_teacher)
    copy = api.post(room.path("copy/"), {"name": "Mine"}).json()
    assert shared_ids(api, copy["id"]) == [assigned.pk, tokenizer.pk]
