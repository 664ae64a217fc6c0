"""Made-up class files that were once misread, from the folder beside the repository."""

import pytest

from tests.tokenizers_app.readers.samples import class_file, found

RIGHT = {
    "emoji.docx": "Well done 🦊 everyone\n",
    "symbol.docx": "A cell is 10 μm wide\n",
    "drop-cap.docx": "Once there was a fox.\n",
    "hidden.docx": "The capital?\n",
    "tracked.rtf": "The quick fox\n",
    "bullet.rtf": "an item\n",
    "text-box.rtf": "Look\nIn the box\n",
    "spelling-list.xlsx": "cat\nelephant\ngiraffe\ncrocodile\nbutterfly\n",
    "short-answers.csv": "Rice\nHot soup\nFigs\n",
    "form.pdf": "Your answer:\nThe fox ran\n",
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_class_document_gives_its_right_text(name):
    result, text = found(name, class_file(name))
    assert (text, result.note) == (RIGHT[name], "")
