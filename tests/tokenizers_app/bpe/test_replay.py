import random
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise

import pytest

from tokenizers_app.bpe import Merge, TokenizerError
from tokenizers_app.bpe.kernels import abreast, replaying
from tokenizers_app.bpe.replay import Replayer
from tokenizers_app.bpe.trace import Join, Token, Trace

A, B, C = b"abc"


def lowest_rank_first(ids, steps):
    pairs = [step[:2] for step in steps]
    while known := [(pairs.index(p), at) for at, p in enumerate(pairwise(ids)) if p in pairs]:
        rank, at = min(known)
        ids = [*ids[:at], steps[rank].id, *ids[at + 2 :]]
    return ids


@pytest.mark.parametrize(("window", "margin"), [(100, 10), (24, 8), (16, 4), (12, 1), (4, 2)])
def test_any_list_of_merges_is_replayed_lowest_rank_first(window, margin, monkeypatch):
    """Ids are out of order and made twice, pairs repeat, and wholes may precede their parts."""
    monkeypatch.setattr(replaying, "_WINDOW", window)
    monkeypatch.setattr(replaying, "_MARGIN", margin)
    rng = random.Random(window)
    byte_ids = [2**31 - 1 - byte for byte in range(256)]
    ids = [byte_ids[A], byte_ids[B], 0, 7, 3]
    for _ in range(40):
        steps = [Merge(*rng.choices(ids, k=2), rng.choice(ids[2:])) for _ in range(16)]
        chunks = [bytes(rng.choices(b"ab", k=rng.randrange(50))) for _ in range(3)]
        replayer = Replayer(steps, byte_ids)
        leaves = [Token(byte_ids[byte], at, at + 1) for at, byte in enumerate(b"".join(chunks))]
        trace = Trace(leaves, [], replayer.joins(chunks))
        for k in range(0, 17, 4):
            expected = [
                token
                for chunk in chunks
                for token in lowest_rank_first([byte_ids[byte] for byte in chunk], steps[:k])
            ]
            assert replayer.encode_chunks(chunks, k) == expected
            assert [token.id for token in trace.tokens(k)] == expected


@pytest.mark.parametrize("seed", range(4))
def test_chunks_replayed_abreast_do_not_touch_each_other(seed):
    """Rows are used again, filled to their edges, left empty, and skipped for longer chunks."""
    rng = random.Random(seed)
    byte_ids = [byte ^ A for byte in range(256)]  # so that one byte has id 0
    ids = [byte_ids[A], byte_ids[B], 256, 257, 2**31 - 1]
    steps = [Merge(*rng.choices(ids, k=2), rng.choice(ids)) for _ in range(20)]
    sizes = [*range(abreast.LONGEST + 4)] * 8
    rng.shuffle(sizes)
    chunks = [bytes(rng.choices(b"ab", k=size)) for size in sizes]
    assert len(set(chunks)) > 3 * abreast.ROWS
    for k in (0, 7, 20):
        expected = [lowest_rank_first([byte_ids[byte] for byte in c], steps[:k]) for c in chunks]
        assert Replayer(steps, byte_ids).encode_chunks(chunks, k) == [*chain(*expected)]


def test_joins_list_parts_before_wholes_by_byte():
    replayer = Replayer([Merge(A, A, 256), Merge(256, 256, 257)])
    assert replayer.joins([b"a", b"", b"aaaaa"]) == [
        Join(0, 256, 1, 3),
        Join(0, 256, 3, 5),
        Join(1, 257, 1, 5),
    ]


def test_a_whole_chunk_is_one_token_only_with_every_merge():
    steps = [Merge(B, C, 256), Merge(A, B, 257), Merge(257, C, 258)]
    replayer = Replayer(steps, whole_chunks={b"abc": 258, b"ab": 257})
    assert Replayer(steps).encode_chunks([b"abc"]) == [A, 256]
    assert replayer.encode_text("abc abc", "gpt2") == [258, 32, A, 256]
    assert replayer.encode_chunks([b"abc"], merges=2) == [A, 256]
    assert replayer.joins([b"ab", b"abc"]) == [
        Join(1, 257, 0, 2),
        Join(0, 256, 3, 5),
        Join(2, 258, 2, 5),
    ]


def test_chunks_need_not_be_utf8():
    assert Replayer([Merge(255, 255, 256)]).encode_chunks([b"\xff\xff", b"\xff"]) == [256, 255]


def test_nothing_encodes_to_nothing():
    replayer = Replayer([])
    assert (
        replayer.encode_text("", "gpt2") == replayer.encode_chunks([]) == replayer.joins([]) == []
    )


def test_a_chunk_of_a_million_bytes_is_encoded():
    doubling = [Merge(A, A, 256), *(Merge(n, n, n + 1) for n in range(256, 261))]
    assert Replayer(doubling).encode_text("a" * 1_000_003, "gpt2") == [261] * 15_625 + [256, A]


def test_the_last_byte_of_a_long_chunk_can_decide_its_first_token():
    """No pair repeats, and each outranks the one before it, so pairs form from the right."""
    chunk = bytes(byte for a in range(80) for b in range(100, 200) for byte in (a, b))[1:]
    steps = [Merge(*pair, 256 + n) for n, pair in enumerate(reversed(list(pairwise(chunk))))]
    assert len({step[:2] for step in steps}) == len(steps) > 15_000
    ids = [step.id for step in reversed(steps)]
    assert Replayer(steps).encode_chunks([chunk]) == [chunk[0], *ids[1::2]]
    assert Replayer(steps).encode_chunks([chunk[:-1]]) == ids[:-1:2]


def test_threads_share_one_replayer():
    replayer = Replayer([Merge(A, B, 256)])
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(
            lambda n: replayer.encode_text("ab" * n + "c", "gpt2"), range(0, 9000, 90)
        )
    assert list(results) == [[256] * n + [C] for n in range(0, 9000, 90)]


def test_a_lone_surrogate_is_refused():
    with pytest.raises(TokenizerError, match="lone surrogate"):
        Replayer([]).encode_text("a\udc00", "gpt2")
