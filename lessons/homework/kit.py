"""The zip that a student starts from."""

import io
import re
import zipfile
from importlib.resources import files

from classrooms.models import Visitor
from comparisons.lanes import Lane
from tokenizers_app.bpe import SPLIT_PATTERNS

from ..display.corpus import text_of

MOST_MERGES = 300
_LONGEST_TEXT = 10_000  # so that a first attempt in plain Python finishes in seconds
_SIMPLE_RULES = ("whitespace", "none")
# `re` takes the first four for white space and `regex` does not; editors rewrite the others.
_DISPUTED = re.compile("[\x1c-\x1f\r\0]")


def homework_text(lane: Lane, user: Visitor) -> str:
    documents = text_of(lane, user).documents[:_LONGEST_TEXT]
    text = "\n\n".join(document[:_LONGEST_TEXT] for document in documents)
    return _DISPUTED.sub("", text[:_LONGEST_TEXT])


def starter_kit(text: str, rule: str, merges: int) -> bytes:
    module = "import re" if rule in _SIMPLE_RULES else "import regex as re  # pip install regex"
    trainer = (
        _shipped("trainer")
        .replace("$IMPORT", module)
        .replace("$PATTERN", SPLIT_PATTERNS[rule])
        .replace("$RULE", rule)
        .replace("$MERGES", str(merges))
    )
    contents = {
        "trainer.py": trainer,
        "test_trainer.py": _shipped("test_trainer"),
        "corpus.txt": text,
    }
    kit = io.BytesIO()
    with zipfile.ZipFile(kit, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return kit.getvalue()


def _shipped(name: str) -> str:
    return files(__package__).joinpath(f"{name}.py.txt").read_text(encoding="utf-8")
