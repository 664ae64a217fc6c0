"""The job that trains a tokenizer."""

from ..bpe import count_chunks, train_on_chunks
from ..corpora.text import TextGoneError
from ..jobs.handlers import handles
from ..jobs.leases import Lease
from ..jobs.states import JobError
from ..models import Tokenizer, TrainingRun
from ..tokenizers.saving import save_tokenizer
from .held_out import seen_and_unseen, tokens_by_merges
from .progress import RunProgress
from .selection import Span, Spans, length


@handles(TrainingRun)
def train_tokenizer(run: TrainingRun, lease: Lease) -> None:
    trained, held_out = _spans(run, held_out=False), _spans(run, held_out=True)
    progress = RunProgress(run, lease, length(trained + held_out))
    try:
        counts = count_chunks((map(progress.counted, span.read()) for span in trained), run.rules)
        unseen = count_chunks((map(progress.counted, span.read()) for span in held_out), run.rules)
    except TextGoneError as error:
        raise JobError("The corpus was deleted before the run had finished.") from error
    engine = train_on_chunks(counts, run.rules, run.merges, run.min_count, progress.merged)
    training = engine.training
    assert training
    unseen_tokens = tokens_by_merges(engine, unseen, progress.testing)
    curve = seen_and_unseen(training, length(trained), unseen_tokens, length(held_out))
    tokenizer = Tokenizer(
        name=run.name,
        owner_id=run.owner_id,
        corpus_id=run.corpus_id,
        trained_characters=length(trained),
        tokens_before=training.tokens_before,
    )
    progress.saving(training.merges)
    with lease.finishing(stop_code=training.stop_reason, held_out_curve=curve):
        save_tokenizer(tokenizer, engine)
        lease.update(tokenizer=tokenizer)


def _spans(run: TrainingRun, held_out: bool) -> Spans:
    uses = run.documents.filter(held_out=held_out).select_related("document")
    return tuple(Span(use.document, use.start, use.stop) for use in uses)
