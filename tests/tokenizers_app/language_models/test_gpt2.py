"""The real GPT-2. Expected values are those of `transformers`, with no start token."""

import numpy as np
import pytest
from django.core.management import call_command
from django.test import override_settings

from tests import real_tokenizers as real
from tests.fixtures import api_as
from tokenizers_app.bpe import UnknownIdError
from tokenizers_app.language_models import weights
from tokenizers_app.language_models.gpt2 import load_gpt2

UNITED_STATES_OF = [464, 1578, 1829, 286]


@pytest.fixture(scope="module")
def gpt2(tmp_path_factory):
    real.model_file(real.GPT2, "model.safetensors")
    with override_settings(BPE_DATA_DIR=tmp_path_factory.mktemp("gpt2")):
        weights.install(lambda share: None)
        yield load_gpt2()
        weights.path().unlink()


def test_each_token_has_its_chance_and_the_first_has_that_of_opening_a_text(gpt2):
    chances, following = gpt2.forecast(UNITED_STATES_OF)
    assert chances == pytest.approx([0.0376998, 0.00098311, 0.839580, 0.0291116], rel=1e-3)
    assert following.sum() == pytest.approx(1, abs=1e-5)


def test_an_empty_prompt_asks_how_a_text_opens(gpt2):
    chances, following = gpt2.forecast([])
    assert (len(chances), following.argmax()) == (0, 198)
    assert following.max() == pytest.approx(0.0622983, rel=1e-3)


def test_prompts_that_go_through_together_do_not_see_each_other(gpt2):
    prompts = [[10449, 345], [], UNITED_STATES_OF, [220]]
    for prompt, together in zip(prompts, gpt2.forecasts(prompts), strict=True):
        alone = gpt2.forecast(prompt)
        assert together.chances == pytest.approx(alone.chances, rel=1e-3)
        assert np.allclose(together.next, alone.next, atol=1e-4)


def test_a_row_is_the_tokens_embedding(gpt2):
    row = gpt2.row(31373)
    assert len(row) == 768
    assert row[:3] == pytest.approx([-0.08189103, -0.194726, 0.0008295969])
    for unknown in (-1, 50257):
        with pytest.raises(UnknownIdError):
            gpt2.row(unknown)


def test_the_installed_numbers_are_aligned_or_numpy_would_copy_them(gpt2):
    with weights.path().open("rb") as file:
        assert (8 + int.from_bytes(file.read(8), "little")) % 64 == 0


def test_the_worked_cases_hold_through_the_command_and_the_api(gpt2, teacher, capsys):
    real.model_file(real.GPT2)
    call_command("fetch-model", real.GPT2)
    said = capsys.readouterr().out
    assert "548 MB" in said
    address, api = f"language-models/{said.split()[-1]}/", api_as(teacher)

    def ask(route, status=200, **request):
        response = api.post(f"{address}{route}/", request)
        assert response.status_code == status, response.content
        return response.json()

    def likeliest(text):
        [first] = ask("predict", text=text, top=1)["next"]
        return first["text"], round(first["probability"], 3)

    assert likeliest("The United States of") == (" America", 0.966)
    assert likeliest("The United States of ") == ("\N{NO-BREAK SPACE}", 0.189)
    [america] = ask("predict", text="The United States of ", also=[2253])["also"]
    assert (america["text"], round(america["probability"], 6)) == (" America", 0.000012)
    assert likeliest("Thank you very") == (" much", 0.992)
    assert likeliest("Thank you ver") == ("ily", 0.284)

    near = ask("neighbours", id=31373, top=2)["neighbours"]
    assert [(each["id"], each["text"], round(each["similarity"], 2)) for each in near] == [
        (23748, " hello", 0.68),
        (15496, "Hello", 0.66),
    ]
    assert ask("predict", ids=[31374])["text"] == "ffield"

    assert "does not write" in str(ask("generate", 400, text="Once"))
    assert "takes up to 32" in str(ask("predict", 400, ids=[220] * 33))
    ask("predict", 400, ids=[50257])
    ask("neighbours", 400, id=50257)
