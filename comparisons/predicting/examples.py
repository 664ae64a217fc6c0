"""What the predict page opens on: a prompt and a word that suit the model."""

import re
from collections import Counter
from dataclasses import dataclass

from tokenizers_app.corpora.text import preview
from tokenizers_app.models import LanguageModel

_READ = 3_000  # characters
_LONGEST_TITLE = 30
_WORDS, _LONGEST_PROMPT = 3, 40
_UNSPACED = 4  # characters of a script that has no spaces
_WORD = re.compile(r" [^\s\d!-/:-@\[-`{-~]{4,12}(?=[ ,.])")


@dataclass(frozen=True)
class Examples:
    prompt: str
    word: str


def examples_for(model: LanguageModel) -> Examples:
    if model.corpus is None:
        return Examples("The United States of", "hello")
    text = preview(model.corpus, _READ)
    lines = text.splitlines()
    line = next((each for each in lines if len(each) > _LONGEST_TITLE), text).strip()
    prompt = " ".join(line.split()[:_WORDS])
    if len(prompt) > _LONGEST_PROMPT:
        prompt = prompt[:_UNSPACED]
    words = Counter(word for word in _WORD.findall(text) if not word.istitle())
    return Examples(prompt, max(words, key=words.__getitem__, default=prompt))
