from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bpe_common.forms import posted
from classrooms.classes.access import for_members, for_teachers, self_or_student, student_in
from classrooms.classes.forms import StudentForm
from classrooms.models import Membership
from classrooms.pages import class_page

from ..gradebook.marks import gradebook
from ..models import validate_due
from ..paragraphs.operations import tokenizers_trained_on
from . import privacy
from .copying import copy_class


class CopyForm(forms.Form):
    name = forms.CharField(label="Name of the new class", max_length=100)
    first_due = forms.DateField(
        label="First due date",
        required=False,
        validators=[validate_due],
        widget=forms.DateInput({"type": "date"}),
        help_text="The others keep their spacing. Leave it empty to set the dates later.",
    )


@for_teachers
def copy(request: HttpRequest, teacher: Membership) -> HttpResponse:
    form = CopyForm(posted(request), initial={"name": teacher.classroom.name})
    if form.is_valid():
        messages.success(request, "This is the copy. It has no students yet.")
        return redirect(copy_class(**form.cleaned_data, by=teacher))
    return class_page(request, "coursework/records/copy.html", teacher, form)


@for_teachers
def student(request: HttpRequest, teacher: Membership, member_id: str) -> HttpResponse:
    student = student_in(teacher.classroom, member_id)
    form = StudentForm(posted(request), instance=student_in(teacher.classroom, member_id))
    if form.is_valid():
        form.save()
        return redirect(request.path)
    works = gradebook(teacher.classroom, [student]).rows[0].works
    template = "coursework/records/student.html"
    return class_page(request, template, teacher, form, student=student, works=works)


@for_members
def export(request: HttpRequest, member: Membership, member_id: str) -> HttpResponse:
    return privacy.export_response(self_or_student(member, member_id), by=member)


@for_teachers
def erase(request: HttpRequest, teacher: Membership, member_id: str) -> HttpResponse:
    student = student_in(teacher.classroom, member_id)
    if request.method == "POST":
        with_tokenizers = "tokenizers" in request.POST
        trained = privacy.erase_student(student, with_tokenizers)
        messages.success(request, f"The data of {student.name} is erased.")
        if trained and not with_tokenizers:
            names = ", ".join(f"“{each['name']}” ({each['owner']})" for each in trained)
            messages.warning(request, f"These were trained on their paragraph: {names}.")
        return redirect("class-people", teacher.classroom_id)
    return class_page(
        request,
        "coursework/records/erase.html",
        teacher,
        student=student,
        is_whole_account=privacy.is_whole_account(student),
        tokenizers=tokenizers_trained_on(student),
    )
