import itertools

import pytest
from django.db import connection

from tests.fixtures import make_corpus, work
from tests.tokenizers_app.corpora.uploading import as_files, lines_of, post_files, upload
from tests.tokenizers_app.readers.samples import PNG, zipped
from tokenizers_app.corpora import search
from tokenizers_app.corpora.summary import count_scripts
from tokenizers_app.models import Corpus


@pytest.fixture
def browser(client, teacher):
    client.force_login(teacher)
    return client


def summary(api, corpus):
    return api.get(f"corpora/{corpus}/summary/")


def all_hits(api, corpus, query):
    hits, cursor = [], ""
    while True:
        found = api.get(f"corpora/{corpus}/search/", {"q": query, "cursor": cursor}).json()
        hits += found["hits"]
        if not (cursor := found["cursor"]):
            return hits


def test_the_summary_counts_chunks(api, corpus):
    counted = summary(api, corpus.pk).json()
    assert (counted["chunks"], counted["distinct_chunks"]) == (13, 4)
    assert counted["commonest"][0] == [b" newest".hex(), 6]
    assert counted["frequencies"] == [[1, 6], [2, 4], [3, 2], [4, 1]]


def test_the_summary_follows_the_documents(api, corpus):
    summary(api, corpus.pk)
    api.post(f"corpora/{corpus.pk}/files/", {"text": "кот"})
    assert summary(api, corpus.pk).json()["scripts"] == [["Latin", 61], ["Cyrillic", 3]]


def test_scripts_count_letters_and_their_marks_only():
    characters = dict.fromkeys("किa雲の🦊 1,ーᚠ", 1)
    expected = {"Devanagari": 2, "Latin": 1, "Han": 1, "Hiragana": 1, "Emoji": 1, "Other": 1}
    assert dict(count_scripts(characters)) == expected


def test_a_question_in_every_essay_is_noticed(api):
    question = "Describe a cloud\0 that you have met."
    corpus = upload(api, {name: f"{question}\nYes.\n{name}" for name in "abc"})
    assert summary(api, corpus).json()["repeated_lines"] == [[question.replace("\0", "␀"), 3]]


def test_a_large_corpus_is_counted_by_a_worker(api, teacher, browser):
    corpus = make_corpus(teacher, " cloud" * 100_000)
    assert "being counted" in browser.get(corpus.get_absolute_url()).text
    assert summary(api, corpus.pk).status_code == 202
    work()
    assert summary(api, corpus.pk).json()["frequencies"] == [[1, 100_000]]


def page_overtaken_by_a_worker(browser, corpus, at):
    """The corpus's page, with all jobs done just before its query number `at`, if it has one."""
    queries, worked = itertools.count(), []

    def overtake(execute, sql, *rest):
        if sql.startswith("SELECT") and next(queries) == at:
            worked.append(work())
        return execute(sql, *rest)

    with connection.execute_wrapper(overtake):
        page = browser.get(f"/corpora/{corpus}/").text
    return page if worked else None


@pytest.mark.parametrize("job", ["reading", "survey"])
def test_a_page_that_a_worker_overtakes_is_whole_or_goes_on_waiting(api, browser, job):
    waits = set()
    for at in itertools.count():
        if job == "reading":
            corpus = post_files(api, {"a.zip": zipped({"a.txt": b"a cloud"})}).json()["id"]
        else:
            corpus = upload(api, {"a.txt": " cloud" * 100_000})
            assert summary(api, corpus).status_code == 202
        if not (page := page_overtaken_by_a_worker(browser, corpus, at)):
            break
        assert "data-job" in page or "Chunk frequencies" in page, f"overtaken at query {at}"
        waits.add("data-job" in page)
    assert waits == {False, True}


def test_search_gives_context_in_either_case_and_takes_the_query_literally(api):
    corpus = upload(api, {"a": "The Кот (a.*) sat", "b": "кот"})
    assert all_hits(api, corpus, "КОТ") == [
        {"name": "a", "start": 4, "before": "The ", "match": "Кот", "after": " (a.*) sat"},
        {"name": "b", "start": 0, "before": "", "match": "кот", "after": ""},
    ]
    assert [hit["start"] for hit in all_hits(api, corpus, " (a.*")] == [7]


def test_search_finds_each_hit_once_across_pages_and_stretches(api, monkeypatch):
    monkeypatch.setattr(search, "_STRETCH", 10)
    monkeypatch.setattr(search, "_COST_OF_A_DOCUMENT", 1)
    monkeypatch.setattr(search, "_CHARACTERS_PER_REQUEST", 400)
    corpus = upload(api, {"a": "cloud, " * 60, "b": "x" * 1000 + "cloud"})
    assert [hit["start"] for hit in all_hits(api, corpus, "cloud")] == [*range(0, 420, 7), 1000]


@pytest.mark.parametrize("query", ["", "x" * 201])
def test_a_search_needs_a_short_phrase(api, corpus, query):
    assert api.get(f"corpora/{corpus.pk}/search/", {"q": query}).status_code == 400


def test_markup_in_names_and_text_stays_text_on_every_page(api, browser):
    tag = "<img src=x onerror=alert(1)>"
    table = f"id,{tag}\n1,{tag} {tag}\n2,{tag} {tag}\n"
    corpus = upload(api, {"a.csv": table}, name=tag, path=[f"{tag}.csv"], source=tag, licence=tag)
    file = lines_of(api, corpus)[f"{tag}.csv"]["id"]
    document = Corpus.objects.get().documents.get().pk
    for page in ["?q=src", "add/", f"files/{file}/", f"documents/{document}/?at=1&length=2"]:
        text = browser.get(f"/corpora/{corpus}/{page}").text
        assert "&lt;img" in text
        assert "<img src=x" not in text


def test_the_download_is_the_text_under_a_safe_name(browser, teacher):
    corpus = make_corpus(teacher, "кот\n", name='My "cats"; 7/B')
    response = browser.get(f"/corpora/{corpus.pk}/download/")
    assert b"".join(response.streaming_content).decode() == "кот\n"
    assert response["Content-Disposition"] == 'attachment; filename="my-cats-7-b.txt"'


@pytest.mark.parametrize("at", ["20001", "9" * 30])
def test_a_long_document_is_shown_a_page_at_a_time(browser, teacher, at):
    corpus = make_corpus(teacher, "x" * 20_000 + "the end")
    shown = browser.get(f"/corpora/{corpus.pk}/documents/{corpus.documents.get().pk}/?at={at}")
    page = shown.text.replace(str(shown.context["csrf_token"]), "")  # random, so it may hold "xxx"
    assert "the end" in page
    assert "xxx" not in page


def test_the_form_keeps_what_was_typed(browser):
    form = {"name": "My essays", "text": "typed words", "file": as_files({"a.png": PNG})}
    response = browser.post("/corpora/new/", form)
    assert response.status_code == 400
    assert "My essays" in response.text
    assert "typed words" in response.text


def test_source_and_licence_are_edited_and_shown(browser, corpus):
    browser.post(f"/corpora/{corpus.pk}/edit/", {"name": "A", "source": "7B", "licence": "CC0"})
    assert "Source: 7B · Licence: CC0" in browser.get(corpus.get_absolute_url()).text


def test_an_encoding_can_be_picked_for_all_files_with_the_same_guess(api, browser):
    corpus = upload(api, {"a": b"un caf\xe9", "b": b"le caf\xe9", "c": "café"})
    file = lines_of(api, corpus)["a"]["id"]
    browser.post(f"/corpora/{corpus}/files/{file}/", {"encoding": "cp1251", "for_all": "on"})
    work()
    encodings = [line["encoding"] for line in lines_of(api, corpus).values()]
    assert encodings == ["cp1251", "cp1251", "utf-8"]


@pytest.mark.parametrize("model", ["corpus", "corpusfile", "reading"])
def test_the_admin_lists_and_opens_each_record(api, client, admin, model):
    upload(api, {"a.csv": "id,text\n1,a\n"})
    client.force_login(admin)
    listing = client.get(f"/admin/tokenizers_app/{model}/?q=Essays")
    [row] = listing.context["cl"].result_list
    assert "Essays" in client.get(f"/admin/tokenizers_app/{model}/{row.pk}/change/").text
