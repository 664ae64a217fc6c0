"""Writing the class corpus, and what becomes of it when a student is erased or a class copied."""

import json

import pytest

from classrooms.classes.joining import join
from classrooms.models import Classroom, User
from comparisons.models import Experiment
from lessons.models import Answer
from tests.fixtures import api_as, make_corpus, work
from tests.school import Room, answer, browser_as
from tokenizers_app.models import Corpus, Document, Tokenizer


def write(room, student, text):
    return f"paragraphs/{room.create('paragraphs/', student, text=text)['id']}/"


def approved(room, student, text):
    path = write(room, student, text)
    assert room.api.post(room.path(path + "approve/")).status_code == 200
    return path


def corpus_text(room, reader):
    response = api_as(reader.user).get(f"corpora/{room.read('corpus/')['corpus']}/text/")
    return response.getvalue().decode()


def train(room, name):
    run = {"corpus": room.read("corpus/")["corpus"], "merges": 9, "min_count": 1, "name": name}
    assert room.api.post("runs/", run).status_code == 201
    work()
    return Tokenizer.objects.get(name=name)


def erase(room, student, **fields):
    response = room.api.post(room.path(f"members/{student.pk}/erase/"), fields)
    return sorted(each["name"] for each in response.json()["tokenizers_trained_on_paragraphs"])


def test_the_corpus_holds_each_approved_paragraph_once(room, ana, ben):
    write(room, room.enrol("cy"), "Not read yet.")
    approved(room, ana, "I like owls.")
    room.api.post(room.path(approved(room, ben, "I like eels.") + "approve/"))
    assert corpus_text(room, ana) == "I like owls.\n\nI like eels."


def test_a_student_sees_only_their_own_paragraph_with_a_name(room, ana, ben):
    write(room, ana, "I like owls.")
    assert room.read("paragraphs/", ben)["results"] == []


def test_a_paragraph_changed_after_the_teacher_read_it_is_not_approved(room, ana):
    path = write(room, ana, "Something kind.")
    write(room, ana, "Something rude.")
    assert "Read it again" in room.api.post(room.path(path + "approve/"), {"revision": 1}).text
    assert room.read("corpus/")["corpus"] is None


def test_approving_all_takes_only_what_was_on_the_teachers_page(room, ana, ben):
    read = {write(room, student, "Kind.").split("/")[1]: 1 for student in (ana, ben)}
    write(room, ben, "Rude.")
    write(room, room.enrol("cy"), "Unread.")
    browser_as(room.teacher.user).post("/" + room.path("corpus/verdict/"), read | {"approve": ""})
    assert corpus_text(room, ana) == "Kind."


def test_an_approved_paragraph_is_fixed_until_it_is_sent_back(room, ana, ben):
    path = approved(room, ana, "I like owls.")
    approved(room, ben, "I like eels.")
    assert api_as(ana.user).post(room.path("paragraphs/"), {"text": "x"}).status_code == 400
    room.api.post(room.path(path + "send-back/"), {"note": "Say why."})
    assert corpus_text(room, ben) == "I like eels."
    assert "Say why." in browser_as(ana.user).get("/" + room.path("corpus/")).text


def test_a_closed_corpus_keeps_what_the_student_typed(room, ana):
    room.api.patch(room.path("corpus/"), {"is_open": False})
    page = browser_as(ana.user).post("/" + room.path("corpus/"), {"text": "My long paragraph"})
    assert page.status_code == 400
    assert "My long paragraph" in page.text


def test_what_a_class_wrote_reaches_no_other_class(room, ana):
    approved(room, ana, "I like owls.")
    corpus, tokenizer = room.read("corpus/")["corpus"], train(room, "Ours")
    other = Room.of(room.teacher.user, "8A")
    assert room.api.patch(f"corpora/{corpus}/", {"is_public": True}).status_code == 403
    assert other.api.post(other.path("share/"), {"corpus": corpus}).status_code == 403
    assert other.api.post(other.path("share/"), {"tokenizer": tokenizer.pk}).status_code == 400
    assert room.api.post(room.path("share/"), {"tokenizer": tokenizer.pk}).status_code == 200
    copy = room.create("copy/", name="Next term")
    assert room.api.get(f"classes/{copy['id']}/shared/").json() == {"shared": []}


def test_erasing_removes_every_version_and_names_the_tokenizers_trained_on_one(room, ana, ben):
    approved(room, ben, "I like eels.")
    train(room, "Before")
    path = approved(room, ana, "I like owls.")
    train(room, "First version")
    room.api.post(room.path(path + "send-back/"))
    train(room, "Between")
    approved(room, ana, "I like barn owls.")
    train(room, "Second version")
    assert erase(room, ana) == ["First version", "Second version"]
    assert Document.objects.count() == 1
    assert corpus_text(room, ben) == "I like eels."
    assert Tokenizer.objects.count() == 4
    assert not User.objects.filter(username="ana").exists()


def test_erasing_can_take_those_tokenizers_too(room, ana):
    approved(room, ana, "I like owls.")
    train(room, "Ours")
    assert "Ours" in browser_as(room.teacher.user).get(f"/{room.path()}people/{ana.pk}/erase/").text
    assert erase(room, ana, with_tokenizers=True) == ["Ours"]
    assert not Tokenizer.objects.exists()


@pytest.mark.parametrize("model", [User, Classroom])
def test_deleting_an_account_or_a_class_in_the_admin_site_erases_the_text(room, ana, admin, model):
    approved(room, ana, "I like owls.")
    pk = ana.user_id if model is User else room.classroom.pk
    path = f"/admin/classrooms/{model._meta.model_name}/{pk}/delete/"
    assert browser_as(admin).post(path, {"post": "yes"}).status_code == 302
    assert not Document.objects.exists()
    assert Corpus.objects.exists() == (model is User)


def test_the_export_has_all_of_one_students_data_and_nobody_elses(room, ana, ben, quiz):
    room.change(students_may_train=True)
    room.create("assignments/", lesson=quiz.pk)
    for student, word in ((ana, "owls"), (ben, "eels")):
        approved(room, student, f"I like {word}.")
        answer(student, quiz, "name", word)
        make_corpus(student.user, f"Notes on {word}")
    train(room, "Ours")
    record = room.read(f"members/{ana.pk}/export/", ana)
    assert record == room.read(f"members/{ana.pk}/export/")
    assert record["answers"][0]["response_text"] == "owls"
    assert record["paragraphs"][0]["text"] == "I like owls."
    assert record["corpora"][0]["text"] == "Notes on owls"
    assert record["tokenizers_trained_on_paragraphs"][0]["name"] == "Ours"
    assert "eels" not in json.dumps(record)
    assert api_as(ben.user).get(room.path(f"members/{ana.pk}/export/")).status_code == 404


def test_a_teacher_reaches_only_their_own_classs_part_of_a_student(room, other_room, ana, quiz):
    other_room.change(students_may_train=True)
    elsewhere = join(other_room.classroom, ana.user)
    approved(other_room, elsewhere, "Written for 9C.")
    make_corpus(ana.user, "Made for 9C.")
    room.create("assignments/", lesson=quiz.pk)
    answer(ana, quiz, "name", "token")
    assert "9C" not in json.dumps(room.read(f"members/{ana.pk}/export/"))
    erase(room, ana)
    assert not Answer.objects.exists()
    assert corpus_text(other_room, elsewhere) == "Written for 9C."
    assert Corpus.objects.filter(owner=ana.user).exists()


def test_a_removed_students_paragraph_can_still_be_taken_out_of_the_corpus(room, ana, ben):
    path = approved(room, ana, "Something rude.")
    approved(room, ben, "I like eels.")
    room.api.delete(room.path(f"members/{ana.pk}/"))
    assert room.api.post(room.path(path + "send-back/")).status_code == 200
    assert corpus_text(room, ben) == "I like eels."
    assert [each["name"] for each in room.read("paragraphs/")["results"]] == ["ben"]


def test_deleting_the_tokenizers_leaves_none_of_their_merges_on_a_run(room, ana):
    approved(room, ana, "I like owls.")
    path = f"runs/{train(room, 'Ours').run.pk}/"
    assert room.api.get(path).json()["latest_merges"]
    erase(room, ana, with_tokenizers=True)
    assert room.api.get(path).json()["latest_merges"] == []


@pytest.fixture
def next_term(room, ana, quiz):
    """Ana answered twice last term. She has answered once since joining its copy."""
    room.create("assignments/", lesson=quiz.pk, attempts=2)
    for response in ("last term", "last term again"):
        answer(ana, quiz, "name", response)
    room.change(is_archived=True)
    classroom = Classroom.objects.get(pk=room.create("copy/", name="Next term")["id"])
    answer(join(classroom, ana.user), quiz, "name", "this term")


@pytest.mark.usefixtures("next_term")
def test_erasing_last_terms_answers_leaves_this_terms_and_its_attempts(room, ana, quiz):
    erase(room, ana)
    assert [each.response for each in Answer.objects.all()] == ["this term"]
    assert [answer(ana, quiz, "name", "word").status_code for _ in "ab"] == [201, 403]


def test_erasing_leaves_an_answer_that_another_class_counts(room, ana, quiz):
    other = Room.of(room.teacher.user, "8A")
    join(other.classroom, ana.user)
    for each in (room, other):
        each.create("assignments/", lesson=quiz.pk)
    answer(ana, quiz, "name", "token")
    erase(room, ana)
    assert other.read("gradebook/")["results"][0]["points"] == 1


def test_a_student_in_two_classes_downloads_all_their_own_things(room, other_room, ana):
    other_room.change(students_may_train=True)
    join(other_room.classroom, ana.user)
    make_corpus(ana.user, "Made for 9C.")
    Experiment.objects.create(name="Cuts", owner=ana.user, vary="split", corpus_ids=[], held_out=10)
    record = room.read(f"members/{ana.pk}/export/", ana)
    assert record["corpora"][0]["text"] == "Made for 9C."
    assert record["experiments"][0]["name"] == "Cuts"


def test_an_export_does_not_name_the_classmate_who_trained_on_the_paragraph(room, ana, ben):
    room.change(students_may_train=True)
    approved(room, ana, "I like owls.")
    run = {"corpus": room.read("corpus/")["corpus"], "merges": 2, "name": "Mine"}
    api_as(ben.user).post("runs/", run)
    work()
    trained = room.read(f"members/{ana.pk}/export/", ana)["tokenizers_trained_on_paragraphs"]
    assert trained == [{"id": Tokenizer.objects.get().pk, "name": "Mine"}]


def test_the_class_and_its_co_teachers_see_what_a_teacher_trains_on_it(room, ana, other_teacher):
    room.create("members/", username=other_teacher.username)
    approved(room, ana, "I like owls.")
    tokenizer = train(room, "Owls")
    for reader in (ana.user, other_teacher):
        assert api_as(reader).get(f"tokenizers/{tokenizer.pk}/").status_code == 200
        assert (
            tokenizer.get_absolute_url() in browser_as(reader).get("/" + room.path("corpus/")).text
        )
    assert api_as().get(f"tokenizers/{tokenizer.pk}/").status_code == 404


def test_a_students_tokenizer_and_one_with_private_text_mixed_in_stay_private(room, ana, ben):
    room.change(students_may_train=True)
    approved(room, ana, "I like owls. " * 9)
    run = {"corpus": room.read("corpus/")["corpus"], "merges": 9}
    api_as(ben.user).post("runs/", run)
    room.api.post("runs/", run | {"mix_with": make_corpus(room.teacher.user).pk, "mix_percent": 50})
    work()
    assert (Tokenizer.objects.count(), Tokenizer.objects.visible_to(ana.user).count()) == (2, 0)
    assert "Share it" in browser_as(room.teacher.user).get("/" + room.path("corpus/")).text
