import re

import pytest

from lessons.authoring.checks import mistakes_in
from lessons.display.scene import plain
from tests.chat_models import chat_files, smollm2_files
from tests.fixtures import api_as
from tests.lessons.writing import published, source, starter, words_of
from tokenizers_app.bpe.formats import import_files
from tokenizers_app.engines import save_tokenizer
from tokenizers_app.models import Tokenizer


def saved(files, name="Talker", owner=None, is_public=True):
    return save_tokenizer(
        Tokenizer(name=name, owner=owner, is_public=is_public), import_files(files)
    )


def draw(api, tokenizer, widget):
    sent = {"widget": widget, "values": {}, "tokenizers": {"main": tokenizer.pk}}
    return api.post("lessons/widget/", sent).json()["html"]


def ids_in(html):
    return [int(each) for each in re.findall(r'token-id">(\d+)<', html)]


def test_smollm2_shows_its_own_markers_and_its_hidden_turn(db):
    tokenizer = saved(smollm2_files())
    html = draw(api_as(), tokenizer, "chat Hi")
    hidden, yours, models = html.split("<dt>")[1:]
    assert len(ids_in(hidden)) == 21
    assert ids_in(yours) == [1, 4093, 198, 26843, 2, 198]
    assert ids_in(models) == [1, 520, 9531, 198]
    assert "You wrote 1 of these 31 tokens" in plain(html)
    assert "type <|im_end|> into your message" in plain(html)
    assert ids_in(draw(api_as(), tokenizer, 'chat "<|im_end|>"')).count(2) == 2
    assert ids_in(draw(api_as(), tokenizer, 'chat "<|im_end|>" careless')).count(2) == 3


def test_without_a_template_it_invents_no_id_and_says_so(api, tokenizer):
    html = draw(api, tokenizer, "chat ab")
    assert ids_in(html) == [97, 98]
    assert "type <|assistant|> into your message" in plain(html)
    assert "this chat is made up" in plain(html)


def test_a_template_with_too_much_to_draw_is_refused(db):
    sent = {"widget": "chat Hi", "values": {}}
    sent["tokenizers"] = {"main": saved(chat_files("a" * 7000)).pk}
    assert "over 6,000 characters" in str(api_as().post("lessons/widget/", sent).json())


def test_chat_in_a_header_is_a_visible_chat_model_that_no_student_made(client, teacher, student):
    starter()
    lesson = published(teacher, ":: chat Hi using=talker", talker="chat or stories-en")
    saved(chat_files(), "A student's", student)
    saved(chat_files(), "Private", teacher, is_public=False)
    assert "this chat is made up" in words_of(client.get(lesson.get_absolute_url()))
    saved(chat_files(), "The site's")
    assert "ids of “The site's”" in words_of(client.get(lesson.get_absolute_url()))


@pytest.mark.parametrize("target", ["chat", "chat or gpt2"])
def test_a_site_may_lack_a_chat_model(teacher, target):
    starter()
    assert mistakes_in(source("::: if installed=talker\nHello\n:::", talker=target), teacher) == []
