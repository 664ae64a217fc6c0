"""`encode_array`, held to `tokens`, which finds its ids another way."""

import numpy as np
import pytest

from tests.real_tokenizers import GPT2, imported
from tests.tokenizers_app.bpe.library.files import CORPUS, TEXTS, trained_bpe
from tokenizers_app.bpe import TRAINABLE, train


def assert_holds(array, ids):
    assert (array.dtype, array.tolist()) == (np.int32, ids)


@pytest.mark.parametrize("algorithm", TRAINABLE)
@pytest.mark.parametrize("merges", [None, 0, 2])
@pytest.mark.parametrize("allow_special", [False, True])
def test_every_algorithm_gives_the_ids_of_its_tokens(algorithm, merges, allow_special):
    size = {"vocab_size": 18} if algorithm == "unigram" else {"merges": 8}
    tokenizer = train(CORPUS, algorithm=algorithm, special_tokens=["<s>"], **size)
    for text in [*TEXTS, "<s>", "<s>low<s><s> newest<s>"]:
        ids = [token.id for token in tokenizer.tokens(text, merges, allow_special)]
        assert_holds(tokenizer.encode_array(text, merges, allow_special), ids)


def test_a_tokenizer_that_the_library_runs_gives_an_array():
    tokenizer = trained_bpe("sentencepiece")
    for text in TEXTS:
        assert_holds(tokenizer.encode_array(text), [token.id for token in tokenizer.tokens(text)])


def test_gpt2_gives_its_published_ids():
    ids = imported(GPT2).encode_array("Hello<|endoftext|> hello", allow_special=True)
    assert_holds(ids, [15496, 50256, 23748])
