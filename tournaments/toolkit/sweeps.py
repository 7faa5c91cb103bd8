import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from tournaments.toolkit.columns import fetch

logger = logging.getLogger(__name__)


def sweep(due: QuerySet[Any], settle: Callable[[int], object]) -> None:
    """Settle each due row by its id, so that one bad row does not stop the rest.

    `settle` takes the row's lock and checks again, so a sweep may be late, lost or run twice.
    """
    for row_id in sorted(set(due.values_list("pk", flat=True))):
        try:
            settle(row_id)
        except Exception:
            logger.exception("Could not settle %s %s", due.model._meta.verbose_name, row_id)


class Due:
    """A sweep that nearly always finds nothing, and so first asks a query that is compiled once.

    `rows` must compose the same query for any moment, but for times at a fixed distance from it.
    """

    def __init__(self, rows: Callable[[datetime], QuerySet[Any]]) -> None:
        self._rows = rows

    def sweep(self, now: datetime, settle: Callable[[int], object]) -> None:
        sql, parameters = self._compiled
        adapt = connection.ops.adapt_datetimefield_value
        values = (value if gap is None else adapt(now + gap) for value, gap in parameters)
        if fetch(sql, *values):
            sweep(self._rows(now), settle)

    @cached_property
    def _compiled(self) -> tuple[str, list[tuple[Any, timedelta | None]]]:
        """Each parameter that moves with the moment has its distance from it."""
        moment = datetime(2000, 1, 1, tzinfo=UTC)
        (sql, values), (_, later) = (
            self._rows(each).order_by().values("pk")[:1].query.sql_with_params()
            for each in (moment, moment + timedelta(days=1))
        )
        return sql, [
            (value, None if value == other else _as_time(value) - moment)
            for value, other in zip(values, later, strict=True)
        ]


def _as_time(parameter: Any) -> datetime:
    """SQLite is given a time as text, in UTC."""
    return datetime.fromisoformat(str(parameter)).replace(tzinfo=UTC)
