"""Fast reads, inserts and updates, for very many rows or for the rows of every move.

The ORM takes ten times as long to compose a query as the database takes to answer it, and
`bulk_update` fifty times. Unlike `save`, these send no signal.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import UTC, timedelta
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)

_STORED_AS_GIVEN = (
    *(models.IntegerField, models.FloatField, models.BooleanField),
    *(models.CharField, models.TextField, models.ForeignKey),
)
# SQLite has times in UTC with no zone, and durations in microseconds.
_READ_AS: dict[type, Callable[[Any], Any]] = {
    models.JSONField: json.loads,
    models.DateTimeField: lambda time: time if time.tzinfo else time.replace(tzinfo=UTC),
    models.DurationField: lambda span: timedelta(0, 0, span) if isinstance(span, int) else span,
}


class Columns(Generic[M]):
    """A model's columns, or only some. Reading a field that was left out makes a query."""

    def __init__(
        self, model: type[M], alias: str, only: Collection[str] = (), without: Collection[str] = ()
    ) -> None:
        fields = [each for each in model._meta.fields if each.name not in without]
        fields = [each for each in fields if each.name in only or not only]
        self._model, self.names = model, [field.attname for field in fields]
        self._readers = [
            (at, _READ_AS[type(f)]) for at, f in enumerate(fields) if type(f) in _READ_AS
        ]
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in fields)

    def load(self, row: Sequence[Any]) -> M:
        """From the start of the row."""
        values = list(row[: len(self.names)])
        for at, read in self._readers:
            if values[at] is not None:
                values[at] = read(values[at])
        return self._model.from_db(DEFAULT_DB_ALIAS, self.names, values)


def fetch(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def insert(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that have a value for each named field. No default is filled in."""
    table, columns = _quoted(model, tuple(names))
    marks = ", ".join(["%s"] * len(columns))
    _run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", model, names, rows)


def update(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Update rows, each given as a value for each named field and then its primary key."""
    names = [*names, model._meta.pk.name]
    table, (*columns, key) = _quoted(model, tuple(names))
    changes = ", ".join(f"{column} = %s" for column in columns)
    _run(f"UPDATE {table} SET {changes} WHERE {key} = %s", model, names, rows)


def insert_like(usual: models.Model, rows: Iterable[Mapping[str, Any]]) -> None:
    """Insert copies of `usual`. Each row gives only the fields in which it differs."""
    model = type(usual)
    fields = (field for field in model._meta.concrete_fields if not field.primary_key)
    defaults = {field.attname: getattr(usual, field.attname) for field in fields}
    insert(model, list(defaults), (list((defaults | dict(row)).values()) for row in rows))


def update_each(model: type[models.Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """Update rows by id, writing only the fields that are given for each."""
    alike = defaultdict(list)
    for row_id, values in changes.items():
        alike[tuple(values)].append((*values.values(), row_id))
    for names, rows in alike.items():
        update(model, names, rows)


@cache
def _fields(model: Any, names: tuple[str, ...]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


@cache
def _quoted(model: Any, names: tuple[str, ...]) -> tuple[str, list[str]]:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    return quote(model._meta.db_table), [quote(field.column) for field in _fields(model, names)]


def _run(
    sql: str, model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    prepared = [list(row) for row in rows]
    for at, field in enumerate(_fields(model, tuple(names))):
        if not isinstance(field, _STORED_AS_GIVEN):
            given = stored = None
            for row in prepared:
                # Neighbouring rows often share a value, such as a default. Convert it once.
                if row[at] is not given:
                    given, stored = row[at], field.get_db_prep_save(row[at], connection)
                row[at] = stored
    if prepared:
        with connection.cursor() as cursor:
            if len(prepared) == 1:
                cursor.execute(sql, prepared[0])
            else:
                cursor.executemany(sql, prepared)
