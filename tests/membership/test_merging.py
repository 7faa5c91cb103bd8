import re
from datetime import date, timedelta

import pytest
from django.apps import apps

from gin import Refusal
from tests.support.club import (
    PASSWORD,
    called,
    casual_table,
    fresh,
    member,
    play_out,
    scheduled,
    started,
)
from tests.support.pages import words_in
from tournaments.audit.models import Action
from tournaments.chat import lines
from tournaments.conduct import flags, sanctions
from tournaments.conduct.models import Flag, Penalty
from tournaments.events.results import reports
from tournaments.membership import closing, merging, naming, notes
from tournaments.membership.relations import KEEP, MOVE, RELATIONS
from tournaments.players.house import house_players
from tournaments.players.models import Player
from tournaments.tables.playing import play


def test_every_relation_to_a_player_says_what_a_merge_and_a_leave_do():
    found = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.fields
        if field.related_model is Player
    ]
    assert sorted(each.path for each in RELATIONS) == sorted(found)
    assert MOVE not in [each.on_leave for each in RELATIONS]


def test_a_merge_is_previewed_and_then_moves_everything(
    time, rig, ada, otis, signed_in, changed_records
):
    kept = Player.objects.create_user(
        "MapleMae", is_unclaimed=True, full_name="Mae Sample", dues_paid_until=date(2027, 6, 1)
    )
    gone = member("Mae", full_name="M. Sample", email="mae@example.org", rating=1620)
    (match,) = called(started([gone, otis], seeding="hand"))
    play_out(time, match)
    reports.report(match.pk, otis)
    notes.write(ada, gone, "Signed up twice")
    client, path = signed_in(ada), f"/members/{kept.pk}/merge/{gone.pk}/"
    assert path in client.get(f"/members/{kept.pk}/merge/?q=mae").text
    preview = client.get(path).text
    assert all(each in words_in(preview) for each in ("Titles: 1", "the password of Mae"))
    assert "changed meanwhile" in client.post(path, {"mark": "stale"}).text
    client.post(path, {"mark": re.search(r'name="mark" value="(\w+)"', preview)[1]})

    kept, gone = fresh(kept), fresh(gone)
    assert (kept.full_name, kept.email, kept.rating) == ("Mae Sample", "mae@example.org", 1620)
    assert kept.check_password(PASSWORD)
    assert not kept.has_no_login
    assert fresh(match.tournament).champion == kept
    assert not [each for each in RELATIONS if each.on_merge is not KEEP and each.rows_of(gone)]
    assert (gone.merged_into, gone.email, gone.can_sign_in) == (kept, "", False)
    assert gone not in Player.objects.listed()
    assert naming.available("Mae")
    assert changed_records[-1] == [kept.pk, gone.pk]
    assert "example.org" not in str(list(Action.objects.values()))


def test_the_longer_mute_and_a_ban_carry_over(ada, mae, otis, signed_in):
    sanctions.give(ada, mae, Penalty.MUTE, "Rude", timedelta(hours=1))
    longer = sanctions.give(ada, otis, Penalty.MUTE, "Ruder", timedelta(days=1))
    ban, tablet = sanctions.give(ada, otis, Penalty.BAN, "Cheating"), signed_in(mae)
    merging.merge(ada, mae, otis)
    assert (fresh(mae).is_banned, fresh(mae).muted_until) == (True, longer.until)
    sanctions.lift(ada, fresh(ban), "Forgiven")
    assert tablet.get("/lobby/").status_code == 302


def test_what_both_did_once_is_kept_once(ada, tess, mae, otis):
    lines.say(tess, "Rude words")
    night = scheduled([])
    for player in (mae, otis):
        flags.report(player, lines.seen_by(player).first(), "")
        night.barred.add(player)
    merging.merge(ada, mae, otis)
    assert (Flag.objects.get().raised_by, night.barred.get()) == (mae, mae)


@pytest.mark.parametrize(
    "why", ["both entered", "played each other", "has a game", "house player", "has sanctioned"]
)
def test_what_cannot_be_merged(time, rig, ada, mae, tess, why):
    other = house_players(1)[0] if why == "house player" else tess
    {
        "both entered": lambda: scheduled([mae, tess]),
        "played each other": lambda: play.concede(casual_table(time, mae, tess).pk, mae, True),
        "has a game": lambda: casual_table(time, ada, tess),
        "house player": lambda: None,
        "has sanctioned": lambda: sanctions.give(tess, mae, Penalty.WARNING, "Slow"),
    }[why]()
    with pytest.raises(Refusal, match=why):
        merging.merge(ada, mae, other)


def test_an_admin_cannot_merge_themselves_out_of_the_club(ada, mae):
    with pytest.raises(Refusal, match="must be the one that is kept"):
        merging.merge(ada, mae, ada)
    sanctions.give(member("Abe", role="admin"), mae, Penalty.BAN, "Cheating")
    with pytest.raises(Refusal, match="would shut you out"):
        merging.merge(ada, ada, mae)


def test_a_merge_that_fails_half_way_moves_nothing(ada, mae, otis, monkeypatch):
    notes.write(ada, otis, "A note")
    monkeypatch.setattr(closing, "close", lambda *given, **more: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        merging.merge(ada, mae, otis)
    assert (fresh(otis).name, otis.staff_notes.count()) == ("Otis", 1)
