from typing import Any

from django import forms

from bpe_common.forms import ManyFilesField
from classrooms.models import NAME_LENGTH

from ..bpe import NORMAL_FORMS, SPLIT_PATTERNS
from ..runs.settings import MAX_SPECIAL_TOKEN_LENGTH, MAX_SPECIAL_TOKENS

_SETTINGS = ("split", "normalize", "lowercase", "special_tokens")


class FetchForm(forms.Form):
    model = forms.CharField(
        label="Or name any model on Hugging Face",
        max_length=200,
        help_text="Such as distilbert/distilgpt2. Only its tokenizer is downloaded.",
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )


class ImportForm(forms.Form):
    file = ManyFilesField(
        label="Files",
        allow_empty_file=True,
        help_text="A tokenizer.json; or vocab.json and merges.txt together; or a .tiktoken file. "
        "A zip of them works too.",
    )
    name = forms.CharField(max_length=NAME_LENGTH)
    split = forms.ChoiceField(
        label="Split rule",
        choices=[("", "From the file's name, else gpt2"), *((r, r) for r in SPLIT_PATTERNS)],
        required=False,
    )
    normalize = forms.ChoiceField(
        label="Normal form", choices=[(form, form) for form in NORMAL_FORMS], required=False
    )
    lowercase = forms.BooleanField(label="Make everything lowercase first", required=False)
    special_tokens = forms.CharField(
        required=False,
        max_length=MAX_SPECIAL_TOKENS * MAX_SPECIAL_TOKEN_LENGTH,
        widget=forms.Textarea({"rows": 2}),
        help_text="One per line. Those that the files lack take the next free ids.",
    )

    def settings_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _SETTINGS]

    def settings(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in _SETTINGS if self.cleaned_data[name]}
        lines = chosen.get("special_tokens", "").splitlines()
        return chosen | {"special_tokens": list(filter(None, map(str.strip, lines)))}
