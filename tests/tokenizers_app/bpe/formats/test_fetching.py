import base64
import json
import socket

import huggingface_hub
import pytest
import requests
import tiktoken.load

from tests.mock_hub import serving, use_hub
from tests.real_tokenizers import GPT2, model_file
from tests.tokenizers_app.bpe.formats.samples import assert_same_ids, small_bpe
from tokenizers_app.bpe import TokenizerError
from tokenizers_app.bpe.formats import fetch, fetching, files

TOKENS = [*(bytes([byte]) for byte in range(256)), b"34"]
RANKS = b"".join(b"%s %d\n" % (base64.b64encode(t), rank) for rank, t in enumerate(TOKENS))
MODELS = {
    "school/small": {"tokenizer.json": small_bpe().to_str().encode()},
    "school/old": {
        "vocab.json": json.dumps(small_bpe(merges=[("a", "b")]).get_vocab()).encode(),
        "merges.txt": b"a b\n",
    },
    "school/gated": {},
    "school/pictures": {},
    "tiktoken": {"ranks": RANKS},
}


@pytest.fixture
def point_at(monkeypatch, tmp_path):
    get = requests.get

    def point(address):
        use_hub(monkeypatch, address, tmp_path)
        monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))
        monkeypatch.setattr(requests, "get", lambda _: get(f"{address}/tiktoken/resolve/x/ranks"))

    return point


@pytest.fixture
def hub(point_at):
    with serving(MODELS) as address:
        point_at(address)
        yield


@pytest.fixture
def own_socket():
    """Bound, so the port is ours, but refusing connections until it is told to listen."""
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        yield server


def address_of(server):
    return f"http://127.0.0.1:{server.getsockname()[1]}"


def test_gpt2_is_fetched_by_its_name():
    model_file(GPT2)
    assert fetch(GPT2).encode("hello") == [31373]


@pytest.mark.parametrize("name", ["school/small", " https://huggingface.co/school/small/ "])
def test_a_model_is_fetched_by_its_name_or_its_page(hub, name):
    assert_same_ids(fetch(name), small_bpe())


def test_a_model_without_tokenizer_json_is_fetched_as_two_files(hub):
    assert fetch("school/old").merges == [(b"a", b"b")]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("school/gated", "is gated"),
        ("school/typo", "no public model named school/typo"),
        ("school/pictures", "has no tokenizer.json"),
        ("cl100k_base", "checksum is wrong"),
        *(
            (name, "not a model's name")
            for name in ["", "../x", "a/b/c", "a b", "a--b", "é", "a\0"]
        ),
    ],
)
def test_each_failure_has_its_own_message(hub, name, message):
    with pytest.raises(TokenizerError, match=message):
        fetch(name)


def test_an_oversized_file_is_refused_before_it_is_downloaded(hub, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    with pytest.raises(TokenizerError, match="too large"):
        fetch("school/small")
    assert not list(tmp_path.rglob("tokenizer.json"))


@pytest.mark.parametrize(
    ("name", "split", "end_of_text"),
    [("cl100k_base", "cl100k", 100257), ("o200k_base", "o200k", 199999)],
)
def test_tiktokens_encodings_come_with_their_settings(hub, monkeypatch, name, split, end_of_text):
    monkeypatch.setattr(tiktoken.load, "check_hash", lambda *_: True)
    tokenizer = fetch(name)
    assert tokenizer.rules.split == split
    assert tokenizer.encode("34<|endoftext|>", allow_special=True) == [256, end_of_text]


@pytest.mark.parametrize("name", ["school/small", "o200k_base"])
def test_being_offline_is_said_so(point_at, own_socket, name):
    point_at(address_of(own_socket))
    with pytest.raises(TokenizerError, match="offline"):
        fetch(name)


@pytest.mark.parametrize("name", ["school/small", "o200k_base"])
@pytest.mark.parametrize(
    ("status", "cause"),
    [(429, "too many requests"), (403, "network's filter"), (407, "proxy"), (503, "error 503")],
)
def test_a_refusal_is_named_for_what_it_is(point_at, name, status, cause):
    with serving(MODELS, refusal=status) as address:
        point_at(address)
        with pytest.raises(TokenizerError, match=cause):
            fetch(name)


@pytest.mark.parametrize(
    ("name", "variable"), [("school/small", "HF_HOME"), ("o200k_base", "TIKTOKEN_CACHE_DIR")]
)
def test_an_unusable_cache_folder_is_named(hub, monkeypatch, tmp_path, name, variable):
    monkeypatch.setattr(tiktoken.load, "check_hash", lambda *_: True)
    tmp_path.rmdir()
    tmp_path.write_text("A file where the folder should be.")
    with pytest.raises(TokenizerError, match=f"cannot use its cache folder.*{variable}"):
        fetch(name)


@pytest.mark.parametrize("name", ["school/small", "o200k_base"])
def test_a_proxy_that_refuses_the_connection_is_named(point_at, own_socket, monkeypatch, name):
    with serving(MODELS, refusal=403) as proxy, monkeypatch.context() as patch:
        for variable, value in {"https_proxy": proxy, "no_proxy": ""}.items():
            patch.setenv(variable, value)
            patch.setenv(variable.upper(), value)
        point_at(address_of(own_socket).replace("http:", "https:"))
        huggingface_hub.close_session()  # which reads the proxy's address only when it opens
        try:
            with pytest.raises(TokenizerError, match=r"refused \(403\)"):
                fetch(name)
        finally:
            huggingface_hub.close_session()


def test_a_model_fetched_before_comes_from_the_cache_when_refused(hub, point_at):
    fetch("school/small")
    with serving(MODELS, refusal=403) as address:
        point_at(address)
        assert_same_ids(fetch("school/small"), small_bpe())


def test_a_model_fetched_before_needs_no_network(hub, point_at, own_socket):
    fetch("school/small")
    point_at(address_of(own_socket))
    assert_same_ids(fetch("school/small"), small_bpe())


def test_a_silent_network_is_given_up_on(point_at, own_socket, monkeypatch):
    own_socket.listen()
    point_at(address_of(own_socket))
    monkeypatch.setattr(fetching, "DEADLINE_SECONDS", 0.3)
    with pytest.raises(TokenizerError, match="did not arrive"):
        fetch("cl100k_base")
