from .corpora import Corpus, CorpusState, Document, LoadedStarter, Segment, Survey
from .jobs import Job, JobState, Queue, Worker
from .runs import RunDocument, TrainingRun
from .tokenizers import Definition, Merge, Tokenizer
from .uploads import CorpusFile, Outcome, Reading, Upload, UploadSegment

__all__ = [
    "Corpus",
    "CorpusFile",
    "CorpusState",
    "Definition",
    "Document",
    "Job",
    "JobState",
    "LoadedStarter",
    "Merge",
    "Outcome",
    "Queue",
    "Reading",
    "RunDocument",
    "Segment",
    "Survey",
    "Tokenizer",
    "TrainingRun",
    "Upload",
    "UploadSegment",
    "Worker",
]
