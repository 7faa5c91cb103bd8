"""What the server does for one piece of news must not grow with the people who hear it."""

from collections import Counter

import pytest
from django.template.base import Template
from template_partials.templatetags.partials import TemplateProxy

from tests.support.club import called, member, members, scheduled, started
from tournaments.chat import lines
from tournaments.events import calls, entries, progress, typed_reports
from tournaments.events.models import Match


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
        (lambda: entries.register(later.pk, newcomer), "1 player"),
        (lambda: lines.say(mae, "Good luck"), "Good luck"),
        (lambda: entries.withdraw(running.pk, otis), "Mae wins"),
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
