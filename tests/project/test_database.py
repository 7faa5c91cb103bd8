import pytest
from django.core.management import call_command
from django.db import OperationalError, connection, transaction

from tests.support.club import together
from tournaments.tables.models import Table
from tournaments.tables.playing.loading import LoadedTable


def test_the_migrations_match_the_models(time, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out


@pytest.mark.sqlite
def test_sqlite_runs_in_wal_mode_with_immediate_transactions_a_timeout_and_full_syncs(time):
    with connection.cursor() as cursor:
        pragmas = [
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "busy_timeout", "fullfsync")
        ]
    assert (pragmas, connection.transaction_mode) == (["wal", 20_000, 1], "IMMEDIATE")


@pytest.mark.postgresql
def test_loading_a_table_locks_its_row(table):
    @transaction.atomic
    def take_the_lock():
        Table.objects.select_for_update(nowait=True).get(pk=table.pk)

    with transaction.atomic():
        LoadedTable(table.pk)
        with pytest.raises(OperationalError, match="could not obtain lock"):
            together(take_the_lock)
