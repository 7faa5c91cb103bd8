"""Writing tens of thousands of rows while a lock is held.

`bulk_create` builds a model and compiles SQL for every value, which takes ten times as long as
the database does. Here one statement is prepared, and run for each row.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import CharField, Model, TextField

Values = Mapping[str, Any]


def insert(usual: Model, rows: Iterable[Values]) -> None:
    """A row gives the fields in which it differs from `usual`. No signal is sent."""
    model = type(usual)
    names = [field.attname for field in model._meta.concrete_fields if not field.primary_key]
    prepare = {name: _preparer(model, name) for name in names}
    defaults = {name: prepare[name](getattr(usual, name)) for name in names}
    columns, gaps = (
        ", ".join(_column(model, name) for name in names),
        ", ".join(["%s"] * len(names)),
    )
    _run(
        f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES ({gaps})",
        (
            list((defaults | {name: prepare[name](value) for name, value in row.items()}).values())
            for row in rows
        ),
    )


def update(model: type[Model], changes: Mapping[int, Values]) -> None:
    """By id. Only the fields that are given for a row are written to it."""
    alike = defaultdict(list)
    for row_id, values in changes.items():
        alike[tuple(values)].append(row_id)
    for names, ids in alike.items():
        prepare = {name: _preparer(model, name) for name in names}
        settings = ", ".join(f"{_column(model, name)} = %s" for name in names)
        _run(
            f"UPDATE {_quoted(model._meta.db_table)} SET {settings} WHERE id = %s",
            ([*(prepare[name](changes[pk][name]) for name in names), pk] for pk in ids),
        )


def _preparer(model: type[Model], name: str) -> Callable[[Any], Any]:
    field: Any = model._meta.get_field(name)
    if isinstance(field, CharField | TextField):
        return str
    return partial(field.get_db_prep_save, connection=connections[DEFAULT_DB_ALIAS])


def _column(model: type[Model], name: str) -> str:
    field: Any = model._meta.get_field(name)
    return _quoted(field.column)


def _quoted(name: str) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name)


def _run(statement: str, rows: Iterable[list[Any]]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(statement, list(rows))
