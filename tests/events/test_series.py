from datetime import UTC, datetime, timedelta

import pytest

from tests.support.club import member, run_jobs, together
from tests.support.forms import SCHEDULE
from tests.support.pages import words_in
from tournaments.club import clock
from tournaments.events.models import Series, Tournament
from tournaments.events.scheduling import recurrence


@pytest.fixture
def td(tess, signed_in):
    return signed_in(tess)


def begin(td, **fields):
    assert td.post("/tournaments/new/", SCHEDULE | fields).status_code == 302
    return Tournament.objects.order_by("pk").first()


def go_to(time, *date):
    """A day at a time, as a server that stays up would."""
    while clock.wall() < datetime(*date, tzinfo=UTC):
        time.advance(24 * 3600)
        recurrence.make_due(Series.objects.get().pk)


def starts():
    moments = Tournament.objects.order_by("starts_at").values_list("starts_at", flat=True)
    return [f"{moment:%m-%d %H:%M}" for moment in moments]


def test_club_night_stays_at_seven_across_the_clock_change(time, td):
    begin(td, day="2027-03-09", time="19:00", repeat="weekly", last_day="2027-03-16")
    for day in (1, 12, 15):
        go_to(time, 2027, 3, day)
        page = words_in(td.get("/tournaments/calendar/?month=2027-03").text)
        assert "Tue 9 7:00 pm Tuesday" in page
        assert "Tue 16 7:00 pm Tuesday" in page
    assert starts() == ["03-10 00:00", "03-16 23:00"]


def test_a_time_that_the_clocks_skip_is_made_once_an_hour_later(time, td):
    begin(td, day="2027-03-13", time="02:30", repeat="daily", last_day="2027-03-15")
    go_to(time, 2027, 3, 20)
    assert starts() == ["03-13 07:30", "03-14 07:30", "03-15 06:30"]
    assert "Sun 14 3:30 am" in words_in(td.get("/tournaments/calendar/?month=2027-03").text)


def test_a_time_that_comes_twice_is_made_once(time, td):
    begin(td, day="2027-11-06", time="01:30", repeat="daily", last_day="2027-11-08")
    go_to(time, 2027, 11, 9)
    assert starts() == ["11-06 05:30", "11-07 05:30", "11-08 06:30"]


@pytest.mark.parametrize(
    ("repeat", "first", "days"),
    [
        ("monthly", "2027-01-12", ["01-12", "02-09", "03-09", "04-13"]),
        ("monthly", "2027-01-29", ["01-29", "02-26", "03-26", "04-30"]),
        ("monthly-by-date", "2027-01-15", ["01-15", "02-15", "03-15", "04-15"]),
        ("monthly-by-date", "2027-01-31", ["01-31", "02-28", "03-31", "04-30"]),
    ],
)
def test_a_monthly_series_skips_no_short_month(time, td, repeat, first, days):
    begin(td, day=first, time="13:00", repeat=repeat, last_day="2027-04-30")
    go_to(time, 2027, 5, 1)
    assert [start[:5] for start in starts()] == days


def test_themes_are_taken_in_turn_with_the_same_settings(time, td):
    begin(td, repeat="weekly", rotation=["evil-gin", "garden-gin"], format="swiss", cap=12, house=3)
    go_to(time, 2027, 1, 16)
    made = list(Tournament.objects.order_by("starts_at"))
    assert [each.name for each in made] == ["Friday Garden Gin", "Friday Evil Gin"] * 2
    assert {(each.cap, each.stages.get().format, each.entries.count()) for each in made} == {
        (12, "swiss", 3)
    }


def test_two_jobs_at_once_make_a_date_once_and_a_long_outage_makes_none_in_the_past(time, td):
    begin(td, repeat="weekly")
    before = set(Tournament.objects.all())
    time.advance(70 * 24 * 3600)
    together(*[lambda: recurrence.make_due(Series.objects.get().pk)] * 2)
    added = set(Tournament.objects.all()) - before
    assert sorted((each.starts_at - clock.wall()).days for each in added) == [0, 7, 14]


def test_cancelling_one_date_leaves_the_rest_and_ending_the_series_does_not(time, td):
    first = begin(td, repeat="weekly")
    td.post(f"/tournaments/{first.pk}/cancel/", {"reason": "Snow"})
    second, third = Tournament.objects.filter(state="scheduled").order_by("pk")
    td.post(f"/tournaments/{second.pk}/cancel/", {"series": "on"})
    go_to(time, 2027, 3, 1)
    assert list(Tournament.objects.order_by("pk").values_list("pk", "cancelled_because")) == [
        (first.pk, "Tess called it off: Snow"),
        (second.pk, "Tess called it off."),
        (third.pk, "Tess called it off."),
    ]


def test_an_edit_reaches_the_rest_of_the_series_only_if_asked(time, td):
    first = begin(td, repeat="weekly", rotation=["evil-gin"])
    td.post(f"/tournaments/{first.pk}/edit/", SCHEDULE | {"cap": 6})
    assert list(Tournament.objects.filter(cap=6)) == [first]
    td.post(f"/tournaments/{first.pk}/edit/", SCHEDULE | {"time": "18:30", "later_too": "on"})
    go_to(time, 2027, 1, 16)
    assert starts() == ["01-08 23:30", "01-15 23:30", "01-22 23:30", "01-29 23:30"]
    assert Tournament.objects.filter(name="Friday Evil Gin").count() == 2


def test_the_calendar_is_in_the_viewers_zone_and_shows_dates_not_yet_open(td, signed_in):
    begin(td, repeat="weekly")
    reader = signed_in(member("Kiri"))
    assert "Fri 8 · today 8:00 pm Friday" in words_in(reader.get("/tournaments/calendar/").text)
    reader.cookies["zone"] = "Pacific%2FAuckland"
    page = words_in(reader.get("/tournaments/calendar/").text)
    assert "Sat 9 · today 2:00 pm Friday Garden Gin" in page
    assert "Sat 30 2:00 pm Friday Garden Gin (entries open later)" in page
    assert "1:00 am" in reader.get("/tournaments/calendar/?zone=Europe/London").text
    assert "2:00 pm" in reader.get("/tournaments/calendar/?zone=../../etc").text


@pytest.mark.parametrize("month", ["soon", "2027-13", "0001-01", "9999-12"])
def test_a_month_that_is_none_is_not_found(td, month):
    assert td.get(f"/tournaments/calendar/?month={month}").status_code == 404


def test_the_job_makes_the_next_date(time, td):
    begin(td, repeat="weekly")
    time.advance(timedelta(days=7).total_seconds())
    run_jobs()
    assert starts()[3:] == ["01-30 01:00"]
