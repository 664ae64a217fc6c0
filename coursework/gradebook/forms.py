from django import forms


class OverrideForm(forms.Form):
    score = forms.FloatField(
        label="Mark, from 0 to 1",
        min_value=0,
        max_value=1,
        required=False,
        help_text="Clear both boxes to go back to the mark that the answers earned.",
    )
    comment = forms.CharField(
        label="Comment for the student",
        max_length=2_000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
