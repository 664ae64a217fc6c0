import pytest

from tests.fixtures import make_model, make_tokenizer

STORY = "the cat sat on the mat. the dog sat on the rug. the cat ran to the dog.\n" * 5


@pytest.fixture
def model(teacher):
    return make_model(teacher, make_tokenizer(teacher, STORY, merges=100))
