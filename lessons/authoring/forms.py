from typing import Any

from django import forms

from bpe_common.forms import ExactTextField
from classrooms.models import Visitor
from tokenizers_app.models import Corpus, Tokenizer

from ..markup.header import Header

_OFFERED = 300


class EditForm(forms.Form):
    source = ExactTextField(required=False)
    revision = forms.CharField(required=False, widget=forms.HiddenInput)
    is_public = forms.BooleanField(
        required=False, label="Public: anyone can open it, signed out too"
    )


class ImportForm(forms.Form):
    file = forms.FileField(label="A lesson's .md file")


def pointer_menus(header: Header, user: Visitor) -> dict[str, Any]:
    """For each name in the header, what it stands for and what else it could."""
    tokenizers = Tokenizer.objects.visible_to(user)
    corpora = Corpus.objects.visible_to(user).filter(pk__in=tokenizers.values("corpus"), starter="")
    groups = {
        "Tokenizers": tokenizers.filter(starter="").values_list("pk", "name")[:_OFFERED],
        "The newest tokenizer trained on": [
            (f"corpus:{pk}", name) for pk, name in corpora.values_list("pk", "name")[:_OFFERED]
        ],
        "Built in": tokenizers.exclude(starter="").values_list("starter", "name"),
    }
    offered = {target for group in groups.values() for target, _ in group}
    current = {name: " or ".join(one.targets) for name, one in header.tokenizers.items()}
    return {
        "groups": [(label, list(group)) for label, group in groups.items() if group],
        "names": [
            (name, target, target in offered) for name, target in current.items() if name != "gpt2"
        ],
    }
