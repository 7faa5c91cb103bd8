import logging
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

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
