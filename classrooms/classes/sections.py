"""The sections that a class's students are in."""

import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ..models import SECTION_LENGTH, Membership
from ..names import tidy_name

MOST_SECTIONS = 50  # for one student
NO_SECTION = "-"


def clean_sections(names: Iterable[str]) -> list[str]:
    """One student's sections as they are stored: tidy, with no blanks and no repeats."""
    tidy = dict.fromkeys(map(tidy_name, names))
    sections = [name for name in tidy if name not in ("", NO_SECTION)]
    if any(len(name) > SECTION_LENGTH for name in sections):
        message = _("A section’s name has at most %(most)d characters.")
        raise ValidationError(message % {"most": SECTION_LENGTH})
    if len(sections) > MOST_SECTIONS:
        message = _("A student can be in at most %(most)d sections.")
        raise ValidationError(message % {"most": MOST_SECTIONS})
    return sections


def sections_of(students: Iterable[Membership]) -> list[str]:
    """The sections that any of the students is in, with “Period 2” before “Period 10”."""
    names = {name for student in students for name in student.sections} - {NO_SECTION}
    return sorted(names, key=lambda name: (_with_padded_numbers(name.casefold()), name))


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(SECTION_LENGTH), name)
