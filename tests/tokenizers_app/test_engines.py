import gc
import importlib.util
import json
import tracemalloc

import psutil
import pytest
from django.core.files.base import ContentFile

from tests.fixtures import make_tokenizer
from tokenizers_app import engines
from tokenizers_app.exchange.operations import import_tokenizer
from tokenizers_app.models import Definition, Tokenizer


def fresh_engines():
    """A copy of the module, with an empty cache of the size that the settings now give."""
    module = importlib.util.module_from_spec(engines.__spec__)
    engines.__spec__.loader.exec_module(module)
    return module


def test_a_tokenizer_is_loaded_once(tokenizer, django_assert_num_queries):
    engine = engines.engine_for(tokenizer)
    with django_assert_num_queries(0):
        assert engines.engine_for(tokenizer) is engine


def test_the_cache_stays_within_its_memory(teacher, settings):
    text = " ".join(str(number**3) for number in range(3000))
    tokenizers = [make_tokenizer(teacher, text, merges=1000, min_count=1) for _ in range(16)]
    engines.engine_for(tokenizers[0]).encode("loads the compiled code")

    def held(cache_bytes):
        settings.BPE_CACHE_BYTES = cache_bytes
        engine_for = fresh_engines().engine_for
        tracemalloc.start()
        for tokenizer in tokenizers:
            engine_for(tokenizer).encode("12345")
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert held(4_000_000) < 4_000_000 < held(400_000_000)


@pytest.mark.parametrize("where", ["in this process", "in another"])
def test_deleting_a_tokenizer_ends_its_child_process(api, teacher, tokenizer, where):
    before = set(psutil.Process().children())
    file = {"model": {"type": "WordLevel", "vocab": {"?": 0, "low": 1}, "unk_token": "?"}}
    words = import_tokenizer("Words", [ContentFile(json.dumps(file).encode())], by=teacher)
    asked = {"text": "low", "tokenizers": [{"id": words.pk}]}
    assert api.post("compare/", asked).status_code == 200
    pair = [{"id": words.pk}] * 2
    assert (
        api.post("explain/", {"text": "low low", "tokenizers": pair, "offset": 1}).status_code
        == 200
    )
    [child] = set(psutil.Process().children()) - before

    if where == "in this process":
        assert api.delete(f"tokenizers/{words.pk}/").status_code == 204
    else:
        for model in (Definition, Tokenizer):
            model.objects.filter(pk=words.pk)._raw_delete("default")  # which sends no signal
        engines.engine_for(tokenizer)

    gc.collect()
    assert not child.is_running()
