"""An n-gram model with interpolated Kneser-Ney smoothing, in plain Python.

To guess the next token, it looks up what followed the last few tokens in the corpus. A little is
taken off every count, and given to the guess that fewer tokens would make, so that nothing is
impossible. `ngram.py` gives the same numbers, quickly.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

DISCOUNT = 0.75  # taken off every count
START = -1  # stands for whatever lies before a document

Counts = Counter[tuple[int, ...]]


def count(documents: Iterable[Sequence[int]], order: int) -> Counts:
    """The count of each run of up to `order` tokens.

    The longest runs count their occurrences. A shorter one counts the different tokens that came
    before it, which is Kneser and Ney's idea: "Francisco" is common, but only after "San", and so
    is a poor guess in a new place.
    """
    counts: Counts = Counter()
    for document in documents:
        padded = [START] * (order - 1) + list(document)
        counts.update(tuple(padded[at : at + order]) for at in range(len(document)))
    for length in range(order, 1, -1):
        counts.update([run[1:] for run in counts if len(run) == length])
    return counts


def next_tokens(
    counts: Counts, order: int, vocabulary: Collection[int], before: Sequence[int]
) -> dict[int, float]:
    """The probability of each token after `before`."""
    padded = (*[START] * order, *before)
    chances = dict.fromkeys(vocabulary, 1 / len(vocabulary))
    for length in range(order):
        context = padded[len(padded) - length :]
        followers = {run[-1]: times for run, times in counts.items() if run[:-1] == context}
        chances = refine(chances, followers)
    return chances


def refine(chances: dict[int, float], followers: dict[int, int]) -> dict[int, float]:
    """Mixes what followed a context with the `chances` from a context one token shorter."""
    if not followers:
        return chances
    total, spare = sum(followers.values()), DISCOUNT * len(followers)
    return {
        token: (max(followers.get(token, 0) - DISCOUNT, 0) + spare * chance) / total
        for token, chance in chances.items()
    }
