import pytest
from django.apps import apps
from django.db import IntegrityError, connection
from django.urls import get_resolver

from tournaments.audit import log
from tournaments.audit.models import Action


def test_an_action_cannot_be_changed_or_removed(mae):
    log.record(mae, "tested", mae, "why")
    action = Action.objects.get()
    for tamper in (
        action.delete,
        Action.objects.all().delete,
        lambda: Action.objects.update(detail=""),
        lambda: Action.objects.bulk_update([action], ["detail"]),
        lambda: Action.objects.bulk_create(
            [action], update_conflicts=True, update_fields=["detail"], unique_fields=["id"]
        ),
        lambda: Action._base_manager.update(detail=""),
        Action._base_manager.all().delete,
    ):
        with pytest.raises(TypeError, match="append-only"):
            tamper()
    action.detail = "changed"
    with pytest.raises(IntegrityError):
        action.save()
    assert Action.objects.get().detail == "why"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE audit_action SET detail = ''",
        "DELETE FROM audit_action",
        pytest.param(
            "REPLACE INTO audit_action SELECT * FROM audit_action", marks=pytest.mark.sqlite
        ),
    ],
)
def test_the_fully_migrated_database_itself_refuses(mae, statement):
    """If this fails on SQLite, a migration has rebuilt the table and must remake its triggers."""
    log.record(mae, "tested", mae, "why")
    with connection.cursor() as cursor, pytest.raises(IntegrityError, match="append-only"):
        cursor.execute(statement)
    assert Action.objects.get().detail == "why"


def test_djangos_admin_is_neither_installed_nor_routed(mae, signed_in):
    assert not apps.is_installed("django.contrib.admin")
    assert "admin" not in get_resolver().app_dict
    assert signed_in(mae).get("/admin/").status_code == 404
