import pytest

from tokenizers_app import bpe
from tokenizers_app.bpe.merges import Training
from tokenizers_app.engines import save_tokenizer
from tokenizers_app.models import Merge, Tokenizer


@pytest.fixture
def large(client, admin, teacher):
    client.force_login(admin)
    steps = [bpe.Merge(*divmod(rank, 256), 256 + rank, 2, 1) for rank in range(50_000)]
    engine = bpe.Tokenizer.trained(Training(steps, bpe.StopReason.REACHED, 1), bpe.Rules())
    return save_tokenizer(Tokenizer(name="Large", owner=teacher), engine)


@pytest.fixture
def merges_loaded(monkeypatch):
    loaded, from_db = [], Merge.from_db

    def counting(*row, **options):
        loaded.append(row)
        return from_db(*row, **options)

    monkeypatch.setattr(Merge, "from_db", counting)
    return loaded


def test_opening_a_large_tokenizer_loads_only_its_first_merges(client, large, merges_loaded):
    page = client.get(f"/admin/tokenizers_app/tokenizer/{large.pk}/change/")
    assert "50000" in page.text.replace(",", "")
    assert len(merges_loaded) == 20


@pytest.mark.parametrize("through", ["its page", "the list", "its owner"])
def test_deleting_a_large_tokenizer_loads_no_merge(client, large, merges_loaded, through):
    path, data = {
        "its page": (f"tokenizers_app/tokenizer/{large.pk}/delete/", {}),
        "the list": (
            "tokenizers_app/tokenizer/",
            {"action": "delete_selected", "_selected_action": large.pk},
        ),
        "its owner": (f"classrooms/user/{large.owner_id}/delete/", {}),
    }[through]
    assert "Are you sure" in client.post(f"/admin/{path}", data).text
    assert Merge.objects.count() == 50_000
    client.post(f"/admin/{path}", data | {"post": "yes"})
    assert (Merge.objects.count(), merges_loaded) == (0, [])
