from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from gin.cards import format_cards
from tests.support.cards import deal
from tests.support.club import GIN, fresh, moves, ruleset_data
from tests.support.pages import table_words
from tournaments.players.models import Player
from tournaments.tables import play
from tournaments.tables.models import Table

FIRST = [("players", "0001_initial"), ("tables", "0001_initial")]


def test_a_match_stored_before_seals_plays_on_and_replays(time, signed_in):
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(FIRST)
        old = executor.loader.project_state(FIRST).apps
        data = {key: value for key, value in ruleset_data().items() if key != "key_phrase"}
        row = old.get_model("tables", "Table").objects.create(ruleset_data=data, state="playing")
        for number, name in enumerate(["Mae", "Otis"]):
            player = old.get_model("players", "Player").objects.create(name=name, name_key=name)
            row.seats.create(number=number, player=player, seated=True)
        row.hands.create(number=1, dealer=1, deck=format_cards(deal().deck))
    finally:
        call_command("migrate", verbosity=0)

    table, mae = Table.objects.get(), Player.objects.get(name="Mae")
    moves(table, mae, *GIN)
    assert "You win 79 points" in table_words(table, 0)
    play.concede(table.pk, mae, confirmed=True)
    client, hand = signed_in(mae), f"{table.get_absolute_url()}hands/1/"
    assert "dealt without a seal" in client.get(hand).text
    assert client.get(f"{hand}record/").json()["moves"] == list(GIN)
    assert not fresh(table).casual
