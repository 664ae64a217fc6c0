"""How each library is asked to train and to encode.

This runs in the peers' environments too, so each function imports what it needs. Each does its
untimed set-up and returns the call to be timed.
"""

import io
import json
from collections.abc import Callable, Iterable
from pathlib import Path

Train = Callable[[], int]  # gives the number of merges learned
Encode = Callable[[str], Iterable[int]]


def train_ours(documents: list[str], merges: int, split: str, _pattern: str) -> Train:
    from tokenizers_app.bpe import train

    return lambda: len(train(documents, merges, split, min_count=1).merges)


def train_rustbpe(documents: list[str], merges: int, _split: str, pattern: str) -> Train:
    import rustbpe

    def run() -> int:
        tokenizer = rustbpe.Tokenizer()
        tokenizer.train_from_iterator(iter(documents), 256 + merges, pattern=pattern)
        return tokenizer.vocab_size - 256

    return run


def train_gigatoken(documents: list[str], merges: int, _split: str, _pattern: str) -> Train:
    import gigatoken

    end = "<|endoftext|>"
    data = end.encode().join(map(str.encode, documents))
    documents.clear()  # so that it holds the text once, like the others
    return lambda: len(gigatoken.train_bpe(data, 257 + merges, [end], separator=end.encode())[1])


def train_tokenizers(documents: list[str], merges: int, _split: str, _pattern: str) -> Train:
    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    def run() -> int:
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(
            vocab_size=256 + merges, initial_alphabet=alphabet, show_progress=False
        )
        tokenizer.train_from_iterator(documents, trainer)
        return tokenizer.get_vocab_size() - 256

    return run


def train_sentencepiece(documents: list[str], merges: int, _split: str, _pattern: str) -> Train:
    """It splits in its own way and starts from characters, which count towards its vocabulary."""
    import os

    import sentencepiece

    def run() -> int:
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(line for text in documents for line in text.splitlines()),
            model_writer=model,
            model_type="bpe",
            vocab_size=256 + merges,
            num_threads=len(os.sched_getaffinity(0)),
            minloglevel=2,
        )
        return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).vocab_size() - 256

    return run


def encode_ours(model: Path) -> Encode:
    from tokenizers_app.bpe.formats import File, import_files

    return import_files([File(model.name, model.read_bytes())]).encode


def encode_ours_as_array(model: Path) -> Encode:
    from tokenizers_app.bpe.formats import File, import_files

    return import_files([File(model.name, model.read_bytes())]).encode_array


def encode_tiktoken(model: Path) -> Encode:
    import tiktoken
    from tiktoken_ext.openai_public import r50k_pat_str

    # GPT-2's first 256 tokens are the printable bytes, then the others.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    order = printable + sorted(set(range(256)) - set(printable))
    vocab = json.loads(model.read_bytes())["model"]["vocab"]
    byte_of = {token: order[rank] for token, rank in vocab.items() if rank < 256}
    ranks = {bytes(map(byte_of.__getitem__, token)): rank for token, rank in vocab.items()}
    del ranks[b"<|endoftext|>"]
    encoding = tiktoken.Encoding(
        "gpt2", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={}
    )
    return encoding.encode_ordinary


def encode_tokenizers(model: Path) -> Encode:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(model)).compile()
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def encode_gigatoken(model: Path) -> Encode:
    import gigatoken

    return gigatoken.Tokenizer(model).encode


TRAINERS = {
    "ours": train_ours,
    "rustbpe 0.1.0": train_rustbpe,
    "gigatoken 0.10.0": train_gigatoken,
    "sentencepiece 0.2.3": train_sentencepiece,
    "tokenizers 0.23.3": train_tokenizers,
}
ENCODERS = {
    "ours": encode_ours,
    "tiktoken 0.14.0": encode_tiktoken,
    "tokenizers 1.0.0": encode_tokenizers,
    "ours, as an array": encode_ours_as_array,
    "gigatoken 0.10.0": encode_gigatoken,
}
