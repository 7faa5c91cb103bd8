import re

import pytest

from gin import Refusal
from tests.support.club import PASSWORD, called, fresh, member, play_out, scheduled, started
from tests.support.pages import cards_named, words_in
from tournaments.audit.models import Action
from tournaments.chat import lines
from tournaments.membership import details, naming, notes
from tournaments.players.house import house_players
from tournaments.players.models import Player

DETAILS = {
    "full_name": "Mae Sample",
    "email": "mae@example.org",
    "member_number": "007",
    "rating": 1620,
    "dues_paid_until": "2027-01-07",
    "status": "lapsed",
}


def listed(client, query):
    return re.findall(r'aria-label="Open (\w+)"', client.get(f"/members/?{query}").text)


def test_details_are_saved_and_logged_without_personal_ones(ada, mae, signed_in, changed_records):
    for _ in range(2):
        signed_in(ada).post(f"/members/{mae.pk}/edit/", DETAILS)
    assert (fresh(mae).email, fresh(mae).status) == ("mae@example.org", "lapsed")
    assert Action.objects.get().after == (
        "full name: a new one; email: a new one; member number: a new one; rating: 1620; "
        "dues paid until: 2027-01-07; status: lapsed"
    )
    assert changed_records == [[mae.pk]]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"member_number": "a1"}, "belongs to Pip"),
        ({"email": "mae at home"}, "not one e-mail address"),
        ({"status": "guest"}, "valid choice"),
        ({"rating": 10_000}, "9999"),
    ],
)
def test_a_wrong_detail_is_explained_and_saves_nothing(ada, mae, signed_in, wrong, words):
    member("Pip", member_number="A1")
    assert words in signed_in(ada).post(f"/members/{mae.pk}/edit/", DETAILS | wrong).text
    assert fresh(mae).full_name == ""


def test_a_lapsed_member_with_no_dues_still_plays(ada, mae, signed_in):
    signed_in(ada).post(f"/members/{mae.pk}/edit/", DETAILS)
    assert signed_in(mae).get("/lobby/").status_code == 200
    assert scheduled([mae]).entries.exists()


def test_the_list_is_filtered_and_searched(ada, tess, mae, signed_in):
    signed_in(ada).post(f"/members/{mae.pk}/edit/", DETAILS)
    pip, client = Player.objects.create_user("Pip", is_guest=True), signed_in(tess)
    assert listed(client, "") == ["Ada", "Mae", "Tess"]
    assert listed(client, "show=active") == listed(client, "show=staff") == ["Ada", "Tess"]
    assert listed(client, "show=lapsed") == listed(client, "show=owing") == ["Mae"]
    assert listed(client, "q=007") == listed(client, "q=SAMPLE%00") == ["Mae"]
    assert listed(client, "show=guest") == listed(client, "guests=1") == ["Pip"]
    assert listed(client, "q=pi") == ["Pip"]
    details.change(ada, pip, status="active")
    assert listed(client, "show=no-login") == ["Pip"]


def test_a_td_writes_notes_and_removes_only_their_own(ada, tess, mae, signed_in):
    notes.write(ada, mae, "Needs a lift home")
    client = signed_in(tess)
    page = client.post(f"/members/{mae.pk}/", {"text": "Hard of hearing"}, follow=True).text
    assert all(text in page for text in ("Needs a lift home", "Hard of hearing"))
    for note in mae.staff_notes.all():
        client.post(f"/members/notes/{note.pk}/remove/")
    assert [note.text for note in mae.staff_notes.all()] == ["Needs a lift home"]
    assert "hearing" not in str(list(Action.objects.values()))


def test_a_member_edits_only_their_own_name_and_address(mae, signed_in):
    signed_in(mae).post("/account/", DETAILS | {"role": "admin"})
    mae = fresh(mae)
    assert (mae.full_name, mae.rating, mae.role) == ("Mae Sample", None, "member")


def test_history_follows_a_new_name_and_staff_see_the_old(mae, otis, tess, signed_in, client):
    lines.say(mae, "Evening all")
    assert "Mae Evening all" in words_in(signed_in(otis).get("/lobby/").text)
    signed_in(mae).post("/account/name/", {"name": "Maple"})
    assert "Maple Evening all" in words_in(signed_in(otis).get("/lobby/").text)
    assert "Was called Mae" in words_in(signed_in(tess).get(f"/members/{mae.pk}/").text)
    assert listed(signed_in(tess), "q=mae") == ["Maple"]
    assert client.post("/sign-in/", {"login": "maple", "password": PASSWORD}).url == "/lobby/"


@pytest.mark.parametrize(
    ("name", "words"),
    [("OTIS", "taken"), ("A/B", "cannot contain"), ("Former member 9", "have left")],
)
def test_a_name_that_cannot_be_had(mae, otis, name, words):
    with pytest.raises(Refusal, match=words):
        naming.rename(mae, mae, name)


def test_only_an_admin_renames_another_and_never_a_house_player(ada, tess, mae):
    with pytest.raises(Refusal, match="Only an admin"):
        naming.rename(tess, mae, "MAE")
    with pytest.raises(Refusal, match="house player"):
        naming.rename(ada, *house_players(1), "Robot")
    naming.rename(ada, mae, "MAE")
    assert fresh(mae).name == "MAE"


def test_nobody_is_renamed_at_a_table(table, mae):
    with pytest.raises(Refusal, match="has a game at table"):
        naming.rename(mae, mae, "Maple")


def test_nobody_is_renamed_while_their_match_waits_for_its_report(time, rig, mae, otis):
    play_out(time, *called(started([mae, otis])))
    with pytest.raises(Refusal, match="is playing in Test Night"):
        naming.rename(otis, otis, "Bee")


def test_a_download_has_their_own_data_and_no_cards_or_secrets(time, rig, ada, signed_in):
    mae, otis = member("Mae", email="mae@example.org"), member("Otis", email="otis@example.org")
    play_out(time, *called(started([mae, otis], seeding="hand")))
    lines.say(mae, "Good game")
    lines.tell(otis, "For his eyes only")
    notes.write(ada, mae, "Deals slowly")
    response = signed_in(mae).get("/account/data.json")
    data = response.json()
    assert (data["account"]["email"], data["chat"][0]["text"]) == (mae.email, "Good game")
    assert data["tables"][0]["seats"][0] == {"name": "Mae", "score": 79}
    assert data["tournaments"][0]["name"] == "Test Night"
    for secret in (otis.email, "his eyes", "Deals slowly", mae.password):
        assert secret not in response.text
    assert not cards_named(response.text)


def test_a_shared_tablet_keeps_no_page_of_private_details(ada, mae, otis, signed_in):
    member_pages = ("", "edit/", "merge/", f"merge/{otis.pk}/")
    paths = [
        "/members/",
        "/notices/choices/",
        *(f"/members/{mae.pk}/{end}" for end in member_pages),
    ]
    for path in paths:
        assert "no-store" in signed_in(ada).get(path).get("Cache-Control", ""), path


def test_my_account_leads_to_the_settings_that_the_menu_leaves_out(mae, signed_in):
    for path, times in (("/", 0), ("/account/", 1)):
        page = signed_in(mae).get(path).text
        assert (page.count("How I am told"), page.count("Change password")) == (times, times)
