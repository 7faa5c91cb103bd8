from datetime import UTC, date, datetime

import pytest

from tests.support.club import called, started
from tests.support.event import named
from tests.support.pages import words_in
from tests.support.standings import points
from tournaments.audit.models import Action
from tournaments.events.entries import removing
from tournaments.events.results import corrections
from tournaments.events.results.outcome import Outcome
from tournaments.membership import club_settings
from tournaments.standings import rankings
from tournaments.standings.models import Season
from tournaments.tables.models import Ending

SPRING = {
    "name": "Spring",
    "first_day": "2027-01-01",
    "last_day": "2027-03-31",
    "points_per_entrant": 1,
    "champion_share": 60,
    "runner_up_share": 25,
    "third_and_fourth_share": 15,
}


@pytest.mark.parametrize("form", ["single-elimination", "double-elimination", "round-robin"])
def test_the_pool_is_ten_an_entrant_shared_50_30_and_20(event, form):
    event("ABCDE", form).favourites_win()
    assert points() == {"A": 25, "B": 15, "C": 5, "D": 5}


def test_a_play_off_gives_the_first_places_and_its_pool_the_rest(event):
    night = event("ABCD", "round-robin", top_cut=2)
    night.favourites_win(rounds=3)
    night.play("BA")
    assert points() == {"B": 20, "A": 12, "C": 4, "D": 4}


def test_with_no_fourth_the_third_has_the_whole_share(event):
    event("ABC").favourites_win()
    assert points() == {"A": 15, "B": 9, "C": 6}


def test_nobody_is_placed_without_playing_or_after_being_removed(event, tess):
    night = event("ABCD")
    night.beats("A", "D", ending=Ending.NO_SHOW)
    night.play("BC")
    removing.remove(night.pk, tess, [night.entry("B").pk], "Abuse", for_conduct=True)
    assert points() == {"A": 20, "C": 8}


def test_a_final_that_both_forfeit_has_no_champion_and_no_runner_up(event, tess):
    night = event("ABCD")
    night.play("AD", "BC")
    corrections.set_result(night.match("A", "B").pk, tess, Outcome(None), "Both went home")
    assert (points(), rankings.titles()) == ({"C": 4, "D": 4}, {})


def test_house_players_add_nothing_to_the_pool_and_take_nothing_from_it(time, tess):
    night = started([named("A"), named("B")], house=2)
    while matches := called(night):
        best = min(matches[0].entries, key=lambda entry: (entry.player.is_house, str(entry)))
        corrections.set_result(matches[0].pk, tess, Outcome(best, score=(30, 7)), "I saw it")
    assert points()["A"] == 10
    assert set(points()) == {"A", "B"}


def test_an_event_belongs_to_the_year_in_which_it_starts_by_the_clubs_clock(time, event):
    time.advance((datetime(2028, 1, 1, 2, tzinfo=UTC) - time.time).total_seconds())
    night = event("AB")
    time.advance(6 * 3600)
    night.play("AB")
    assert points() == {"A": 10, "B": 6}
    (season,) = Season.objects.all()
    assert (season.name, season.last_day) == ("2027", date(2027, 12, 31))


def test_an_admins_season_counts_past_events_by_its_own_shares(event, ada, signed_in):
    event("ABCDE").favourites_win()
    assert points()["A"] == 25
    page = signed_in(ada).post("/standings/seasons/new/", SPRING, follow=True)
    assert "1 A 3 1 0 0 2 B 1.25 0 1 0 3 C 0.38 0 0 1 3 D 0.38" in words_in(page.text)
    assert points() == {"A": 3, "B": 1.25, "C": 0.375, "D": 0.375}
    assert points(Season.objects.get(name="2027"))["A"] == 25

    edit = f"/standings/seasons/{Season.objects.get(name='Spring').pk}/edit/"
    signed_in(ada).post(edit, SPRING | {"first_day": "2027-02-01"})
    assert points(Season.objects.get(name="Spring")) == {}
    assert Action.objects.get(verb="changed-season").after == "first day: 2027-02-01"
    signed_in(ada).post(edit, {"remove": "1"})
    assert [season.name for season in Season.objects.all()] == ["2027"]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"champion_share": 50}, "must add up to 100"),
        ({"last_day": "2026-12-31"}, "cannot be before the first"),
        ({"runner_up_share": -5}, "greater than or equal to 0"),
        ({"runner_up_share": 10**30}, "less than or equal to"),
        ({"name": "Taken"}, "a season of that name already"),
    ],
)
def test_a_wrong_season_is_refused_with_its_cause(ada, signed_in, wrong, message):
    Season.objects.create(**SPRING | {"name": "Taken"})
    assert message in signed_in(ada).post("/standings/seasons/new/", SPRING | wrong).text
    assert Season.objects.count() == 1


def test_points_follow_a_change_of_the_clubs_time_zone(time, event, ada):
    time.advance((datetime(2028, 1, 1, 2, tzinfo=UTC) - time.time).total_seconds())
    event("AB").play("AB")
    assert points() == {"A": 10, "B": 6}
    club_settings.change(ada, time_zone="UTC")
    assert points(Season.objects.get(name="2027")) == {}
    assert points(Season.objects.get(name="2028")) == {"A": 10, "B": 6}


def test_a_season_is_opened_even_if_its_name_is_taken(event):
    Season.objects.create(**SPRING | {"name": "2027", "first_day": "2027-02-01"})
    event("AB").play("AB")
    assert points(Season.objects.get(name="2027")) == {}
    assert points(Season.objects.get(name="2027 (2)")) == {"A": 10, "B": 6}
