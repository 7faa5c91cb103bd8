import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from gin.cards import format_cards
from tests.support.cards import deal
from tests.support.club import GIN, called, fresh, member, moves, ruleset_data, run_jobs
from tests.support.pages import table_words
from tournaments.club import clock
from tournaments.events.models import Tournament
from tournaments.events.results import reports
from tournaments.players.models import Player
from tournaments.tables.models import Table
from tournaments.tables.playing import play

FIRST = [(app, "0001_initial") for app in ("players", "tables", "events")]


@pytest.mark.long(seconds=15)
def test_a_match_and_a_tournament_stored_by_the_first_version_play_on(time, signed_in):
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(FIRST)
        old = executor.loader.project_state(FIRST).apps
        store_a_match_before_seals(old)
        night = store_a_tournament_under_way(old.get_model)
    finally:
        call_command("migrate", verbosity=0)
    check_the_match_plays_on_and_replays(signed_in)
    check_the_tournament_goes_on_to_its_champion(night, signed_in)


def store_a_match_before_seals(old):
    data = {key: value for key, value in ruleset_data().items() if key != "key_phrase"}
    row = old.get_model("tables", "Table").objects.create(ruleset_data=data, state="playing")
    for number, name in enumerate(["Mae", "Otis"]):
        player = old.get_model("players", "Player").objects.create(name=name, name_key=name)
        row.seats.create(number=number, player=player, seated=True)
    row.hands.create(number=1, dealer=1, deck=format_cards(deal().deck))


def check_the_match_plays_on_and_replays(signed_in):
    table, mae = Table.objects.get(), Player.objects.get(name="Mae")
    moves(table, mae, *GIN)
    assert "You win 79 points" in table_words(table, 0)
    play.concede(table.pk, mae, confirmed=True)
    client, hand = signed_in(mae), f"{table.get_absolute_url()}hands/1/"
    assert "dealt without a seal" in client.get(hand).text
    assert client.get(f"{hand}record/").json()["moves"] == list(GIN)
    assert not fresh(table).casual


def store_a_tournament_under_way(model):
    night = model("events", "Tournament").objects.create(
        name="Old Night", ruleset_data=ruleset_data(), starts_at=clock.wall(), state="running"
    )
    players = model("players", "Player").objects
    a, b, c = (
        night.entries.create(seed=seed, player=players.create(name=name, name_key=name))
        for seed, name in enumerate("ABC", start=1)
    )
    matches = night.stages.create(rounds=2).matches
    bye = matches.create(number=1, round=1, first=a, state="done")
    bye.results.create(winner=a, ending="bye", source="automatic")
    matches.create(number=2, round=1, first=b, second=c, state="ready")
    matches.create(number=3, round=2, first=a)
    return night


def check_the_tournament_goes_on_to_its_champion(night, signed_in):
    tess = member("Tess", role="td")
    for title in ("Old Night · Semi-final · Match 2", "Old Night · Final · Match 3"):
        run_jobs()
        (match,) = called(night.pk)
        assert match.table.label == title
        assert "Nothing needs you" in signed_in(tess).get(f"/desk/{night.pk}/").text
        play.concede(match.table_id, match.first.player, confirmed=True)
        reports.report(match.pk, match.first.player)
    assert "C is the champion" in signed_in(tess).get(f"/tournaments/{night.pk}/").text
    assert not Tournament.objects.get().public
