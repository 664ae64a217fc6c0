"""Tokenizers and texts on which the browser's encoder must give Python's traces."""

import json
import random
from functools import cache
from itertools import product

from tests.tokenizers_app.bpe.tricky_text import FRAGMENTS
from tokenizers_app.bpe import (
    ALGORITHMS,
    CHOICES,
    NORMAL_FORMS,
    SPLIT_PATTERNS,
    TRAINABLE,
    Merge,
    Rules,
    Tokenizer,
    encoder_json,
    trace_json,
    train,
)
from tokenizers_app.bpe.cutting import DIGIT_PATTERNS, RuleCutter
from tokenizers_app.bpe.vocabulary import AddedToken, Vocabulary

SPECIAL = ["<s>", "<s>+", "[UNK]", " (x)\\"]
# Spelled marks, what JavaScript calls a space and Python does not, and letters that change size.
PIECES = [*FRAGMENTS, *SPECIAL, "##", "##a", "</w>", "\ufeff", "\x1c", "İ", "ﷺ", "K", "𝐀", "𐐀"]
SCRIPT = """async (cases) => {
  const { Encoder } = await import("/static/encoder/encoder.js");
  const traces = [];
  for (const [json, texts] of JSON.parse(cases)) {
    const encoder = new Encoder(json);
    for (const [text, allowSpecial] of texts) {
      traces.push(encoder.isExactFor(text) ? await encoder.trace(text, allowSpecial) : null);
    }
  }
  return JSON.stringify(traces);
}"""


def browser_traces(run, cases):
    """`run(script, argument)` is a browser. A case is a tokenizer and `(text, allow_special)`s."""
    return json.loads(run(SCRIPT, json.dumps([(encoder_json(one), asked) for one, asked in cases])))


def assert_same_traces(run, cases, may_decline=lambda text: False):
    asked = [(tokenizer, *each) for tokenizer, texts in cases for each in texts]
    for (tokenizer, text, allow_special), got in zip(
        asked, browser_traces(run, cases), strict=True
    ):
        if got is None and may_decline(text):
            continue
        expected = json.loads(json.dumps(trace_json(tokenizer, text, allow_special)))
        assert got is not None, text[:200]
        differing = [key for key in expected | got if expected.get(key) != got.get(key)]
        assert not differing, (differing, text[:200], allow_special, tokenizer.facts())


def _text(dice, pieces, most):
    return "".join(dice.choices(pieces, k=dice.randint(0, most)))


def _asked(dice, pieces):
    """Mostly of the pieces that it was trained on, and some with letters that it lacks."""
    sources = [pieces] * 6 + [pieces * 9 + PIECES] * 4 + [PIECES] * 2
    return [(_text(dice, source, 40), dice.random() < 0.5) for source in sources]


def _trained(dice, algorithm, split):
    pieces = dice.sample(PIECES, dice.randint(2, 12))
    names = ALGORITHMS[algorithm].settings
    settings = {name: dice.choice(CHOICES[name]) for name in CHOICES if name in names}
    size = {"merges": dice.randint(0, 80)} if "merges" in names else {"vocab_size": 60}
    tokenizer = train(
        [_text(dice, pieces, 120) + "a" for _ in range(4)],
        algorithm=algorithm,
        split=split,
        min_count=dice.randint(1, 2),
        lowercase=dice.random() < 0.3,
        normalize=dice.choice(NORMAL_FORMS),
        special_tokens=dice.sample(SPECIAL, dice.randint(0, 3)),
        **settings | size,
    )
    return tokenizer, _asked(dice, pieces)


def _imported(dice, split):
    """With shuffled ids and merges, two merges for one token, whole chunks and a missing byte."""
    pieces, spelled, pairs = [*"aab 1", "\n", "é", "<s>", " <s> "], [*b"ab 1"], []
    spelled = [bytes([byte]) for byte in spelled]
    for _ in range(60):
        pairs.append((dice.choice(spelled[:12]), dice.choice(spelled[:8])))
        spelled.append(b"".join(pairs[-1]))
    dice.shuffle(pairs)
    wholes = [b"aab", b" aa", b"bab"][: dice.randint(0, 3)]
    singles = [bytes([byte]) for byte in range(256) if byte != 0xA9]
    names = list(dict.fromkeys([*singles, *spelled, *wholes, b"<s>"]))
    ids = dict(zip(names, dice.sample(range(5000), len(names)), strict=True))
    added = (AddedToken("<s>", ids[b"<s>"], True, dice.random() < 0.5, dice.random() < 0.5),)
    vocabulary = Vocabulary(
        {token_id: name for name, token_id in ids.items()},
        {name[0]: ids[name] for name in singles},
        added,
        tuple(ids[name] for name in wholes),
    )
    steps = [Merge(ids[left], ids[right], ids[left + right]) for left, right in pairs]
    cutter = RuleCutter(Rules(("<s>",), split=split), added, dice.choice([None, *DIGIT_PATTERNS]))
    return Tokenizer(steps, cutter, vocabulary), _asked(dice, pieces)


@cache
def random_cases(seed):
    """Every algorithm and an import, under every split rule."""
    dice = random.Random(seed)
    trained = [_trained(dice, *each) for each in product(TRAINABLE, SPLIT_PATTERNS)]
    return trained + [_imported(dice, split) for split in SPLIT_PATTERNS]
