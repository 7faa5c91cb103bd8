from tests.support.club import pass_time
from tests.support.event import named
from tournaments.events.results import elsewhere
from tournaments.players.models import Player


def test_a_member_with_no_login_to_answer_with_is_not_timed_out(time, event):
    Player.objects.create_user("B", is_unclaimed=True)
    night = event("AB", venue="hall", timers=True)
    elsewhere.opponent_missing(night.match("A", "B").pk, named("A"))
    time.advance(24 * 3600)
    pass_time(time, 1)
    assert night.calls == ["AB"]


def test_signing_up_under_an_imported_name_points_to_the_link(time, client):
    Player.objects.create_user("Pip", is_unclaimed=True)
    form = {"username": "pip", "password1": "knock-on-seven", "password2": "knock-on-seven"}
    assert "a link to claim it" in client.post("/sign-up/", form).text
    assert not Player.objects.get().can_sign_in


def test_a_password_set_at_the_command_line_claims_the_record(time):
    pip = Player.objects.create_user("Pip", is_unclaimed=True)
    pip.set_password("knock-on-seven")
    pip.save()
    assert not Player.objects.get().has_no_login
