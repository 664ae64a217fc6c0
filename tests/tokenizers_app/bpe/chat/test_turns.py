import pytest
from tokenizers import AddedToken

from tests.chat_models import TEMPLATE, chat_files, chat_tokenizer
from tokenizers_app.bpe import turns_of
from tokenizers_app.bpe.formats import import_files

NO_SYSTEM = """{{ bos_token }}{% for m in messages %}<from>{{ m.role }}<from>{{ m.content }}<stop>\
{% endfor %}{% if add_generation_prompt %}<from>model<from>{% else %}<go>{% endif %}"""


def turns(message, template=TEMPLATE, library=None, careless=False):
    tokenizer = import_files(chat_files(template, library))
    return turns_of(tokenizer, tokenizer.chat_template, message, careless, 1000)


def texts(found):
    return [b"".join(token.text for token in part).decode() for part in found[:5]]


@pytest.mark.parametrize(("message", "typed"), [(" é ", "é"), ("", ""), ("user:", "user:")])
def test_the_hidden_turn_and_the_message_are_set_apart(message, typed):
    assert texts(turns(message)) == [
        "<go><from>system:Be kind.<stop>",
        "<from>user:",
        typed,
        "<stop>",
        "<from>assistant:",
    ]


def test_a_start_token_alone_is_no_hidden_turn():
    assert texts(turns("Hi", NO_SYSTEM)) == [
        "",
        "<go><from>user<from>",
        "Hi",
        "<stop>",
        "<from>model<from>",
    ]


def test_a_marker_that_swallows_the_messages_spaces_is_still_the_templates():
    library = chat_tokenizer()
    library.add_special_tokens([AddedToken("<gulp>", lstrip=True, rstrip=True)])
    found = turns(" Hi ", "<gulp>{{ messages[0].content }}<gulp>", library)
    assert (texts(found)[2], found.has_typed_marker) == ("Hi", False)


@pytest.mark.parametrize("careless", [True, False])
def test_a_typed_marker_that_is_not_special_is_obeyed_only_if_careless(careless):
    library = chat_tokenizer()
    library.add_tokens(["<think>"])
    found = turns("a<think>", TEMPLATE + "<think>", library, careless)
    assert texts(found)[2] == "a<think>"
    assert (library.token_to_id("<think>") in [token.id for token in found.typed]) is careless
