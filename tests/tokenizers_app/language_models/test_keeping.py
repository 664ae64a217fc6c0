"""Making a model, who sees it, what it counts against, and when it goes."""

import pytest

from coursework.models import Paragraph
from coursework.paragraphs.operations import approve, send, send_back
from coursework.records.privacy import erase_student, erasure, export_student
from tests.fixtures import api_as, make_corpus, make_model, make_tokenizer, work
from tests.school import Room
from tokenizers_app.corpora.documents import append_text
from tokenizers_app.jobs.states import fail, requeue
from tokenizers_app.language_models import building
from tokenizers_app.language_models.loading import predictor_for
from tokenizers_app.language_models.operations import train_model
from tokenizers_app.models import Corpus, LanguageModel, ModelSegment, Tokenizer
from tokenizers_app.quotas import text_allowance


def post(api, tokenizer, **more):
    return api.post("language-models/", {"tokenizer": tokenizer.pk, **more})


def seen_by(user):
    return [model["id"] for model in api_as(user).get("language-models/").json()["results"]]


@pytest.fixture
def room(teacher):
    return Room.of(teacher, students_may_train=True)


def share(room, **things):
    sent = {kind: thing.pk for kind, thing in things.items()}
    assert room.api.post(room.path("share/"), sent).status_code == 200


def test_a_worker_builds_it_and_its_owner_can_delete_it(api, tokenizer):
    made = post(api, tokenizer)
    assert (made.status_code, made.json()["state"]) == (201, "queued")
    work()
    address = f"language-models/{made.json()['id']}/"
    found = api.get(address).json()
    assert (found["kind"], found["state"], found["tokenizer"]) == ("ngram", "done", tokenizer.pk)
    assert found["tokens"] == 14  # of 13 words: the first, with no space before it, takes two
    assert api.delete(address).status_code == 204
    assert not ModelSegment.objects.exists()


def test_asking_twice_gives_one_model(api, tokenizer):
    assert post(api, tokenizer).json()["id"] == post(api, tokenizer).json()["id"]
    assert post(api, tokenizer, order=2).json()["order"] == 2
    assert LanguageModel.objects.count() == 2


def test_asking_again_replaces_one_that_failed(api, tokenizer):
    post(api, tokenizer)
    fail(LanguageModel.objects.all(), "The disk is full.")
    assert post(api, tokenizer).json()["state"] == "queued"
    assert LanguageModel.objects.count() == 1


def test_it_keeps_to_the_text_that_it_was_asked_for_until_it_is_trained_again(api, tokenizer):
    address = f"language-models/{post(api, tokenizer).json()['id']}/"
    append_text(tokenizer.corpus, "xy")
    work()
    found = api.get(address).json()
    assert (found["tokens"], found["corpus_has_grown"]) == (14, True)
    post(api, tokenizer)
    work()
    assert LanguageModel.objects.get().tokens == 16


def test_a_job_that_runs_twice_stores_one_model(model, monkeypatch):
    monkeypatch.setattr(building, "_SEGMENT_BYTES", 100)
    requeue(LanguageModel.objects.all())
    work()
    assert model.segments.count() > 5
    assert predictor_for(LanguageModel.objects.get()).forecast([]).next.sum() == pytest.approx(1)


def test_any_tokenizer_goes_with_any_corpus(api, teacher, tokenizer):
    corpus = make_corpus(teacher, "Ein ganz anderer Text", "Anders")
    assert "Anders" in post(api, tokenizer, corpus=corpus.pk).json()["name"]


def test_a_tokenizer_without_a_readable_corpus_asks_for_one(tokenizer, other_teacher):
    Tokenizer.objects.update(is_public=True)
    refused = post(api_as(other_teacher), tokenizer)
    assert refused.status_code == 400
    assert "Choose one" in refused.text
    assert post(api_as(other_teacher), tokenizer, corpus=tokenizer.corpus_id).status_code == 404


def test_a_corpus_that_is_being_read_is_refused(api, tokenizer):
    Corpus.objects.update(state="reading")
    assert "still being read" in post(api, tokenizer).text


def test_it_is_seen_only_with_both_its_corpus_and_its_tokenizer(room, model):
    ana = room.enrol("ana").user
    Tokenizer.objects.update(is_public=True)
    assert seen_by(ana) == seen_by(None) == []
    share(room, corpus=model.corpus)
    assert (seen_by(ana), seen_by(None)) == ([model.pk], [])
    Tokenizer.objects.update(is_public=False)
    assert seen_by(ana) == []


def test_a_students_model_is_theirs_alone_and_only_while_they_may_read_its_corpus(room, tokenizer):
    ana, ben = room.enrol("ana").user, room.enrol("ben").user
    share(room, corpus=tokenizer.corpus, tokenizer=tokenizer)
    model = make_model(ana, tokenizer)
    assert (seen_by(ana), seen_by(ben)) == ([model.pk], [])
    tokenizer.corpus.classes.clear()
    assert seen_by(ana) == []


def test_a_student_who_may_not_train_is_refused(teacher, tokenizer):
    room = Room.of(teacher)
    share(room, corpus=tokenizer.corpus, tokenizer=tokenizer)
    assert post(api_as(room.enrol("ana").user), tokenizer).status_code == 403


def test_a_student_has_two_in_training_and_keeps_as_many_as_tokenizers(room, tokenizer):
    room.change(quota_tokenizers=3)
    share(room, corpus=tokenizer.corpus, tokenizer=tokenizer)
    api = api_as(room.enrol("ana").user)
    assert [post(api, tokenizer, order=n).status_code for n in (1, 2, 3)] == [201, 201, 400]
    work()
    assert post(api, tokenizer, order=3).status_code == 201
    assert "as many models" in post(api, tokenizer, order=4).text


def test_a_model_takes_as_much_of_a_students_megabytes_as_its_text(room, teacher, tokenizer):
    room.change(quota_megabytes=1)
    corpus, ana = make_corpus(teacher, "low " * 150_000), room.enrol("ana").user
    share(room, corpus=corpus, tokenizer=tokenizer)
    assert post(api_as(ana), tokenizer, corpus=corpus.pk).status_code == 201
    assert text_allowance(ana) == 2**20 - 600_000
    assert "600,000 bytes" in post(api_as(ana), tokenizer, corpus=corpus.pk, order=2).text


class TestAClassCorpus:
    @pytest.fixture
    def ana(self, room, tokenizer):
        ana = room.enrol("ana")
        for student in (ana, room.enrol("ben")):
            approve(send(f"The secret of {student.name}.", by=student))
        self.corpus = Corpus.objects.get(written_by__classroom=room.classroom)
        self.model = make_model(room.teacher.user, tokenizer, self.corpus)
        return ana

    def test_erasing_a_student_erases_every_model_of_their_text_and_says_so(self, ana, tokenizer):
        train_model(tokenizer, self.corpus, 2, by=tokenizer.owner)  # not built yet
        other = make_model(tokenizer.owner, tokenizer)
        named = {count.kind: count.count for count in erasure(ana).consequences().deleted}
        assert named["languagemodel"] == 2
        erase_student(ana)
        assert list(LanguageModel.objects.all()) == [other]
        assert not ModelSegment.objects.exclude(model=other).exists()

    def test_a_paragraph_that_is_sent_back_takes_the_model_with_it(self, ana):
        send_back(Paragraph.objects.get(student=ana))
        assert not LanguageModel.objects.exists()

    def test_a_students_export_lists_their_own_models(self, ana):
        model = make_model(ana.user, make_tokenizer(ana.user))
        assert [each["id"] for each in export_student(ana, by=ana)["language_models"]] == [model.pk]
