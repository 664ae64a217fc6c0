from typing import Any

from django import forms

from classrooms.models import User
from tokenizers_app.models import Tokenizer

from ..models import Poll
from ..models.polls import POLL_CHARACTERS


class PollForm(forms.Form):
    text = forms.CharField(max_length=POLL_CHARACTERS, strip=False, initial="unbelievable")
    kind = forms.ChoiceField(label="Question", choices=Poll.Kind.choices)
    tokenizer = forms.ModelChoiceField(Tokenizer.objects.none(), empty_label=None)

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        tokenizers = Tokenizer.objects.visible_to(user)
        self.fields["tokenizer"].queryset = tokenizers  # type: ignore[attr-defined]
