from dataclasses import fields
from typing import Any

from django import forms
from django.conf import settings

from classrooms.models import NAME_LENGTH, User
from classrooms.permissions import student_quota

from ..models import Corpus, CorpusState
from .settings import MAX_HELD_OUT, RunSettings

SPLIT_CHOICES = [
    ("gpt2", "gpt2: words, numbers and punctuation, each with the space before it"),
    ("cl100k", "cl100k: like gpt2, with numbers cut every three digits (GPT-4)"),
    ("o200k", "o200k: like cl100k, and keeps accents and vowel signs in their word (GPT-4o)"),
    ("whitespace", "whitespace: cut only where spaces begin and end"),
    ("none", "none: cut only at line ends, so a token can span several words"),
]
NORMALIZE_CHOICES = [
    ("none", "No: keep the text exactly as it is"),
    ("NFC", "NFC: e plus an accent becomes é"),
    ("NFKC", "NFKC: also ﬁ becomes fi and ² becomes 2"),
]


class RunSettingsForm(forms.Form):
    merges = forms.IntegerField(
        label="How many merges?",
        initial=1000,
        min_value=0,
        help_text="Each merge adds one token to the 256 bytes. A short text runs out earlier.",
    )
    split = forms.ChoiceField(
        label="Where is the text cut before merging?",
        choices=SPLIT_CHOICES,
        initial=RunSettings.split,
        widget=forms.RadioSelect,
        help_text="No token crosses a cut. gpt2 cuts at vowel signs and other combining marks, "
        "which shreds Hindi and Thai: choose o200k for those.",
    )
    min_count = forms.IntegerField(
        label="How often must a pair appear to be merged?",
        initial=RunSettings.min_count,
        min_value=1,
        help_text="Training stops when even the commonest pair is rarer than this.",
    )
    lowercase = forms.BooleanField(
        label="Make everything lowercase first",
        required=False,
        help_text="Hello and hello then get the same tokens, and capitals are lost.",
    )
    normalize = forms.ChoiceField(
        label="Unify different spellings of a character?",
        choices=NORMALIZE_CHOICES,
        initial=RunSettings.normalize,
    )
    special_tokens = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One per line, such as &lt;|endoftext|&gt;. They separate documents in training "
        "and get ids after the merges.",
    )

    def clean_special_tokens(self) -> tuple[str, ...]:
        lines = self.cleaned_data["special_tokens"].splitlines()
        return tuple(filter(None, map(str.strip, lines)))

    def settings(self) -> RunSettings:
        values = {field.name: self.cleaned_data.get(field.name) for field in fields(RunSettings)}
        return RunSettings(**{name: value for name, value in values.items() if value is not None})


class NewRunForm(RunSettingsForm):
    corpus = forms.ModelChoiceField(
        Corpus.objects.none(), label="Which corpus should it learn from?", empty_label=None
    )
    name = forms.CharField(
        label="Name of the new tokenizer",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Leave it empty to name it after the corpus and the settings.",
    )
    held_out = forms.IntegerField(
        label="Percentage of the corpus to hold out for testing",
        initial=0,
        min_value=0,
        max_value=MAX_HELD_OUT,
        required=False,
        help_text="The end of the corpus is kept from training. The tokenizer's page then shows "
        "how well it does on text that it has never seen. 10 is usual.",
    )
    max_characters = forms.IntegerField(
        label="Train on only the first so many characters", min_value=1, required=False
    )
    mix_with = forms.ModelChoiceField(
        Corpus.objects.none(), label="Mix in a second corpus", empty_label="No", required=False
    )
    mix_percent = forms.IntegerField(
        label="The second corpus's percentage of the mix",
        initial=50,
        min_value=0,
        max_value=100,
        required=False,
        help_text="A mix is as long as the shorter of its two corpora.",
    )

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        corpora = Corpus.objects.visible_to(user).exclude(state=CorpusState.FAILED)
        for name in ("corpus", "mix_with"):
            self.fields[name].queryset = corpora.only("name", "state")  # type: ignore[attr-defined]
        merges = self.fields["merges"]
        merges.initial = min(merges.initial, settings.BPE_MAX_MERGES)
        if not user.is_teacher and (quota := student_quota(user)):
            merges.initial = min(merges.initial, quota.merges)

    def clean_mix_percent(self) -> int | None:
        return self.cleaned_data["mix_percent"] if self.cleaned_data.get("mix_with") else None

    def advanced(self) -> list[forms.BoundField]:
        text = ("held_out", "max_characters", "mix_with", "mix_percent")
        rules = ("min_count", "lowercase", "normalize", "special_tokens")
        return [self[name] for name in (*text, *rules)]

    def advanced_has_errors(self) -> bool:
        return any(field.errors for field in self.advanced())
