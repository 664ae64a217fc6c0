"""The `section` parameter of the gradebook's pages, API and downloads."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter

from classrooms.classes.sections import NO_SECTION, sections_of
from classrooms.models import Classroom, Membership
from classrooms.names import tidy_name

SECTION_PARAMETER = OpenApiParameter(
    "section",
    description=f"Only the students in this section, or with `{NO_SECTION}` those in none. "
    "A section that no student is in is a 400.",
)


@dataclass(frozen=True)
class SectionFilter:
    """A class's students, and the section that was asked for. An empty one means them all."""

    everyone: list[Membership]
    section: str

    @property
    def students(self) -> list[Membership]:
        if not self.section:
            return self.everyone
        return [each for each in self.everyone if self.section in (each.sections or [NO_SECTION])]

    @property
    def choices(self) -> list[tuple[str, str]]:
        """What the filter offers, which is nothing in a class with no sections."""
        named = [(name, name) for name in sections_of(self.everyone)]
        return named and [("", _("All sections")), *named, (NO_SECTION, _("No section"))]

    @property
    def label(self) -> str:
        return _("No section") if self.section == NO_SECTION else self.section

    @property
    def why_empty(self) -> str:
        if self.section == NO_SECTION:
            return _("Every student is in a section.")
        return _("No student is in the section “%(name)s”.") % {"name": self.section}


def section_filter(classroom: Classroom, query: QueryDict) -> SectionFilter:
    everyone = list(classroom.students().select_related("user"))
    return SectionFilter(everyone, tidy_name(query.get("section", "")))


def known_section_filter(classroom: Classroom, query: QueryDict) -> SectionFilter:
    """Refuses an unknown section, so that a slip of the keys does not give an empty file."""
    chosen = section_filter(classroom, query)
    if chosen.section not in ("", NO_SECTION) and not chosen.students:
        raise ValidationError({"section": chosen.why_empty})
    return chosen
