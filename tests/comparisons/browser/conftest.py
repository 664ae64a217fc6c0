import pytest

from tests.comparisons.scenes import WORDS, address, word_piece_file
from tests.real_tokenizers import GPT2, model_file


@pytest.fixture(scope="session")
def owner(site):
    return site.user()


@pytest.fixture(scope="session")
def words(owner):
    return owner.api.train(WORDS, name="Words")["tokenizer"]


@pytest.fixture(scope="session")
def wet(owner):
    """Its merges are w+e, we+t and l+o."""
    return owner.api.train("we\n" * 4 + "wet\n" * 3 + "lo\n" * 2, name="Wet")["tokenizer"]


@pytest.fixture(scope="session")
def gpt2(owner):
    files = {"file": ("tokenizer.json", model_file(GPT2).read_bytes())}
    return owner.api.post("tokenizers/import/", {"name": "GPT-2"}, files=files).json()["id"]


@pytest.fixture(scope="session")
def pieces(owner):
    """A library runs it."""
    files = {"file": ("tokenizer.json", word_piece_file())}
    return owner.api.post("tokenizers/import/", {"name": "Pieces"}, files=files).json()["id"]


@pytest.fixture(scope="session")
def starter(site):
    code = (
        "from tokenizers_app.models import Tokenizer\n"
        "result = dict(Tokenizer.objects.values_list('starter', 'pk'))"
    )
    return site.python(code)


@pytest.fixture
def compare(site, new_page, owner):
    """Opens the compare page as the tokenizers' owner. Unless `local`, it gets no encoder."""

    def open_page(text, *lanes, context=None, local=True, **fields):
        page = new_page(site, owner, **context or {})
        if not local:
            page.route("**/encoder/", lambda route: route.fulfill(body="null"))
        page.goto(address(text, *lanes, **fields))
        return page

    return open_page
