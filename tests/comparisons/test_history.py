"""A result goes by the documents that were used, whatever becomes of their corpus."""

from dataclasses import dataclass
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from comparisons.models import Experiment, HeldOutScore, Measurement
from tests.comparisons.scenes import ask, explain, lane, publish
from tests.fixtures import api_as, make_corpus, work
from tests.tokenizers_app.corpora.uploading import lines_of, post_files, upload
from tokenizers_app.api_urls import router
from tokenizers_app.corpora.documents import erase_documents
from tokenizers_app.models import Corpus, Tokenizer, TrainingRun

FILES = {
    "marks.csv": "name,answer\n" + "Zyx Qua,It rained on the plain all day.\n" * 6,
    "cafe.txt": "Un café, un thé, un café crème. ".encode("latin-1") * 4,
    "end.txt": "It rained on the plain, and then it rained again. " * 3,
}


@dataclass(frozen=True)
class Change:
    method: str
    route: str
    body: dict | None = None
    file: str = ""
    takes_text_out: bool = False  # of what a run trained on

    def make(self, api, corpus):
        file = [lines_of(api, corpus)[self.file]["id"]] if self.file else []
        path = reverse(f"api-corpus-{self.route}", args=[corpus, *file]).removeprefix("/api/v1/")
        assert getattr(api, self.method)(path, self.body).status_code < 300
        work()


CHANGES = {
    "add": Change("post", "files", {"text": "Quite other words: 小猫在床底下睡觉。" * 40}),
    "remove the start": Change("delete", "file", file="marks.csv", takes_text_out=True),
    "remove the end": Change("delete", "file", file="end.txt", takes_text_out=True),
    "column": Change("patch", "file", {"column": "answer"}, "marks.csv", True),
    "same column": Change("patch", "file", {"column": "name"}, "marks.csv"),
    "plain text": Change("patch", "file", {"read_as": "text"}, "marks.csv", True),
    "encoding": Change("patch", "file", {"encoding": "windows-1251"}, "cafe.txt", True),
    "rename": Change("patch", "detail", {"name": "Renamed"}),
    "publish": Change("patch", "detail", {"is_public": True}),
    "delete": Change("delete", "detail", takes_text_out=True),
}
every_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
every_change_but_deleting = pytest.mark.parametrize(
    "change", [pytest.param(one, id=name) for name, one in CHANGES.items() if name != "delete"]
)


@pytest.fixture
def essays(api):
    corpus = upload(api, {"marks.csv": FILES["marks.csv"]}, column="name")
    for name in ("cafe.txt", "end.txt"):
        post_files(api, {name: FILES[name]}, f"corpora/{corpus}/files/")
    return corpus


def start(api, corpus, **fields):
    return api.post("runs/", {"corpus": corpus, "merges": 40, "held_out": 20, **fields}).data["id"]


def train(api, corpus, **fields):
    run = start(api, corpus, **fields)
    work()
    return Tokenizer.objects.get(run=run)


def keep(api, vary, corpora):
    body = {"vary": vary, "corpora": corpora, "merges": 20, "held_out": 20, "values": [50, 100]}
    experiment = api.post("experiments/", body).data["id"]
    work()
    return experiment


def results(api, experiment):
    api.get(f"experiments/{experiment}/results/")
    work()
    found = api.get(f"experiments/{experiment}/results/").json()
    assert found["finished"]
    return found


def scores(found):
    return [[cell["measures"] for cell in member["cells"]] for member in found["members"]]


def merges(api, tokenizer):
    return api.get(f"tokenizers/{tokenizer.pk}/merges/").json()["results"]


def is_warned_of(api, tokenizer):
    return "can spell out" in api.patch(f"tokenizers/{tokenizer.pk}/", {"is_public": True}).text


def test_the_changes_cover_every_route_that_alters_a_corpus():
    routes = {
        (method, url.name.removeprefix("api-corpus-"))
        for url in router.urls
        if url.name.startswith("api-corpus-") and "pk" in url.pattern.regex.groupindex
        for method in url.callback.actions
        if method in ("post", "patch", "delete")
    }
    assert routes == {(change.method, change.route) for change in CHANGES.values()}


@every_change
def test_no_run_tokenizer_or_experiment_changes_with_its_corpus(api, teacher, essays, change):
    tokenizer, other = train(api, essays), make_corpus(teacher).pk
    experiments = [keep(api, "size", [essays]), keep(api, "mix", [other, essays])]

    def everything():
        links = ("corpus", "mix_with")  # which are emptied when there is nothing to link to
        runs = api.get("runs/").json()["results"]
        return [
            [{name: value for name, value in run.items() if name not in links} for run in runs],
            merges(api, tokenizer),
            api.get(f"held-out/?tokenizer={tokenizer.pk}").json(),
            [results(api, experiment) for experiment in experiments],
        ]

    before = everything()
    assert all(cell for found in before[-1] for row in scores(found) for cell in row)
    change.make(api, essays)
    assert everything() == before


@every_change_but_deleting
def test_work_that_ends_after_a_change_uses_the_text_from_before(api, essays, change):
    tokenizer, expected = train(api, essays), results(api, keep(api, "size", [essays]))
    cancelled = start(api, essays)
    api.post(f"runs/{cancelled}/cancel/")
    untested = keep(api, "size", [essays])
    change.make(api, essays)
    api.post(f"runs/{cancelled}/retry/")
    assert scores(results(api, untested)) == scores(expected)
    assert merges(api, Tokenizer.objects.get(run=cancelled)) == merges(api, tokenizer)


@every_change_but_deleting
def test_the_evidence_for_a_cut_is_from_the_text_that_was_used(api, essays, change):
    tokenizer = train(api, essays)

    def evidence():
        return [
            explain(api, "Zyx", lane(tokenizer), lane(tokenizer, merges=0), offset=1),
            ask(api, "compare/", "Zyx café rained", lane(tokenizer, baseline="words")),
        ]

    before = evidence()
    assert before[0][0]["quotations"]
    change.make(api, essays)
    assert evidence() == before


@every_change
def test_publishing_a_corpus_does_not_publish_what_was_taken_out_of_it(api, essays, change):
    tokenizer = train(api, essays)
    assert is_warned_of(api, tokenizer)
    change.make(api, essays)
    Corpus.objects.update(is_public=True)
    assert is_warned_of(api, tokenizer) == change.takes_text_out
    publish(tokenizer)
    [why] = explain(api_as(), "Zyx", lane(tokenizer), lane(tokenizer, merges=0), offset=1)
    [words] = ask(api_as(), "compare/traces/", "Zyx", lane(tokenizer, baseline="words"))["results"]
    assert (not why["quotations"], not words["leaves"]) == (change.takes_text_out,) * 2


@every_change_but_deleting
def test_a_retry_says_that_the_corpus_has_changed(api, client, teacher, essays, change):
    run = start(api, essays)
    api.post(f"runs/{run}/cancel/")
    change.make(api, essays)
    differs = change.takes_text_out or change == CHANGES["add"]
    client.force_login(teacher)
    assert ("Retry trains on the old text" in client.get(f"/runs/{run}/").text) == differs
    assert api.post(f"runs/{run}/retry/").data["corpus_has_changed"] == differs


def test_a_new_run_can_start_from_the_settings_of_ones_own(api, client, corpus, other_teacher):
    run = start(api, corpus.pk, split="none", special_tokens=["<a>", "<b>"])
    client.force_login(corpus.owner)
    form = client.get(f"/runs/new/?like={run}").context["form"]
    shown = [form[name].value() for name in ("corpus", "held_out", "split", "special_tokens")]
    assert shown == [corpus.pk, 20, "none", "<a>\n<b>"]
    client.force_login(other_teacher)
    assert client.get(f"/runs/new/?like={run}").status_code == 404


def test_a_baseline_is_public_only_if_its_text_is(api, tokenizer):
    lanes = [lane(publish(tokenizer)), lane(tokenizer, baseline="words")]
    traces = ask(api, "compare/traces/", "low", *lanes)["results"]
    assert [trace["is_public"] for trace in traces] == [True, False]


def test_erased_text_is_warned_of_and_no_score_is_taken_on_what_is_left(api, essays):
    tokenizer, experiment = train(api, essays), keep(api, "size", [essays])
    Corpus.objects.update(is_public=True)
    corpus = Corpus.objects.get()
    erase_documents(corpus, corpus.documents.filter(name="end.txt"))
    assert is_warned_of(api, tokenizer)
    errors = [one["cells"][0]["error"] for one in results(api, experiment)["members"]]
    assert errors == ["The tokenizer or the held-out text was deleted before the test."] * 2


def own_cell(api, tokenizer):
    card = {"tokenizers": [tokenizer.pk], "corpora": [tokenizer.corpus_id]}
    api.post("report-card/", card)
    work()
    return api.post("report-card/", card).data["tokenizers"][0]["cells"][0]


def test_a_file_read_again_to_the_same_text_is_still_marked_as_trained_on(api, essays):
    tokenizer = train(api, essays, held_out=0)
    CHANGES["same column"].make(api, essays)
    assert own_cell(api, tokenizer)["trained_share"] == 1


def test_a_report_card_never_shows_a_text_that_came_and_went(api, corpus):
    tokenizer = train(api, corpus.pk)
    api.post("report-card/", {"tokenizers": [tokenizer.pk], "corpora": [corpus.pk]})
    CHANGES["add"].make(api, corpus.pk)
    api.delete(f"corpora/{corpus.pk}/files/{corpus.files.last().pk}/")
    assert own_cell(api, tokenizer)["measures"]["characters"] == corpus.characters


def test_an_upgrade_drops_the_scores_that_followed_a_changed_corpus(api, essays):
    experiment = keep(api, "size", [essays])
    expected = results(api, experiment)
    CHANGES["add"].make(api, essays)
    for run in TrainingRun.objects.all():
        own_cell(api, run.tokenizer)
    Measurement.objects.update(last_percent=20)  # as the first release stored them
    HeldOutScore.objects.all().delete()
    Experiment.objects.update(held_out_texts=[])
    import_module("comparisons.migrations.0003_keep_experiments_scores").keep_scores(apps, None)
    assert results(api, experiment) == expected
