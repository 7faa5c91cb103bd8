"""Results that 0.1.0 stored keep what they meant there."""

from importlib import import_module

from django.apps import apps

from tests.support.event import named
from tournaments.events.entries import joining, removing
from tournaments.events.models import Entry, Result, Tournament
from tournaments.events.pages.record import tournament_record
from tournaments.membership import download
from tournaments.reviews import bracket_review
from tournaments.tables.models import Ending

migration = import_module("tournaments.events.migrations.0009_keep_what_stored_results_meant")


def upgrade():
    """From rows whose new columns have only their defaults."""
    Result.objects.update(first=None, second=None, was_played=True)
    Entry.objects.update(barred=False)
    migration.fill_in(apps, None)


def test_an_event_that_passed_over_its_leader_keeps_its_champion_even_when_corrected(event):
    night = event("ABCD", "swiss")
    night.play("AC", "BD", "AB")
    joining.withdraw(night.pk, named("A"))
    night.play("CD")
    Tournament.objects.update(champion=named("B"))
    upgrade()
    assert tournament_record(night.tournament)["standings"] == list("BACD")
    assert bracket_review.flags(night.tournament) == []
    night.beats("A", "C", (26, 20))
    assert night.champion == "B"


def test_a_forfeit_stays_played_and_a_removed_player_stays_out_of_the_places(event, tess):
    night = event("ABCD")
    night.beats("A", "D", ending=Ending.NO_SHOW)
    removing.remove(night.pk, tess, [night.entry("C").pk], "Abuse")
    upgrade()
    assert [(each.ending, each.was_played) for each in night.results] == [
        ("no-show", False),
        ("forfeit", True),
    ]
    assert night.entry("C").barred


def test_a_voided_result_is_not_given_to_those_who_have_its_match_now(time, event):
    night = event("ABCD")
    night.play("DA", "BC", "BD")
    final = night.match("B", "D")
    time.advance(3600)
    night.beats("A", "D", void=[final.pk])
    night.play("AB")
    upgrade()
    assert [row["won_by"] for row in download.results(named("A"))] == ["D", "A", "A"]
    assert [each.ended_at == time.time for each in night.results] == [False, False, True]
