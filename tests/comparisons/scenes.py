"""Small ways to ask for comparisons."""

import json
from urllib.parse import urlencode

import tokenizers

from tests.harness.site import CHECKOUT
from tokenizers_app.engines import save_tokenizer
from tokenizers_app.models import Tokenizer

# Its merges and their counts, worked out from the rules:
# w+e 8, l+o 7, we+s 6, wes+t 6, n+e 6, ne+west 6, lo+w 5, we+r 2, lo+wer 2.
WORDS = "low\n" * 5 + "lower\n" * 2 + "newest\n" * 6
# The Hugging Face course's words.
HUGS = "hug " * 10 + "pug " * 5 + "pun " * 12 + "bun " * 4 + "hugs " * 5


def random_words(rng, count, letters="aabbcé"):
    return " ".join("".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(count))


def lane(tokenizer, **options):
    return {"id": tokenizer.pk, **options}


def ask(api, route, text, *lanes, **fields):
    response = api.post(route, {"text": text, "tokenizers": lanes, **fields})
    assert response.status_code == 200, response.content
    return response.json()


def explain(api, text, *lanes, **fields):
    return ask(api, "explain/", text, *lanes, **fields)["differences"]


def publish(tokenizer):
    """The tokenizer alone: its corpus stays private."""
    Tokenizer.objects.filter(pk=tokenizer.pk).update(is_public=True)
    return tokenizer


def store(engine, name="Imported"):
    tokenizer = Tokenizer(name=name, is_public=True)
    save_tokenizer(tokenizer, engine)
    return tokenizer


def address(text, *lanes, **fields):
    return "/compare/?" + urlencode({"t": lanes, "text": text, **fields}, doseq=True)


def word_piece_file():
    """A WordPiece tokenizer.json, which is not byte-level BPE."""
    vocabulary = {"[UNK]": 0, "low": 1, "##est": 2, "new": 3}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    return tokenizer.to_str().encode()


def example_cells():
    """The code of the example notebook."""
    cells = json.loads((CHECKOUT / "docs/example.ipynb").read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
