from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema
from ninja.pagination import PaginationBase

MOST_ITEMS = 200


@dataclass(frozen=True)
class Listing:
    """A cheap list of everything, and how to fill out the one page that is wanted."""

    keys: QuerySet[Any] | Sequence[Any]
    fill: Callable[[list[Any]], Sequence[Any]]

    @classmethod
    def of(cls, rows: QuerySet[Any]) -> "Listing":
        """Its joins are made only for the page, and not for every row before it."""
        return cls(rows.values_list("pk", flat=True), lambda ids: list(rows.filter(pk__in=ids)))


class Paging(PaginationBase):
    class Input(Schema):
        limit: int = Field(50, ge=1, le=MOST_ITEMS)
        offset: int = Field(0, ge=0, le=2**31)

    class Output(Schema):
        items: list[Any]
        count: int = Field(description="On all pages together.")
        next: str | None = Field(description="The address of the next page.")

    def paginate_queryset(
        self, queryset: Any, pagination: Input, request: HttpRequest, **params: Any
    ) -> dict[str, Any]:
        listing: Listing = queryset
        keys, end = listing.keys, pagination.offset + pagination.limit
        count = keys.count() if isinstance(keys, QuerySet) else len(keys)
        query = request.GET.copy()
        query["offset"] = str(end)
        return {
            "items": listing.fill(list(keys[pagination.offset : end])),
            "count": count,
            "next": request.build_absolute_uri(f"?{query.urlencode()}") if end < count else None,
        }
