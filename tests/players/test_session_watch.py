import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tournaments.players.access import SessionWatch, check_sessions
from tournaments.players.models import Player, Role

ENDINGS = {
    "signed out": lambda: Session.objects.all().delete(),
    "expired": lambda: Session.objects.update(expire_date=timezone.now()),
    "emptied": lambda: Session.objects.update(session_data=Session.objects.encode({})),
    "new password": lambda: Player.objects.update(password="another"),
    "deactivated": lambda: Player.objects.update(is_active=False),
    "banned": lambda: Player.objects.update(is_banned=True),
    "let back in": lambda: Player.objects.update(times_shut_out=1),
}


def checked(watch):
    check_sessions([watch])
    return watch.player


@pytest.fixture
def watch(mae, signed_in):
    watch = SessionWatch(signed_in(mae).session.session_key)
    assert [checked(watch) for _ in range(3)] == [mae] * 3
    return watch


def test_an_unchanged_session_costs_one_query_and_a_new_role_shows_at_once(
    watch, django_assert_num_queries
):
    with django_assert_num_queries(1):
        assert checked(watch).role == Role.MEMBER
    Player.objects.update(role=Role.TD)
    assert checked(watch).role == Role.TD


@pytest.mark.parametrize("ending", ENDINGS)
def test_whatever_ends_a_session_is_noticed_at_once(watch, ending):
    ENDINGS[ending]()
    assert [checked(watch), checked(watch)] == [None, None]


@pytest.mark.parametrize("cookie", [None, "", "unknown1", "nul\0in it"])
def test_a_bad_cookie_spoils_no_other_pages_check(watch, mae, cookie):
    check_sessions([bad := SessionWatch(cookie), watch])
    assert (bad.player, watch.player) == (None, mae)
