import gzip
import sqlite3
from unittest.mock import Mock

import pytest
from django.db import connection
from django.urls import reverse

from tests.fixtures import api_as, work
from tests.tokenizers_app.corpora.uploading import (
    lines_of,
    merges_of,
    state_of,
    stored_text,
    upload,
)
from tests.tokenizers_app.readers.samples import PNG, zipped
from tokenizers_app.corpora import reading
from tokenizers_app.corpora.documents import erase_documents
from tokenizers_app.corpora.text import read_text
from tokenizers_app.models import Corpus, CorpusFile, Document, TrainingRun, Upload

TABLE = "name,answer\nAna,It rained all day.\nBo,The sun came out.\n"
BOOK = (
    "Header\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nThe book.\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK A ***\nLicence\n"
)


def route(api, corpus, name):
    return f"corpora/{corpus}/files/{lines_of(api, corpus)[name]['id']}/"


def read_again(api, corpus, name, **options):
    assert api.patch(route(api, corpus, name), options).status_code == 202
    work()


@pytest.fixture
def tidy(client, teacher):
    def drop(corpus, what):
        client.force_login(teacher)
        assert client.post(f"/corpora/{corpus}/tidy/", {"drop": what}).status_code == 302
        work()

    return drop


def test_a_guess_is_reported_and_can_be_changed_for_one_file_of_an_archive(api):
    corpus = upload(api, {"a.zip": zipped({"a": b"un caf\xe9", "b": b"le caf\xe9"})})
    assert lines_of(api, corpus)["a.zip/a"]["encoding_guessed"]
    read_again(api, corpus, "a.zip/a", encoding="windows-1251")
    assert stored_text(api, corpus) == "un cafй\n\nle café"
    assert not lines_of(api, corpus)["a.zip/a"]["encoding_guessed"]


def test_an_encoding_that_does_not_fit_is_reported_and_can_be_taken_back(api):
    corpus = upload(api, {"a.txt": b"un caf\xe9"})
    read_again(api, corpus, "a.txt", encoding="utf-8")
    assert "Bytes that are not utf-8" in lines_of(api, corpus)["a.txt"]["reason"]
    read_again(api, corpus, "a.txt", encoding="cp1252")
    assert stored_text(api, corpus) == "un café"


def test_a_choice_that_fails_leaves_the_document_as_it_was(api):
    corpus = upload(api, {"a.csv": TABLE})
    read_again(api, corpus, "a.csv", roles=["", ""])
    assert stored_text(api, corpus) == "It rained all day.\nThe sun came out.\n"
    assert "marked as text" in lines_of(api, corpus)["a.csv"]["reason"]


def test_a_script_sees_the_first_rows_and_corrects_the_guess(api):
    corpus = upload(api, {"a.csv": "Wort\nKatze\nHund\n"})
    table = lines_of(api, corpus)["a.csv"]["table"]
    assert (table["heading"], table["is_sure"], table["rows"][0]) == (False, False, [1, ["Wort"]])
    read_again(api, corpus, "a.csv", heading=True)
    assert stored_text(api, corpus) == "Katze\nHund\n"


def test_a_column_by_name_takes_the_place_of_earlier_roles(api):
    corpus = upload(api, {"a.csv": TABLE}, roles=["text", "text"])
    assert stored_text(api, corpus).startswith("Ana\nIt rained")
    read_again(api, corpus, "a.csv", column="name")
    assert stored_text(api, corpus) == "Ana\nBo\n"


def test_only_the_owner_sees_the_rows_and_only_while_the_original_is_kept(api, client, teacher):
    corpus = upload(api, {"a.csv": TABLE})
    api.patch(f"corpora/{corpus}/", {"is_public": True})
    assert lines_of(api_as(), corpus)["a.csv"]["table"] is None
    client.force_login(teacher)
    client.post(reverse("tidy-corpus", args=[corpus]), {"drop": "originals"})
    assert CorpusFile.objects.get().layout == {}


def test_a_column_is_picked_at_upload_or_afterwards(api):
    corpus = upload(api, {"a.csv": TABLE}, column="name")
    assert stored_text(api, corpus) == "Ana\nBo\n"
    read_again(api, corpus, "a.csv", column="answer")
    assert stored_text(api, corpus) == "It rained all day.\nThe sun came out.\n"


def test_the_page_changes_the_column_of_a_table_with_a_stray_byte(api, client, teacher):
    corpus = upload(api, {"a.csv": "name,answer\nZoë Müller-Bäß,".encode() + b"Un caf\xe9 noir."})
    client.force_login(teacher)
    # The page sends back the encoding that it shows, along with the new column.
    client.post(f"/{route(api, corpus, 'a.csv')}", {"column": "name", "encoding": "utf-8"})
    work()
    assert stored_text(api, corpus) == "Zoë Müller-Bäß\n"


def test_a_refused_table_can_be_read_as_plain_text(api):
    broken = 'a,b\n1,"open\n2,x\n'
    corpus = upload(api, {"a.csv": broken, "b.txt": "fine"})
    read_again(api, corpus, "a.csv", read_as="text")
    assert stored_text(api, corpus) == broken + "\nfine"
    assert state_of(api, corpus)["refused_files"] == 0


def test_gutenbergs_header_goes_only_when_asked_and_can_come_back(api, tidy):
    corpus = api.post("corpora/", {"name": "A", "text": BOOK}).json()["id"]
    assert stored_text(api, corpus) == BOOK
    tidy(corpus, "gutenberg")
    assert stored_text(api, corpus) == "The book.\n"
    read_again(api, corpus, "Pasted text", drop_gutenberg=False)
    assert stored_text(api, corpus) == BOOK


def test_a_zipped_shelf_is_opened_once_to_drop_every_header(api, tidy, monkeypatch):
    inner = zipped({"c.txt": BOOK.replace("The book", "Third")})
    second = gzip.compress(BOOK.replace("The book", "Second").encode())
    shelf = {"a.txt": BOOK, "b.txt.gz": second, "c.zip": inner, "d.txt": "A note."}
    corpus = upload(api, {"shelf.zip": zipped(shelf)})
    monkeypatch.setattr(reading, "opened", opened := Mock(wraps=reading.opened))
    tidy(corpus, "gutenberg")
    assert stored_text(api, corpus) == "The book.\n\nSecond.\n\nThird.\n\nA note."
    assert opened.call_count == 1


def test_a_second_reading_that_is_given_up_leaves_every_document(api, tidy, monkeypatch):
    corpus = upload(api, {"shelf.zip": zipped({"a": BOOK, "b": BOOK})})
    monkeypatch.setattr(reading, "opened", Mock(side_effect=MemoryError))
    tidy(corpus, "gutenberg")
    assert stored_text(api, corpus) == f"{BOOK}\n{BOOK}"
    assert ["out of memory" in line["reason"] for line in lines_of(api, corpus).values()] == [
        True
    ] * 2


def test_copies_are_noticed_however_saved_and_the_first_is_kept(api, tidy):
    corpus = upload(api, {"a": "one\n", "b": "two\n", "c": "one\r\n".encode("utf-16")})
    assert [line["same_as"] for line in lines_of(api, corpus).values()] == [None, None, "a"]
    tidy(corpus, "duplicates")
    assert list(lines_of(api, corpus)) == ["a", "b"]


def test_more_files_than_a_query_can_name_are_changed_at_once(api, tidy, request):
    if connection.vendor == "sqlite":  # its limit is 32,766 by default, and Django counts on 999
        limit = connection.connection.setlimit
        usual = limit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
        request.addfinalizer(lambda: limit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual))
    corpus = upload(api, {"shelf.zip": zipped({str(number): BOOK for number in range(1_002)})})

    tidy(corpus, "gutenberg")
    tidy(corpus, "duplicates")

    assert stored_text(api, corpus) == "The book.\n"


def test_originals_can_be_deleted_and_the_text_stays(api, tidy):
    corpus = upload(api, {"a.csv": TABLE})
    tidy(corpus, "originals")
    assert not Upload.objects.exists()
    assert stored_text(api, corpus).startswith("It rained")
    assert "not kept" in api.patch(route(api, corpus, "a.csv"), {"column": "name"}).json()["detail"]


def test_changing_a_corpus_does_not_change_what_an_earlier_run_used(api):
    corpus = upload(api, {"a": "moo moo", "b": "x"})
    queued = api.post("runs/", {"corpus": corpus, "merges": 5}).json()["id"]
    assert api.delete(route(api, corpus, "a")).status_code == 204
    assert api.post(f"corpora/{corpus}/files/", {"text": "baa baa"}).status_code == 202
    assert merges_of(api, corpus) == [b"ba", b"baa"]
    run = TrainingRun.objects.get(pk=queued)
    assert ["".join(read_text(use.document)) for use in run.documents.all()] == ["moo moo", "x"]
    merges = api.get(f"tokenizers/{run.tokenizer_id}/merges/").json()["results"]
    assert [merge["text"] for merge in merges] == ["oo", "moo"]


def test_removing_a_file_that_no_run_used_deletes_it_and_its_original(api):
    corpus = upload(api, {"a.csv": TABLE})
    api.delete(route(api, corpus, "a.csv"))
    assert not Document.objects.exists()
    assert not Upload.objects.exists()
    assert "no documents" in state_of(api, corpus)["error"]


def test_erasing_a_document_fails_the_run_that_needs_it(api, corpus):
    run = api.post("runs/", {"corpus": corpus.pk, "merges": 5}).json()["id"]
    erase_documents(corpus, corpus.documents.all())
    assert not Document.objects.exists()
    assert "erased" in api.get(f"runs/{run}/").json()["error"]


def test_deleting_a_corpus_deletes_its_text_and_originals(api):
    assert api.delete(f"corpora/{upload(api, {'a.csv': TABLE})}/").status_code == 204
    assert not Document.objects.exists()
    assert not Upload.objects.exists()


@pytest.mark.parametrize(("public", "refusal"), [(False, 404), (True, 403)])
def test_only_the_owner_changes_a_corpus(api, client, other_teacher, public, refusal):
    corpus = upload(api, {"a.csv": TABLE})
    Corpus.objects.update(is_public=public)
    file, outsider = route(api, corpus, "a.csv"), api_as(other_teacher)
    client.force_login(other_teacher)
    responses = [
        outsider.patch(file, {"column": "name"}),
        outsider.delete(file),
        outsider.post(f"corpora/{corpus}/files/", {"text": "mine"}),
        client.get(f"/{file}"),
        client.post(f"/{file}remove/"),
        client.post(f"/corpora/{corpus}/add/", {"text": "mine"}),
        client.post(f"/corpora/{corpus}/tidy/", {"drop": "originals"}),
    ]
    assert [response.status_code for response in responses] == [refusal] * 7


def test_a_private_corpus_shows_an_outsider_nothing(client, corpus):
    document = corpus.documents.get().pk
    pages = ["", "status/", "download/", f"documents/{document}/"]
    routes = ["", "text/", "files/", "summary/", "search/?q=low"]
    responses = [client.get(f"/corpora/{corpus.pk}/{page}") for page in pages]
    responses += [api_as().get(f"corpora/{corpus.pk}/{route}") for route in routes]
    assert {response.status_code for response in responses} == {404}


def test_a_visitor_sees_neither_other_columns_nor_unread_files(api, client):
    corpus = upload(api, {"a.csv": TABLE, "secret.png": PNG})
    Corpus.objects.update(is_public=True)
    assert [line["columns"] for line in lines_of(api_as(), corpus).values()] == [[]]
    page = client.get(f"/corpora/{corpus}/").text
    assert "It rained" in page
    assert "Ana" not in page
    assert "secret" not in page


def test_a_column_survives_a_change_of_encoding_that_respells_it(api):
    corpus = upload(api, {"a.csv": "n,réponse\n1,un café\n".encode("cp1252")})
    read_again(api, corpus, "a.csv", encoding="cp1251", column="réponse")
    assert stored_text(api, corpus) == "un cafй\n"


def test_the_page_says_which_column_it_chose_until_the_owner_has_chosen(api, client, teacher):
    corpus = upload(api, {"a.csv": TABLE})
    client.force_login(teacher)
    assert "Check the column" in client.get(f"/corpora/{corpus}/").text
    read_again(api, corpus, "a.csv", column="answer")
    assert "Check the column" not in client.get(f"/corpora/{corpus}/").text
