"""Small public corpora, and a tokenizer trained on each, so that a new site works at once."""

from dataclasses import asdict, dataclass
from importlib.resources import files

from django.db import transaction

from ..corpora.operations import add_text
from ..jobs.perform import perform_now
from ..models import Corpus, LoadedStarter, Tokenizer, TrainingRun
from ..runs.settings import RunSettings
from ..runs.waiting import release

_MERGES = 5000  # more than any starter has: each trains until no pair appears twice


@dataclass(frozen=True)
class Starter:
    slug: str
    name: str
    source: str
    split: str = "gpt2"

    def text(self) -> str:
        return files(__name__).joinpath(f"{self.slug}.txt").read_text(encoding="utf-8")


_TRANSLATED = "Model-written translation of the English stories"
# Lists show the newest first, so the last one here leads them.
STARTERS = (
    Starter("stories-zh", "Puff stories (Chinese)", _TRANSLATED),
    Starter("stories-hi", "Puff stories (Hindi)", _TRANSLATED, split="o200k"),
    Starter("stories-ru", "Puff stories (Russian)", _TRANSLATED),
    Starter("stories-de", "Puff stories (German)", _TRANSLATED),
    Starter("stories-es", "Puff stories (Spanish)", _TRANSLATED),
    Starter("python", "Python code", "Model-written programs"),
    Starter("stories-en", "Puff stories (English)", "Model-written stories"),
)
# Those that the built-in lessons run on.
IN_THE_COURSE = frozenset({"stories-en", "stories-de", "stories-hi", "python"})


def load_starters() -> None:
    """Loads each starter that this database has never had, and mends those that lessons need."""
    for starter in STARTERS:
        load_starter(starter)


@transaction.atomic
def load_starter(starter: Starter) -> None:
    loaded, is_new = LoadedStarter.objects.get_or_create(slug=starter.slug)
    if starter.slug in IN_THE_COURSE:
        loaded.corpus, loaded.tokenizer = _make_whole(starter)
        loaded.save()
    elif is_new:
        _make_whole(starter)


def _make_whole(starter: Starter) -> tuple[Corpus, Tokenizer]:
    """Makes whatever is missing: the first release let an admin delete any part."""
    corpus = Corpus.objects.filter(starter=starter.slug).first()
    if corpus is None:
        about = {"name": starter.name, "source": starter.source, "starter": starter.slug}
        corpus = add_text(Corpus(**about, is_public=True), starter.text())
    kept = Tokenizer.objects.filter(starter=starter.slug).first()
    if kept and TrainingRun.objects.filter(tokenizer=kept, corpus=corpus).exists():
        return corpus, kept
    run, trained = _train(starter, corpus)
    if kept:
        # It has the same merges, and links and lessons know its id. It takes the new record.
        TrainingRun.objects.filter(tokenizer=kept).delete()
        TrainingRun.objects.filter(pk=run.pk).update(tokenizer=kept)
        trained.delete()
    tokenizer = kept or trained
    tokenizer.corpus, tokenizer.is_public, tokenizer.starter = corpus, True, starter.slug
    tokenizer.save(update_fields=["corpus", "is_public", "starter"])
    return corpus, tokenizer


def _train(starter: Starter, corpus: Corpus) -> tuple[TrainingRun, Tokenizer]:
    settings = RunSettings(_MERGES, starter.split)
    run = TrainingRun.objects.create(name=starter.name, corpus=corpus, **asdict(settings))
    release(run, corpus)
    perform_now(run, worker="start-up")
    if run.tokenizer is None:
        raise RuntimeError(f"The starter {starter.slug} did not train: {run.error}")
    return run, run.tokenizer
