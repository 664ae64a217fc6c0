"""Bringing a class into line with a roster. Nobody is ever removed by one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from classrooms.accounts.slips import issue_slip
from classrooms.classes.operations import lock, require_places, save_student_account
from classrooms.models import Classroom, Membership, Role, User
from classrooms.names import loose_name_key, name_key
from tokenizers_app.engines import refusals_as

from .students import RosterEntry, read_roster


@dataclass(frozen=True)
class Step:
    """What importing a roster does with one student in it."""

    listed: RosterEntry
    member: Membership | None  # who they already are in this class
    account: User | None  # theirs from another of the teacher's classes

    @property
    def outcome(self) -> str:
        if self.member:
            return "stays removed" if self.member.is_removed else "already in"
        return "keeps their account" if self.account else "new"


def plan_import(data: bytes, *, by: Membership) -> list[Step]:
    by.classroom.require_active()
    with refusals_as("file"):
        roster = read_roster(data)
    members = _match(roster, list(by.classroom.memberships.filter(is_teacher=False)))
    accounts = _accounts_elsewhere(by)
    steps = [
        Step(each, member, accounts.get((each.student_id, name_key(each.name))))
        for each, member in zip(roster, members, strict=True)
    ]
    require_places(by.classroom, members.count(None))
    return steps


@transaction.atomic
def import_roster(data: bytes, *, by: Membership) -> list[Step]:
    lock(by.classroom)
    steps = plan_import(data, by=by)
    for step in steps:
        listed = step.listed
        member = step.member or Membership(
            classroom=by.classroom, user=step.account or _new_account(listed), name=listed.name
        )
        member.student_id = listed.student_id or member.student_id
        member.canvas_id = listed.canvas_id or member.canvas_id
        member.save()
    return steps


def _match(roster: Sequence[RosterEntry], members: list[Membership]) -> list[Membership | None]:
    """Each entry's member: by id, or else by a name that is unique in the roster, accents aside."""
    names = Counter(name_key(each.name) for each in roster)
    loose_names = Counter(loose_name_key(each.name) for each in roster)
    by_id = {("school", each.student_id): each for each in members if each.student_id}
    by_id |= {("canvas", each.canvas_id): each for each in members if each.canvas_id}
    by_name = {name_key(each.name): each for each in members}
    by_loose_name = {loose_name_key(each.name): each for each in members}

    def match(listed: RosterEntry) -> Membership | None:
        known = by_id.get(("school", listed.student_id)) or by_id.get(("canvas", listed.canvas_id))
        key, loose_key = name_key(listed.name), loose_name_key(listed.name)
        namesake = by_name.get(key) if names[key] == 1 else None
        if namesake is None and loose_names[loose_key] == 1:
            namesake = by_loose_name.get(loose_key)
        is_another = namesake and namesake.student_id and listed.student_id
        return known or (None if is_another else namesake)

    return [match(each) for each in roster]


def _accounts_elsewhere(teacher: Membership) -> dict[tuple[str, tuple[str, ...]], User]:
    classes = Classroom.objects.taught_by(teacher.user)
    students = Membership.objects.filter(classroom__in=classes, user__role=Role.STUDENT)
    here = teacher.classroom.memberships.values("user")
    known = students.exclude(student_id="").exclude(user__in=here).select_related("user")
    return {(each.student_id, name_key(each.name)): each.user for each in known}


def _new_account(listed: RosterEntry) -> User:
    user = User()
    save_student_account(user, listed.name)
    issue_slip(user)
    return user
