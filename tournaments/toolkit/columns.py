"""Models from hand-written SQL, for the few queries that every move makes.

The ORM takes ten times as long to compose one of those as the database takes to answer it.
"""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Columns(Generic[M]):
    """A model's columns, or only some. Reading a field that was left out makes a query."""

    def __init__(
        self, model: type[M], alias: str, only: Collection[str] = (), without: Collection[str] = ()
    ) -> None:
        self._model = model
        self._fields: list[Any] = [
            field
            for field in model._meta.concrete_fields
            if (not only or field.name in only) and field.name not in without
        ]
        self._names = [field.attname for field in self._fields]
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def load(self, row: Sequence[Any]) -> M:
        """From the start of the row."""
        values, connection = list(row[: len(self)]), connections[DEFAULT_DB_ALIAS]
        for at, convert, column in self._converters:
            if values[at] is not None:
                values[at] = convert(values[at], column, connection)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [
            (at, convert, column)
            for at, column in enumerate(field.cached_col for field in self._fields)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


def fetch(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with _cursor() as cursor:
        cursor.execute(sql, parameters)
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def _cursor() -> Any:
    """One that prepares each query once, since that takes longer than answering it."""
    connection = connections[DEFAULT_DB_ALIAS]
    cursor = connection.cursor()
    if connection.vendor == "sqlite":
        cursor.cursor.convert_query = _with_question_marks
    elif not connection.queries_logged:
        # Django's log of queries cannot read a prepared one's text.
        cursor.cursor = psycopg.Cursor(connection.connection)
    return cursor


@lru_cache(maxsize=256)
def _with_question_marks(sql: str, param_names: None) -> str:
    return sql.replace("%s", "?")
