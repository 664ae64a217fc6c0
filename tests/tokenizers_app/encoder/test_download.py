import gzip
import json

from tests import real_tokenizers as real
from tests.comparisons.scenes import word_piece_file
from tests.fixtures import api_as
from tests.tokenizers_app.exchange.test_exchange import upload
from tokenizers_app.bpe import encoder_json
from tokenizers_app.engines import engine_for
from tokenizers_app.models import Tokenizer
from tokenizers_app.tokenizers import encoders


def download(api, pk, **headers):
    return api.get(f"tokenizers/{pk}/encoder/", headers=headers)


def test_it_is_packed_for_those_who_can_unpack_it(api, tokenizer):
    plain, packed = download(api, tokenizer.pk), download(api, tokenizer.pk, accept_encoding="gzip")
    assert plain.json() == json.loads(json.dumps(encoder_json(engine_for(tokenizer))))
    assert packed["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.content) == plain.content


def test_a_browser_keeps_it_for_as_long_as_it_may_see_it(tokenizer):
    Tokenizer.objects.update(is_public=True)
    first = download(api_as(), tokenizer.pk)
    assert first["Cache-Control"] == "private, no-cache"
    assert download(api_as(), tokenizer.pk, if_none_match=first["ETag"]).status_code == 304
    Tokenizer.objects.update(is_public=False)
    assert download(api_as(), tokenizer.pk, if_none_match=first["ETag"]).status_code == 404


def test_one_that_a_library_runs_stays_on_the_server(api):
    imported = upload(api, word_piece_file()).json()
    assert download(api, imported["id"]).json() is None


def test_so_does_one_that_is_too_large(api, tokenizer, monkeypatch):
    monkeypatch.setattr(encoders, "_MOST_ROWS", tokenizer.merge_count - 1)
    assert download(api, tokenizer.pk).json() is None


def test_gpt2_is_at_most_600_kb_on_the_wire(api):
    imported = upload(api, real.model_file(real.GPT2).read_bytes()).json()
    packed = download(api, imported["id"], accept_encoding="gzip").content
    assert len(json.loads(gzip.decompress(packed))["merges"]["left"]) == 50_000
    assert len(packed) <= 600_000
