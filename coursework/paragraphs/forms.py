from django import forms

from ..models import ClassCorpus, Paragraph


class PromptForm(forms.ModelForm):
    class Meta:
        model = ClassCorpus
        fields = ["prompt", "is_open"]
        widgets = {"prompt": forms.Textarea({"rows": 2})}


class ParagraphForm(forms.ModelForm):
    class Meta:
        model = Paragraph
        fields = ["text"]
        widgets = {"text": forms.Textarea({"rows": 7, "dir": "auto"})}
        help_texts = {
            "text": "Your class will read it, without your name. Leave out private things."
        }
