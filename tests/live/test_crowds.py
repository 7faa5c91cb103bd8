"""What the server does for one piece of news must not grow with the people who hear it."""

import threading
from collections import Counter

import pytest
from django.template.base import Template
from template_partials.templatetags.partials import TemplateProxy

from tests.support.club import called, member, members, scheduled, started
from tests.support.services import wait_until
from tournaments.chat import lines
from tournaments.events.entries import joining
from tournaments.events.models import Match
from tournaments.events.results import reports, typed_reports
from tournaments.events.rounds import calls, progress, stages
from tournaments.live import batches
from tournaments.players import presence
from tournaments.players.models import Player


@pytest.fixture
def renderings(monkeypatch):
    counted = Counter()
    for kind in (Template, TemplateProxy):

        def render(template, context, original=kind.render):
            counted[template.name] += 1
            return original(template, context)

        monkeypatch.setattr(kind, "render", render)
    return counted


def test_a_join_a_line_and_a_result_are_each_rendered_for_the_whole_lobby_at_once(
    no_heartbeat, mae, otis, connect, renderings
):
    running, later = started([mae, otis]), scheduled([], name="Later")
    readers = [connect(player, "/lobby/") for player in members(24)]
    newcomer = member("Newcomer")
    for happen, news in (
        (lambda: joining.register(later.pk, newcomer), "1 player"),
        (lambda: lines.say(mae, "Good luck"), "Good luck"),
        (lambda: joining.withdraw(running.pk, otis), "Mae wins"),
    ):
        renderings.clear()
        happen()
        for reader in readers:
            reader.expect(news)
        assert 0 < max(renderings.values()) < len(readers) / 3, renderings


def test_a_lost_call_reaches_a_page_by_its_heartbeat(
    quick_heartbeat, mae, otis, connect, broadcasts
):
    page = connect(mae, "/")
    started([mae, otis])
    assert "Otis" in page.expect("Your match is called")


def test_a_large_round_is_called_a_few_at_a_time(time):
    tournament = started(members(64))
    assert len(called(tournament)) == calls.most_at_once(tournament) < 32
    for _ in range(3):
        progress.call_ready_matches(tournament.pk)
    assert len(called(tournament)) == 32


def test_a_typed_report_reads_only_the_matches_that_it_may_be_about(time, monkeypatch):
    players = members(16)
    match, *_ = called(started(players))
    read, original = set(), Match.from_db.__func__

    def from_db(kind, *row, **more):
        read.add((loaded := original(kind, *row, **more)).pk)
        return loaded

    monkeypatch.setattr(Match, "from_db", classmethod(from_db))
    assert typed_reports.hear(match.first.player, f"{match.second}/{match.first}")
    assert read == {match.pk}


def test_a_backlog_of_rendering_costs_nobody_their_presence(
    quick_heartbeat, mae, connect, monkeypatch
):
    page, cleared, check = connect(mae, "/"), threading.Event(), batches.check
    waiting = threading.Event()

    def held_up(*given):
        waiting.set()
        cleared.wait(30)
        return check(*given)

    monkeypatch.setattr(batches, "check", held_up)
    try:
        assert waiting.wait(15)
        heard = len(page.messages)
        wait_until(lambda: len(page.messages) > heard + 1, "pulses during the backlog", 10)
        Player.objects.update(last_seen=None)
        wait_until(lambda: presence.store_renewals() or presence.here().exists(), "a renewal", 10)
    finally:
        cleared.set()


@pytest.mark.parametrize("format_name", ["single-elimination", "double-elimination", "swiss"])
def test_a_result_in_mid_round_does_not_read_the_field(event, format_name, monkeypatch):
    night = event("ABCDEFGH", format_name)
    monkeypatch.delattr(stages, "current_sheet")
    for match in called(night.pk)[:3]:
        reports.report(match.pk, match.second.player, match.first, (104, 71))
        reports.report(match.pk, match.first.player, match.first, (104, 71))
    expected = {"single-elimination": 2, "double-elimination": 3, "swiss": 1}
    assert (night.results.count(), len(night.calls)) == (3, expected[format_name])
