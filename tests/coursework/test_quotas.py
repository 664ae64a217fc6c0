import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.fixtures import TEXT, api_as, make_tokenizer, work
from tests.tokenizers_app.corpora.uploading import state_of, upload
from tests.tokenizers_app.readers.samples import zipped


@pytest.fixture
def train(room, ana, corpus):
    room.api.post(room.path("share/"), {"corpus": corpus.pk})
    room.change(students_may_train=True, quota_merges=20, quota_tokenizers=3, quota_megabytes=1)
    return lambda merges=5: api_as(ana.user).post("runs/", {"corpus": corpus.pk, "merges": merges})


@pytest.mark.parametrize("change", [{"students_may_train": False}, {"is_archived": True}])
def test_students_train_only_while_their_teacher_lets_them(room, ana, train, change):
    assert train().status_code == 201
    room.change(**change)
    assert train().status_code == 403
    assert api_as(ana.user).post("corpora/", {"name": "Mine", "text": TEXT}).status_code == 403


def test_the_quota_of_merges_is_named(train):
    assert train(20).status_code == 201
    assert train(21).json() == {"merges": ["Your class allows up to 20 merges."]}


def test_a_student_queues_two_runs_at_most(train):
    assert [train().status_code for _ in range(3)] == [201, 201, 400]
    work()
    assert train().status_code == 201


def test_deleting_a_tokenizer_makes_room_for_another(ana, train):
    for _ in range(3):
        train()
        work()
    assert "Delete one first" in train().text
    api = api_as(ana.user)
    api.delete(f"tokenizers/{api.get('tokenizers/').json()['results'][0]['id']}/")
    assert train().status_code == 201


def test_the_quota_of_text_counts_all_of_a_students_corpora(ana, train):
    corpus = {"name": "Mine", "text": "word " * 120_000}
    assert [api_as(ana.user).post("corpora/", corpus).status_code for _ in "ab"] == [201, 400]


def test_a_file_may_take_more_than_half_of_the_room_that_is_left(ana, train):
    api, file = api_as(ana.user), {"a.txt": "word " * 200_000}
    assert state_of(api, upload(api, file))["state"] == "ready"


def test_imported_tokenizers_and_text_share_the_quota(ana, train):
    def send():
        vocab = {f"word-{number:020}": number for number in range(20_000)}  # about 0.7 MB
        file = {"model": {"type": "WordLevel", "vocab": vocab, "unk_token": min(vocab)}}
        sent = SimpleUploadedFile("tokenizer.json", json.dumps(file).encode())
        return api.post("tokenizers/import/", {"name": "Big", "file": sent}, format="multipart")

    api = api_as(ana.user)
    first, second = send(), send()
    assert (first.status_code, second.status_code) == (201, 400)
    assert "your class's quota leaves you" in second.text
    assert api.post("corpora/", {"name": "Mine", "text": "word " * 120_000}).status_code == 400
    api.delete(f"tokenizers/{first.json()['id']}/")
    assert send().status_code == 201


def test_a_small_zip_that_unpacks_beyond_the_quota_is_not_read(ana, train):
    sent = SimpleUploadedFile("a.zip", zipped({"tokenizer.json": "{" * 2_000_000}))
    refused = api_as(ana.user).post("tokenizers/import/", {"name": "A", "file": sent}, "multipart")
    assert "This tokenizer takes 2,000,000 bytes" in refused.text


def test_a_students_tokenizer_stays_their_own(room, ana, ben, train):
    tokenizer = make_tokenizer(ana.user, merges=5)
    api, path = api_as(ana.user), f"tokenizers/{tokenizer.pk}/"
    assert api.patch(path, {"is_public": True, "confirm": True}).status_code == 403
    assert api.post(room.path("share/"), {"tokenizer": tokenizer.pk}).status_code == 403
    assert api_as(ben.user).get(path).status_code == 404
