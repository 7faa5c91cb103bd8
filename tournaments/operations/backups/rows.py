"""A table's rows to and from plain JSON values.

Django's serializers would round times to milliseconds, and load a table's rows one at a time.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import BinaryField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from tournaments.operations.backups.archive import Row

_MICROSECOND = timedelta(microseconds=1)


class _Coding(NamedTuple):
    out: Callable[[Any], Any]
    back: Callable[[Any], Any]


_CODINGS = {
    "BinaryField": _Coding(lambda data: b64encode(data).decode(), b64decode),
    "DateField": _Coding(date.isoformat, date.fromisoformat),
    "DateTimeField": _Coding(datetime.isoformat, datetime.fromisoformat),
    "DecimalField": _Coding(str, Decimal),
    "DurationField": _Coding(lambda span: span // _MICROSECOND, lambda n: n * _MICROSECOND),
    "TimeField": _Coding(time.isoformat, time.fromisoformat),
    "UUIDField": _Coding(str, UUID),
}


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """By column."""
    stored = model._meta.local_concrete_fields
    return {str(field.column): field for field in stored if not field.generated}


def read(model: type[Model]) -> Iterator[Row]:
    fields = fields_of(model).values()
    codings = [_CODINGS.get(field.get_internal_type()) for field in fields]
    # As text, because JSON's null and SQL's would both be None.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    has_files = any(isinstance(field, BinaryField) for field in fields)
    rows = model._base_manager.order_by("pk").values_list(*columns)
    for row in rows.iterator(chunk_size=1 if has_files else 500):
        yield [
            coding.out(value) if coding and value is not None else value
            for coding, value in zip(codings, row, strict=True)
        ]


def insert(model: type[Model], columns: list[str], rows: list[Row]) -> None:
    fields = fields_of(model)
    readers = [_reader(fields[column]) for column in columns]
    values = [
        [None if value is None else back(value) for back, value in zip(readers, row, strict=True)]
        for row in rows
    ]
    quote = connection.ops.quote_name
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        table = quote(model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({places})", values)


def _reader(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    if coding := _CODINGS.get(field.get_internal_type()):
        return lambda value: field.get_db_prep_save(coding.back(value), connection)
    return lambda value: value
