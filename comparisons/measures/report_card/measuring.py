"""The job that measures one tokenizer on one corpus."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from django.http import Http404

from tokenizers_app.bpe import TokenizerError
from tokenizers_app.corpora.text import TextGoneError
from tokenizers_app.engines import engine_for
from tokenizers_app.jobs.leases import Lease
from tokenizers_app.jobs.perform import handles
from tokenizers_app.jobs.states import JobError
from tokenizers_app.models import RunDocument, Tokenizer
from tokenizers_app.runs.selection import Span, Spans, hold_out, length, spans_of

from ...models import Measurement
from .tally import tally

# A longer text is measured on evenly spaced samples, so that no cell takes long.
MEASURED_CHARACTERS = 2_000_000
_SAMPLES = 100


@handles(Measurement)
def measure(job: Measurement, lease: Lease) -> None:
    text = hold_out(spans_of(job.corpus), job.last_percent).held_out
    measured = sample(text, MEASURED_CHARACTERS)
    try:
        counts = tally(engine_for(job.tokenizer), _read(measured, lease))
    except (TextGoneError, Http404) as error:
        raise JobError("The corpus or the tokenizer changed while it was measured.") from error
    except TokenizerError as error:
        raise JobError(str(error)) from error
    with lease.finishing(
        tally=asdict(counts),
        is_sample=measured != text,
        trained_share=_trained_characters(job.tokenizer, measured) / max(length(measured), 1),
    ):
        pass


def sample(spans: Spans, most: int) -> Spans:
    """The whole text, or `most` characters of it in evenly spaced stretches."""
    total = length(spans)
    if total <= most:
        return spans
    starts = [total * number // _SAMPLES for number in range(_SAMPLES)]
    found, offset = [], 0
    for span in spans:
        for start in (span.start + at - offset for at in starts):
            first, stop = max(start, span.start), min(start + most // _SAMPLES, span.stop)
            if first < stop:
                found.append(Span(span.document, first, stop))
        offset += span.stop - span.start
    return tuple(found)


def _read(spans: Spans, lease: Lease) -> Iterator[str]:
    for at, span in enumerate(spans):
        lease.report(progress=at / len(spans))
        yield "".join(span.read())


def _trained_characters(tokenizer: Tokenizer, spans: Spans) -> int:
    trained = defaultdict(list)
    for use in RunDocument.objects.filter(run__tokenizer=tokenizer, held_out=False):
        trained[use.document_id].append(use)
    return sum(
        max(0, min(span.stop, use.stop) - max(span.start, use.start))
        for span in spans
        for use in trained[span.document.pk]
    )
