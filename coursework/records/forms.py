from django import forms

from ..models.assignments import validate_due


class CopyForm(forms.Form):
    name = forms.CharField(label="Name of the new class", max_length=100)
    first_due = forms.DateField(
        label="First due date",
        required=False,
        validators=[validate_due],
        widget=forms.DateInput({"type": "date"}),
        help_text="The others keep their spacing. Leave it empty to set the dates later.",
    )
