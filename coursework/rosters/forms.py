from typing import Any

from django import forms

from .files import MOST_BYTES


class RosterForm(forms.Form):
    file = forms.FileField(
        label="A CSV or xlsx file",
        required=False,
        help_text="As your school's system exports it. Only names and student ids are kept.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    text = forms.CharField(
        label="Or paste the names, one on each line",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> dict[str, Any]:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not self.errors and bool(file) == bool(text.strip()):
            raise forms.ValidationError("Either choose a file or paste the names.")
        return {"data": file.read(MOST_BYTES + 1) if file else text.encode()}
