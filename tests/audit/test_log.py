import pytest
from django.db import IntegrityError

from tournaments.audit import log
from tournaments.audit.models import Action


def test_an_action_cannot_be_changed_or_removed(mae):
    log.record(mae, "tested", mae, "why")
    action = Action.objects.get()
    for tamper in (
        action.delete,
        Action.objects.all().delete,
        lambda: Action.objects.update(detail=""),
    ):
        with pytest.raises(TypeError, match="append-only"):
            tamper()
    action.detail = "changed"
    with pytest.raises(IntegrityError):
        action.save()
    assert Action.objects.get().detail == "why"
