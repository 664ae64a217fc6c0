"""What form pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.forms import BaseForm, CharField, FileField, FileInput, Textarea
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to; None leaves it unbound."""
    return request.POST if request.method == "POST" else None


def render_form(
    request: HttpRequest, template: str, form: BaseForm, **context: Any
) -> HttpResponse:
    """The form's page, as a 4xx when it comes back with errors."""
    status = 400 if form.errors else 200
    if form.has_error(NON_FIELD_ERRORS, "too_many_guesses"):
        status = 429
    return render(request, template, {"form": form, **context}, status=status)


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    """Catches an operation's ValidationError, and shows it on the form."""
    try:
        yield
    except ValidationError as error:
        for field, errors in error.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(errors))


class ExactTextField(CharField):
    """A textarea whose spaces at either end, and NUL, count."""

    widget = Textarea

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, **options)
        self.validators.remove(ProhibitNullCharactersValidator())


class ManyFilesInput(FileInput):
    allow_multiple_selected = True


class ManyFilesField(FileField):
    widget = ManyFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [FileField.clean(self, file, initial) for file in data or []]
