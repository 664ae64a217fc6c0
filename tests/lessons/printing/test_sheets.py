import re
from collections import Counter
from itertools import pairwise

import pytest

from lessons.display.scene import plain
from tests.fixtures import make_tokenizer
from tests.lessons.writing import CHOICE, published, starter, starter_text, words_of


@pytest.fixture
def lesson(teacher, client):
    client.force_login(teacher)
    generated = "".join(
        f"::: {kind} key={kind}\n:::\n" for kind in ("cuts", "how-many", "next-merge")
    )
    others = "::: shorter key=s using=code,main\n:::\n::: homework key=h\n:::\n"
    body = f"{CHOICE}{generated}{others}::: pieces word key=g guess\n:::"
    return published(teacher, body, main=starter(), code=starter("python"))


def parts(reply, kind):
    *sheets, key = reply.content.decode().split('<div class="sheet ')[1:]
    assert all(sheet.startswith(kind) for sheet in sheets)
    return sheets, key.split('class="key-entry"')[1:]


def test_every_student_gets_a_different_sheet_and_its_own_key(client, lesson):
    reply = client.get(f"/lessons/{lesson.pk}/worksheets/", {"copies": 30})
    sheets, keys = parts(reply, "worksheet")
    words = [plain(re.search('class="to-cut".*?>(.*?)</p>', sheet)[1]) for sheet in sheets]
    assert len(set(words)) == len(keys) == 30
    for word, key in zip(words, keys, strict=True):
        answers = re.findall("<bdi>(.*?)</bdi>", key)
        assert (len(answers), answers[0], answers[1].replace(" | ", "")) == (
            5,
            "The right one",
            word,
        )
    assert "Because it is" not in "".join(sheets)


def test_a_set_can_be_printed_again(client, lesson):
    def printed(seed):
        fields = {"names": "Ada\n\n<b>Bo</b>", "seed": seed}
        return parts(client.post(f"/lessons/{lesson.pk}/worksheets/", fields), "worksheet")

    assert printed(1) == printed(1)
    assert printed(1)[1] != printed(2)[1]
    assert "Name: &lt;b&gt;Bo" in printed(1)[0][1]


def test_too_many_sheets_are_refused(client, lesson):
    reply = client.get(f"/lessons/{lesson.pk}/paper/", {"copies": 1000})
    assert (reply.status_code, "60" in words_of(reply)) == (400, True)


@pytest.mark.parametrize("rival", ["stories-hi", "python"])
def test_a_race_is_settled_by_counting_the_printed_boxes(client, teacher, rival):
    body = "::: shorter key=s using=rival,main\n:::"
    lesson = published(teacher, body, main=starter(), rival=starter(rival))
    client.force_login(teacher)
    reply = client.get(f"/lessons/{lesson.pk}/worksheets/", {"copies": 10})
    for sheet, key in zip(*parts(reply, "worksheet"), strict=True):
        rows = re.findall(r'"row">(.)\..*?<td>(.*?)</td><td>(.*?)</td>', sheet)
        boxes = {row: [cell.count('"token ') for cell in cells] for row, *cells in rows}
        saved = {row: second - first for row, (first, second) in boxes.items()}
        [best] = [row for row in saved if saved[row] == max(saved.values()) > 0]
        assert len(saved) > 1
        assert "{}, with {} against {}".format(best, *boxes[best]) in key


def test_a_corpus_with_too_few_words_gets_english_ones_and_is_told(client, teacher):
    lesson = published(teacher, CHOICE, main=make_tokenizer(teacher, "кот кот кит"))
    client.force_login(teacher)
    assert "from the English stories" in words_of(client.get(f"/lessons/{lesson.pk}/paper/"))


@pytest.mark.parametrize("slug", ["stories-en", "stories-ru", "stories-de", "stories-zh"])
def test_the_paper_key_is_what_the_printed_rules_give_for_the_corpus_s_words(client, teacher, slug):
    lesson = published(teacher, CHOICE, main=starter(slug))
    client.force_login(teacher)
    sheets, keys = parts(client.get(f"/lessons/{lesson.pk}/paper/", {"copies": 10}), "paper")
    assert len(sheets) == 10
    for sheet, key in zip(sheets, keys, strict=True):
        desk = [" ".join(plain(strip)) for strip in re.findall('class="strip">(.*?)</div>', sheet)]
        assert all(word.replace(" ", "") in starter_text(slug).lower() for word in desk)
        letters = " ".join(sorted(set(" ".join(desk).split())))
        assert letters.isascii() or f"in this order: {letters}" in plain(sheet)
        for _ in range(5):
            counts = Counter(pair for word in desk for pair in pairwise(word.split()))
            left, right = max(counts, key=lambda pair: (counts[pair], pair))
            desk = [re.sub(rf"\b{left} {right}\b", left + right, word) for word in desk]
            pieces = len(" ".join(desk).split())
            row = rf"{left} \+ {right}, count {counts[left, right]}( \(a tie\))?; {pieces} pieces"
            assert re.search(row, plain(key))
