"""Queries that are built and planned once. Doing so costs several times what running one costs.

For the few queries that each keystroke or answer makes.
No rows are kept, so none can be stale.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

import psycopg
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, QuerySet

from .models import Role, User, Visitor

_Row = TypeVar("_Row", bound=Model)


class Prepared(Generic[_Row]):
    """`Prepared(lambda pk: User.objects.filter(pk=pk), int)(7)` is a list of at most one user.

    `build` is called once, with a stand-in of each kind, so it may only pass its arguments on.
    Its query selects whole rows of one model.
    """

    def __init__(self, build: Callable[..., QuerySet[_Row]], *kinds: type[int] | type[str]) -> None:
        self._build = build
        self._stand_ins = [kind(2_000_000_000 + at) for at, kind in enumerate(kinds)]

    def __call__(self, *values: int | str | None) -> list[_Row]:
        # PostgreSQL raises on NUL, which no stored text holds; NULL matches nothing either.
        safe = [None if isinstance(value, str) and "\0" in value else value for value in values]
        return self._run(dict(zip(self._stand_ins, safe, strict=True)))

    @cached_property
    def _run(self) -> Callable[[dict[Any, Any]], list[_Row]]:
        query = self._build(*self._stand_ins)
        compiler = query.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            sql, parameters = compiler.as_sql()
        except EmptyResultSet:
            return lambda _: []
        if not set(self._stand_ins) <= set(parameters):
            raise ValueError("The query drops or changes an argument, so it cannot be prepared.")
        columns = [column for column, _, _ in compiler.select]
        names = [column.target.attname for column in columns]
        converters = compiler.get_converters(columns)

        def run(given: dict[Any, Any]) -> list[_Row]:
            rows = _fetch(sql, [given.get(each, each) for each in parameters])
            converted = compiler.apply_converters(rows, converters)
            return [query.model.from_db(DEFAULT_DB_ALIAS, names, row) for row in converted]

        return run


class PreparedForVisitor(Generic[_Row]):
    """A Prepared query that takes a visitor first. `build` may use only their id and role."""

    def __init__(self, build: Callable[..., QuerySet[_Row]], *kinds: type[int] | type[str]) -> None:
        def for_role(role: str) -> Prepared[_Row]:
            return Prepared(lambda pk, *rest: build(User(pk=pk, role=role), *rest), int, *kinds)

        self._signed_out = Prepared(partial(build, AnonymousUser()), *kinds)
        self._signed_in = {role: for_role(role) for role in Role.values}

    def __call__(self, user: Visitor, *values: int | str | None) -> list[_Row]:
        if isinstance(user, User):
            return self._signed_in[user.role](user.pk, *values)
        return self._signed_out(*values)


def _fetch(sql: str, parameters: list[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor, _planned_once(cursor):
        cursor.execute(sql, parameters)
        return cursor.fetchall()


@contextmanager
def _planned_once(cursor: CursorWrapper) -> Iterator[None]:
    """Has PostgreSQL keep the query's plan. Django's own cursor would have it planned each time."""
    if cursor.db.vendor != "postgresql":
        yield
        return
    connection = cursor.db.connection
    cursor.cursor = psycopg.Cursor(connection)
    # Only for this query: while it is on, psycopg keeps the last hundred, uploads and all.
    connection.prepare_threshold = 0
    try:
        yield
    finally:
        connection.prepare_threshold = None
