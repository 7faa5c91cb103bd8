from tests.support.club import fresh, member, together
from tournaments.audit.models import Action
from tournaments.players import roles
from tournaments.players.models import Player, Role


def test_an_admin_appoints_a_td_and_it_is_logged(mae, signed_in):
    admin = member("Admin", role=Role.ADMIN)
    signed_in(admin).post(f"/members/{mae.pk}/role/", {"role": "td"})
    assert fresh(mae).role == Role.TD
    assert list(Action.objects.values_list("actor", "detail")) == [(admin.pk, "member to td")]


def test_an_unknown_role_changes_nothing(mae, signed_in):
    client = signed_in(member("Admin", role=Role.ADMIN))
    assert (
        "Choose Member, Scorekeeper, TD or Admin"
        in client.post(f"/members/{mae.pk}/role/", {"role": "king"}, follow=True).text
    )
    assert fresh(mae).role == Role.MEMBER


def test_two_admins_stepping_down_together_leave_one(time):
    admins = member("One", role=Role.ADMIN), member("Two", role=Role.ADMIN)
    refusals = together(
        *(lambda each=each: roles.appoint(each, each, Role.MEMBER) for each in admins)
    )
    assert ["needs an admin" in str(refusal) for refusal in refusals].count(True) == 1
    assert Player.objects.filter(role=Role.ADMIN).count() == 1
