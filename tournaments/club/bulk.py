"""Writing very many rows. `bulk_create` is several times slower, and `bulk_update` fifty times."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

_STORED_AS_GIVEN = (
    *(models.IntegerField, models.FloatField, models.BooleanField),
    *(models.CharField, models.TextField, models.ForeignKey),
)


def insert(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has a value for each name. No default is filled in."""
    table, columns = _quoted(model, names)
    marks = ", ".join(["%s"] * len(columns))
    _run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", model, names, rows)


def update(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has a value for each name, and then its primary key."""
    names = [*names, model._meta.pk.name]
    table, (*columns, key) = _quoted(model, names)
    changes = ", ".join(f"{column} = %s" for column in columns)
    _run(f"UPDATE {table} SET {changes} WHERE {key} = %s", model, names, rows)


def _fields(model: type[models.Model], names: Sequence[str]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _quoted(model: type[models.Model], names: Sequence[str]) -> tuple[str, list[str]]:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    return quote(model._meta.db_table), [quote(field.column) for field in _fields(model, names)]


def _run(
    sql: str, model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    prepared = [list(row) for row in rows]
    for at, field in enumerate(_fields(model, names)):
        if not isinstance(field, _STORED_AS_GIVEN):
            for row in prepared:
                row[at] = field.get_db_prep_save(row[at], connection)
    if prepared:
        with connection.cursor() as cursor:
            cursor.executemany(sql, prepared)
