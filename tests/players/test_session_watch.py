import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tournaments.players.access import SessionWatch
from tournaments.players.models import Player, Role

ENDINGS = {
    "signed out": lambda: Session.objects.all().delete(),
    "expired": lambda: Session.objects.update(expire_date=timezone.now()),
    "emptied": lambda: Session.objects.update(session_data=Session.objects.encode({})),
    "new password": lambda: Player.objects.update(password="another"),
    "deactivated": lambda: Player.objects.update(is_active=False),
}


@pytest.fixture
def watch(mae, signed_in):
    watch = SessionWatch(signed_in(mae).session.session_key)
    assert [watch.player() for _ in range(3)] == [mae] * 3
    return watch


def test_an_unchanged_session_costs_one_query_and_gives_the_player_as_stored_now(
    watch, django_assert_num_queries
):
    Player.objects.update(role=Role.TD)
    with django_assert_num_queries(1):
        assert watch.player().role == Role.TD


@pytest.mark.parametrize("ending", ENDINGS)
def test_whatever_ends_a_session_is_noticed_at_once(watch, ending):
    ENDINGS[ending]()
    assert [watch.player(), watch.player()] == [None, None]
