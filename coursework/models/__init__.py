from .assignments import Assignment, Extension, Override
from .challenges import Challenge, Entry
from .paragraphs import ClassCorpus, Paragraph
from .polls import Poll, Vote

__all__ = [
    "Assignment",
    "Challenge",
    "ClassCorpus",
    "Entry",
    "Extension",
    "Override",
    "Paragraph",
    "Poll",
    "Vote",
]
