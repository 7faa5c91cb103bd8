import pytest
from django.db import connection


@pytest.fixture
def folder(settings, tmp_path):
    """A data folder of the test's own."""
    settings.DATA_FOLDER = tmp_path / "folder"
    settings.DATA_FOLDER.mkdir()
    settings.SECRET_KEY_FILE = settings.DATA_FOLDER / "secret-key"
    settings.SECRET_KEY_FILE.write_text("the old key\n")
    return settings.DATA_FOLDER


@pytest.fixture
def replaceable(empty, folder):
    """On SQLite a copy of the database, which earlier tests' threads do not have open."""
    if connection.vendor != "sqlite":
        yield
        return
    name, copy = connection.settings_dict["NAME"], str(folder / "upcard.sqlite3")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [copy])
    connection.close()
    connection.settings_dict["NAME"] = copy
    yield
    connection.close()
    connection.settings_dict["NAME"] = name
