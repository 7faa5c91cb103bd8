import pytest
from django.db import connection

from gin import Refusal
from tests.support.services import wait_until
from tournaments.operations import locks

HOLDERS = """
    FROM pg_locks WHERE locktype = 'advisory' AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


def using(alone):
    return locks.using_the_data(alone=alone, advice="")


def test_scaled_processes_share_the_data_and_an_embedded_one_does_not(empty, folder):
    refused = pytest.raises(Refusal, match="already using the data folder")
    with using(alone=False), using(alone=False), refused, using(alone=True):
        pass
    with using(alone=True):
        pass


@pytest.mark.postgresql
def test_the_database_is_kept_from_other_folders_even_after_its_restart(
    empty, folder, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(locks, "_RENEW_SECONDS", 0.05)
    with using(alone=True), connection.cursor() as cursor:
        cursor.execute(f"SELECT pid, pg_terminate_backend(pid) {HOLDERS}")
        ((first, _),) = cursor.fetchall()
        again = f"SELECT 1 {HOLDERS} AND pid <> {first}"
        wait_until(lambda: cursor.execute(again).fetchall(), "the lock")
        settings.DATA_FOLDER = tmp_path
        with pytest.raises(Refusal, match="already using the database"), using(alone=True):
            pass
