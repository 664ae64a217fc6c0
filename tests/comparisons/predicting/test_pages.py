"""The predict page, and the buttons and forms that train and delete its models."""

import pytest

from tests.fixtures import make_corpus, make_model, make_tokenizer, work
from tests.school import browser_as
from tokenizers_app.corpora.documents import append_text
from tokenizers_app.language_models.operations import train_model
from tokenizers_app.models import LanguageModel, Tokenizer

PAGE, NEW = "/compare/predict/", "/compare/predict/models/new/"


def seen_by(user, path=PAGE):
    response = browser_as(user).get(path)
    assert response.status_code == 200
    return response.text


def share(room, *things):
    for thing in things:
        thing.classes.add(room.classroom)


@pytest.fixture
def model(teacher, tokenizer):
    return make_model(teacher, tokenizer)


def test_each_starter_opens_on_its_own_first_words_and_a_stranger_on_the_english(client, starters):
    def examples(slug):
        model = starters[slug].language_models.get()
        return client.get(model.get_absolute_url()).context["data"]["examples"]

    assert client.get(PAGE).context["model"].tokenizer == starters["stories-en"]
    assert examples("stories-en") == {"prompt": "Puff was a", "word": " thunder"}
    assert examples("stories-ru")["prompt"] == "Пафф был маленьким"
    assert examples("stories-zh")["prompt"] == "帕夫是一"


def test_a_private_model_is_neither_shown_nor_named(model, other_teacher):
    for visitor in (None, other_teacher):
        page = seen_by(visitor, model.get_absolute_url())
        assert "is private" in page
        assert "There is no model to show yet" in page
        assert model.tokenizer.name not in page


def test_one_post_trains_a_model_and_the_button_then_leads_to_it(teacher, tokenizer):
    assert f'action="{NEW}"' in seen_by(teacher, tokenizer.get_absolute_url())
    for _ in range(2):
        page = browser_as(teacher).post(NEW, {"tokenizer": tokenizer.pk}, follow=True).text
    model = LanguageModel.objects.get()
    assert (model.corpus, model.order) == (tokenizer.corpus, 4)
    assert "<progress" in page
    assert "No worker is running" in page
    work()
    assert 'id="views"' in seen_by(teacher, model.get_absolute_url())
    assert model.get_absolute_url() in seen_by(teacher, tokenizer.get_absolute_url())


def test_a_tokenizer_without_a_corpus_is_paired_with_one(teacher, tokenizer):
    tokenizer.corpus.delete()
    assert f"{NEW}?tokenizer={tokenizer.pk}" in seen_by(teacher, tokenizer.get_absolute_url())
    browser, sent = browser_as(teacher), {"tokenizer": tokenizer.pk, "order": 2}
    assert "Choose one for the model" in browser.post(NEW, sent).text
    corpus = make_corpus(teacher, "other words")
    address = browser.post(NEW, sent | {"corpus": corpus.pk}).url
    assert LanguageModel.objects.filter(corpus=corpus, order=2).get().get_absolute_url() == address
    assert address in seen_by(teacher, tokenizer.get_absolute_url())


def test_the_form_takes_nothing_that_is_private(teacher, tokenizer, other_teacher):
    theirs = make_tokenizer(other_teacher)
    for sent in ({"tokenizer": theirs.pk}, {"tokenizer": tokenizer.pk, "corpus": theirs.corpus_id}):
        assert browser_as(teacher).post(NEW, sent).status_code == 400
    assert not LanguageModel.objects.exists()


def test_a_student_who_may_not_train_sees_no_way_to(room, ana, teacher, tokenizer):
    share(room, tokenizer, tokenizer.corpus)
    assert NEW not in seen_by(ana.user, tokenizer.get_absolute_url())
    model = make_model(teacher, tokenizer)
    append_text(model.corpus, "more", "More")
    assert model.get_absolute_url() in seen_by(ana.user, tokenizer.get_absolute_url())
    page = seen_by(ana.user, model.get_absolute_url())
    assert "has grown" in page
    assert "/models/" not in page
    assert browser_as(ana.user).post(NEW, {"tokenizer": tokenizer.pk}).status_code == 403


def test_a_student_at_the_quota_is_told_so_and_can_delete_a_model(room, ana, tokenizer):
    room.change(students_may_train=True, quota_tokenizers=1)
    share(room, tokenizer, tokenizer.corpus)
    own, browser = make_model(ana.user, tokenizer, order=2), browser_as(ana.user)
    refused = browser.post(NEW, {"tokenizer": tokenizer.pk})
    delete = f"{PAGE}models/{own.pk}/delete/"
    assert refused.status_code == 400
    assert "Delete one first" in refused.text
    assert delete in refused.text
    assert "is deleted" in browser.post(delete, follow=True).text
    assert browser.post(NEW, {"tokenizer": tokenizer.pk}).status_code == 302


def test_a_failed_model_gives_its_reason_and_can_be_trained_again(teacher, tokenizer):
    model = train_model(tokenizer, by=teacher)
    LanguageModel.objects.update(state="failed", error="It ran out of <memory>.")
    page = seen_by(teacher, model.get_absolute_url())
    assert "It ran out of &lt;memory&gt;." in page
    assert "Train again" in page
    assert model.get_absolute_url() not in seen_by(teacher, tokenizer.get_absolute_url())


def test_a_model_of_only_the_start_says_so(teacher, tokenizer, monkeypatch):
    monkeypatch.setattr("tokenizers_app.language_models.building.MOST_TEXT_BYTES", 7)
    model = make_model(teacher, tokenizer)
    assert "only the first 3 tokens" in seen_by(teacher, model.get_absolute_url())  # lo, w, ▁low


def test_a_teacher_is_told_while_a_class_has_the_corpus_but_not_the_tokenizer(room, teacher, model):
    def is_told():
        return "7B cannot use this model" in seen_by(teacher, model.get_absolute_url())

    assert not is_told()
    share(room, model.corpus)
    assert is_told()
    share(room, model.tokenizer)
    assert not is_told()


def test_only_those_who_can_get_gpt2_hear_that_it_is_missing(admin, teacher, student):
    assert 'href="/gpt2/"' in seen_by(admin)
    assert "once an admin" in seen_by(teacher)
    assert 'href="/gpt2/"' not in seen_by(teacher)
    assert "GPT-2" not in seen_by(student) + seen_by(None)


def test_menus_stay_short_and_still_hold_an_old_choice(teacher, model):
    fields = {"owner": teacher, "name": "Newer", "vocab_size": 256, "merge_count": 0}
    newer = Tokenizer.objects.bulk_create(Tokenizer(**fields) for _ in range(200))
    LanguageModel.objects.bulk_create(
        LanguageModel(owner=teacher, tokenizer=each, corpus=model.corpus) for each in newer
    )
    for path, chosen in [
        (model.get_absolute_url(), model.pk),
        (f"{NEW}?tokenizer={model.tokenizer_id}", model.tokenizer_id),
    ]:
        page = seen_by(teacher, path)
        assert page.count("<option") < 70
        assert f'value="{chosen}" selected' in page
