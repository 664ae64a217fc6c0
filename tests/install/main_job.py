"""The main job, with nothing but an HTTP client."""

import re

from tests.harness.accounts import Api

SENTENCE = "The computer programmer should never believe anything."


def do_main_job(site, text_file):
    token = site.run("adduser", "scripted", "--role", "teacher").stdout.splitlines()[-1]
    api = Api(site.url, token)
    starter = next(each for each in api.read("tokenizers/")["results"] if "Puff" in each["name"])

    with text_file.open("rb") as file:
        corpus = api.post("corpora/", data={"name": "Fortunes"}, files={"file": file}).json()
    run = api.create("runs/", corpus=corpus["id"], merges=4000)
    run = api.settled(f"runs/{run['id']}/")
    assert (run["state"], run["merges_done"]) == ("done", 4000)
    assert api.get(f"corpora/{corpus['id']}/text/").content == text_file.read_bytes()

    lanes = [{"id": run["tokenizer"]}, {"id": starter["id"]}]
    ours, theirs = api.post("compare/", json={"text": SENTENCE, "tokenizers": lanes}).json()[
        "results"
    ]
    for lane in (ours, theirs):
        assert bytes.fromhex("".join(token["hex"] for token in lane["tokens"])) == SENTENCE.encode()
    # A megabyte of fortunes about computers knows these words; a few stories do not.
    assert b" computer".hex() in [token["hex"] for token in ours["tokens"]]
    assert ours["token_count"] < theirs["token_count"]


def check_pages_and_their_files(site):
    client = Api(site.url)
    for path in ["/", "/compare/", "/embed/compare/", "/lessons/", "/admin/", "/api/docs/"]:
        page = client.get(site.url + path)
        assert page.status_code == 200, path
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert files, path
        for file in files:
            assert client.get(site.url + file).status_code == 200, file
