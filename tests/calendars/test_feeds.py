import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from tests.support.club import ruleset_data, run_jobs, scheduled
from tournaments.club import clock
from tournaments.events.entries import joining
from tournaments.events.models import Series, Tournament
from tournaments.events.scheduling import planning, recurrence
from tournaments.players.models import Player


def addresses(client):
    """The member's own, then the club's."""
    return re.findall(r'data-copy="(.*?)"', client.get("/calendars/").text)


def events_in(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).walk("VEVENT")


def read(address):
    return events_in(Client().get(address))


def tomorrow(players, name="Test Night"):
    return scheduled(players, name=name, starts_at=clock.wall() + timedelta(days=1))


def test_one_feed_has_every_tournament_and_the_other_only_mine(mae, otis, signed_in):
    night, _ = tomorrow([mae], "Soirée; gin, & more"), tomorrow([otis], "Other")
    mine, clubs = addresses(signed_in(mae))
    assert [each["summary"] for each in read(clubs)] == ["Soirée; gin, & more", "Other"]
    (event,) = read(mine)
    assert (event.start, event["url"]) == (
        night.starts_at,
        f"http://testserver{night.get_absolute_url()}",
    )
    joining.withdraw(night.pk, mae)
    assert read(mine) == []


def test_a_delay_and_a_cancellation_revise_the_same_event(mae, tess, signed_in):
    night, (mine, _) = tomorrow([mae]), addresses(signed_in(mae))
    (first,) = read(mine)
    planning.delay(night.pk, tess, 30)
    (delayed,) = read(mine)
    planning.cancel(night.pk, tess, "Snow")
    (cancelled,) = read(mine)
    assert first["uid"] == delayed["uid"] == cancelled["uid"]
    assert first["sequence"] < delayed["sequence"] < cancelled["sequence"]
    assert delayed.start - first.start == timedelta(minutes=30)
    assert (cancelled["status"], cancelled["summary"]) == ("CANCELLED", "Cancelled: Test Night")
    assert "Snow" in cancelled["description"]


def test_a_series_date_keeps_its_uid_once_entries_open(time, mae, signed_in):
    start = clock.wall() + timedelta(days=1)
    series = Series(
        repeat="weekly",
        first_day=start.date(),
        time=timezone.localtime(start).time(),
        time_zone="UTC",
        themes=["garden-gin"],
        format="single-elimination",
        length={},
        settings={},
    )
    recurrence.begin(series, Tournament(name="First", starts_at=start, ruleset_data=ruleset_data()))
    _, clubs = addresses(signed_in(mae))
    before, made = {each.start: each["uid"] for each in read(clubs)}, Tournament.objects.count()
    assert len(set(before.values())) == 13
    time.advance(timedelta(days=8).total_seconds())
    run_jobs()
    assert Tournament.objects.count() > made
    assert before.items() <= {each.start: each["uid"] for each in read(clubs)}.items()


def test_a_replaced_address_stops_working(mae, signed_in):
    client = signed_in(mae)
    old = addresses(client)
    assert addresses(client) == old
    client.post("/calendars/replace/")
    statuses = [Client().get(each).status_code for each in old + addresses(client)]
    assert statuses == [404, 404, 200, 200]


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_banned": True}])
def test_the_feed_is_closed_to_whoever_may_not_use_the_club(mae, signed_in, change):
    feeds = addresses(signed_in(mae))
    Player.objects.update(**change)
    assert [Client().get(each).status_code for each in feeds] == [404, 404]


def test_a_tournaments_page_offers_a_file_that_agrees_with_the_feed(mae, signed_in):
    night, client = tomorrow([]), signed_in(mae)
    page = client.get(night.get_absolute_url()).text
    response = client.get(re.search(r'href="(\S+)">Add to my calendar', page)[1])
    assert response["Content-Disposition"] == 'attachment; filename="test-night.ics"'
    assert events_in(response) == read(addresses(client)[1])
