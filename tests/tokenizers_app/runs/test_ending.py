import pytest

from tests.fixtures import api_as, work
from tokenizers_app.corpora.documents import corpus_settled
from tokenizers_app.models import Corpus, Merge, Tokenizer, TrainingRun
from tokenizers_app.runs.operations import cancel_run, start_run
from tokenizers_app.runs.settings import RunSettings
from tokenizers_app.runs.training import RunProgress


@pytest.fixture
def run(teacher, corpus):
    return start_run(corpus, RunSettings(5), by=teacher)


def state_of(run):
    run.refresh_from_db()
    return run.state


def set_corpus_state(corpus, state, error=""):
    corpus.state, corpus.error = state, error
    corpus.save()
    if state != "reading":
        corpus_settled.send(Corpus, corpus=corpus)


def test_a_cancelled_run_is_never_trained(api, run):
    assert api.post(f"runs/{run.pk}/cancel/").json()["state"] == "cancelled"
    work()
    assert state_of(run) == "cancelled"
    assert not Tokenizer.objects.exists()


def test_a_cancel_just_before_saving_leaves_no_tokenizer(run, monkeypatch):
    saving = RunProgress.saving

    def then_cancel(progress, merges):
        saving(progress, merges)
        cancel_run(run)

    monkeypatch.setattr(RunProgress, "saving", then_cancel)
    work()
    assert state_of(run) == "cancelled"
    assert not Merge.objects.exists()


def test_cancelling_twice_is_harmless(api, run):
    assert [api.post(f"runs/{run.pk}/cancel/").status_code for _ in range(2)] == [200, 200]


@pytest.mark.parametrize(("action", "cause"), [("cancel", "already done"), ("retry", "Only a")])
def test_a_finished_run_stays_done(api, run, action, cause):
    work()
    response = api.post(f"runs/{run.pk}/{action}/")
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert state_of(run) == "done"


def test_a_cancelled_run_can_be_retried_from_its_page(client, teacher, run):
    client.force_login(teacher)
    assert "Retry" in client.post(f"/runs/{run.pk}/cancel/", follow=True).text
    client.post(f"/runs/{run.pk}/retry/")
    work()
    assert "learned the 5 merges asked for" in client.get(f"/runs/{run.pk}/").text


def test_a_run_is_hidden_from_other_teachers(other_teacher, run):
    outsider = api_as(other_teacher)
    assert outsider.get("runs/").json()["count"] == 0
    assert outsider.get(f"runs/{run.pk}/").status_code == 404
    assert outsider.post(f"runs/{run.pk}/cancel/").status_code == 404


def test_a_run_waits_for_its_corpus_to_be_read(teacher, corpus):
    set_corpus_state(corpus, "reading")
    run = start_run(corpus, RunSettings(5), by=teacher)
    work()
    assert state_of(run) == "queued"
    set_corpus_state(corpus, "ready")
    work()
    assert (state_of(run), run.merges_done) == ("done", 5)


def test_a_run_cancelled_while_waiting_gets_the_text_when_retried(api, teacher, corpus):
    set_corpus_state(corpus, "reading")
    run = start_run(corpus, RunSettings(5), by=teacher)
    cancel_run(run)
    set_corpus_state(corpus, "ready")
    api.post(f"runs/{run.pk}/retry/")
    work()
    assert (state_of(run), run.merges_done) == ("done", 5)


def test_a_waiting_run_fails_with_its_corpus(api, teacher, corpus):
    set_corpus_state(corpus, "reading")
    run = start_run(corpus, RunSettings(5), by=teacher)
    set_corpus_state(corpus, "failed", "It is a picture.")
    assert (state_of(run), run.error) == (
        "failed",
        "The corpus could not be read: It is a picture.",
    )
    assert "It is a picture." in api.post("runs/", {"corpus": corpus.pk, "merges": 5}).text


def test_deleting_a_corpus_fails_its_unfinished_run_for_good(api, corpus, run):
    api.delete(f"corpora/{corpus.pk}/")
    assert state_of(run) == "failed"
    assert "was deleted" in run.error
    assert "corpus has been deleted" in api.post(f"runs/{run.pk}/retry/").text


def test_deleting_a_corpus_leaves_its_tokenizer_whole(api, client, teacher, corpus, run):
    work()
    api.delete(f"corpora/{corpus.pk}/")
    tokenizer = TrainingRun.objects.get(state="done").tokenizer
    assert api.get(f"tokenizers/{tokenizer.pk}/merges/").json()["count"] == 5
    client.force_login(teacher)
    assert client.get(tokenizer.get_absolute_url()).status_code == 200
    assert "a corpus that has been deleted" in client.get(run.get_absolute_url()).text


def test_a_waiting_teacher_is_told_when_no_worker_is_alive(client, teacher, run):
    client.force_login(teacher)
    assert "No worker is running" in client.get(run.get_absolute_url()).text
