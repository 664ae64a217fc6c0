"""Made-up class files that were once misread, from the folder beside the repository."""

import os
from pathlib import Path

import pytest

from tests.tokenizers_app.readers.samples import found

BESIDE = Path(__file__).parents[4] / "shared" / "reference"
INPUTS = Path(os.environ.get("BPE_REFERENCE_DATA", BESIDE)).parent / "inputs"
RIGHT = {
    "emoji.docx": "Well done 🦊 everyone\n",
    "symbol.docx": "A cell is 10 μm wide\n",
    "drop-cap.docx": "Once there was a fox.\n",
    "hidden.docx": "The capital?\n",
    "tracked.rtf": "The quick fox\n",
    "bullet.rtf": "an item\n",
    "text-box.rtf": "Look\nIn the box\n",
    "form.pdf": "Your answer:\nThe fox ran\n",
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_class_document_gives_its_right_text(name):
    if not INPUTS.is_dir():
        pytest.skip("needs reference data")
    result, text = found(name, (INPUTS / name).read_bytes())
    assert (text, result.note) == (RIGHT[name], "")
