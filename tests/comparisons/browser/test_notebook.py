"""The example notebook in a real kernel with no Django settings, and its outputs in a browser."""

import json

import pytest
from jupyter_client.manager import run_kernel
from playwright.sync_api import expect

from comparisons.notebook import show_lanes
from tests.comparisons.browser.lanes import expect_tokens, lane
from tests.comparisons.scenes import example_cells
from tests.harness.site import CHECKOUT, outside_environment
from tokenizers_app.bpe import TokenizerError, train

SECONDS = 300
# What a notebook's page does with a widget: it runs its module, and carries its messages.
START_WIDGET = """async (state) => {
    const module = await import(`data:text/javascript,${encodeURIComponent(state._esm)}`);
    let hear;
    module.default.initialize({model: {
        get: (name) => state[name],
        on: (_, listener) => (hear = listener),
        send: async (content) => hear(await toKernel(content)),
    }});
}"""


def run_example(kernel):
    """The contents of the kernel's messages, by their type."""
    heard = {}

    def hear(message):
        heard.setdefault(message["msg_type"], []).append(message["content"])

    for code in example_cells():
        reply = kernel.execute_interactive(code, output_hook=hear, timeout=SECONDS)
        assert reply["content"]["status"] == "ok", reply["content"]
    return heard


def ask_widget(kernel, comm_id, content):
    message = {"comm_id": comm_id, "data": {"method": "custom", "content": content}}
    kernel.shell_channel.send(kernel.session.msg("comm_msg", message))
    while (reply := kernel.get_iopub_msg(timeout=SECONDS))["msg_type"] != "comm_msg":
        pass
    return reply["content"]["data"]["content"]


def test_the_example_notebook_runs_and_its_lanes_follow_typing(
    site, new_page, owner, words, tmp_path
):
    environment = outside_environment() | {
        "TOKENIZER_ADDRESS": f"{site.url}/tokenizers/{words}/",
        "TOKENIZER_TOKEN": owner.token,
        "IPYTHONDIR": str(tmp_path),
    }
    with run_kernel(env=environment, cwd=CHECKOUT, startup_timeout=SECONDS) as kernel:
        heard = run_example(kernel)
        tables = [each["data"]["text/html"] for each in heard["execute_result"]]
        outputs = [each["data"] for each in heard["display_data"]]
        assert "stream" not in heard
        assert owner.token not in json.dumps(heard)
        assert "of its 500 merges" in tables[0]
        assert outputs[2]["text/plain"].startswith("From the site: t|h|e| |lo|west\n")

        saved = tmp_path / "saved.html"
        saved.write_text("<!doctype html>" + "".join(each["text/html"] for each in outputs))
        page = new_page(site, offline=True)
        page.goto(saved.as_uri())
        trained, imported, loaded = (page.frame_locator("iframe").nth(at) for at in range(3))
        loaded.get_by_role("textbox").fill("newest<i>")
        expect_tokens(loaded, 0, ["newest", "<", "i", ">"])
        trained.get_by_role("textbox").fill("the")
        expect_tokens(trained, 1, ["the"])
        imported.get_by_role("textbox").fill("a")
        expect_tokens(imported, 0, ["a"])
        expect(lane(imported, 1)).to_contain_text("its kernel is busy or has stopped")

        [relay] = [each for each in heard["comm_open"] if "channel" in each["data"]["state"]]
        page.expose_function("toKernel", lambda sent: ask_widget(kernel, relay["comm_id"], sent))
        page.evaluate(START_WIDGET, relay["data"]["state"])
        imported.get_by_role("textbox").fill("the object")
        expect_tokens(imported, 1, ["the", "object"])


def test_wrong_arguments_are_refused():
    tokenizer = train(["low low"], 2)
    for arguments, reason in [
        (("some text", tokenizer), "First give tokenizers"),
        (([],), "from 1 to 6"),
        (([tokenizer] * 7,), "from 1 to 6"),
        ((tokenizer, tokenizer), "must be a string"),
        ((tokenizer, "a" * 100_001), "up to 100,000"),
        ((tokenizer, "\ud800"), "surrogate"),
    ]:
        with pytest.raises(TokenizerError, match=reason):
            show_lanes(*arguments)
