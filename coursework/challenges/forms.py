from typing import Any

from django import forms

from bpe_common.forms import ExactTextField
from classrooms.models import Membership
from tokenizers_app.models import Tokenizer

from ..models import Challenge
from .operations import enterable


class ChallengeForm(forms.ModelForm):
    class Meta:
        model = Challenge
        fields = ["name", "hint", "most_entries", "is_anonymous", "is_open"]
        widgets = {"hint": forms.Textarea({"rows": 2})}


class NewChallengeForm(ChallengeForm):
    hidden_text = ExactTextField(
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text="Keep your own copy: once it is saved, the site shows it to nobody.",
    )
    field_order = ["name", "hidden_text", "hint", "merge_budget"]

    class Meta(ChallengeForm.Meta):
        fields = ["name", "hint", "merge_budget", "most_entries", "is_anonymous"]


class EntryForm(forms.Form):
    tokenizer = forms.ModelChoiceField(
        Tokenizer.objects.none(), label="One of your tokenizers", empty_label=None
    )

    def __init__(self, *args: Any, student: Membership, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["tokenizer"].queryset = enterable(student)  # type: ignore[attr-defined]
