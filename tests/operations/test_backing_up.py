import errno
import os
import tracemalloc
from types import SimpleNamespace

import pytest

from gin import Refusal
from tests.support.club import together
from tournaments.chat.models import Line
from tournaments.operations import tasks, versions
from tournaments.operations.backups import archive, nightly, rows, saving
from tournaments.operations.backups.saving import back_up

HOUR = 3600


@pytest.fixture(autouse=True)
def only_chat(monkeypatch):
    """Working out the models from the migrations would take most of these tests' time."""
    monkeypatch.setattr(versions, "models_at", lambda migrations: {"chat_line": Line})


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(time, folder, monkeypatch):
    Line.objects.create(text="Before")
    read = rows.read

    def read_after_a_write(model):
        together(lambda: Line.objects.create(text="Meanwhile"))
        return read(model)

    monkeypatch.setattr(rows, "read", read_after_a_write)
    path = back_up()
    ((table, saved),) = archive.batches(path)
    assert [row[table.columns.index("text")] for row in saved] == ["Before"]
    assert Line.objects.count() == 2
    assert path.stat().st_mode & 0o077 == 0


def test_memory_does_not_grow_with_the_club(time, folder):
    Line.objects.bulk_create(Line(text="x" * 2000) for _ in range(5000))
    tracemalloc.start()
    try:
        assert sum(len(batch) for _, batch in archive.batches(back_up())) == 5000
        assert tracemalloc.get_traced_memory()[1] < 5000 * 2000 / 2
    finally:
        tracemalloc.stop()


def test_a_backup_overwrites_nothing_and_names_a_missing_folder(time, folder):
    with pytest.raises(Refusal, match="exists already"):
        back_up(folder / "secret-key")
    with pytest.raises(Refusal, match="No such file or directory"):
        back_up(folder / "nowhere" / "club.upcard")


def test_a_disk_that_fills_leaves_no_half_file(time, folder, monkeypatch):
    def full(model):
        yield [1]
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(rows, "read", full)
    with pytest.raises(Refusal, match="No space left on device"):
        back_up()
    assert list(saving.folder().iterdir()) == []


def nights_after(time, hours):
    time.advance(hours * HOUR)
    tasks.back_up_nightly.run()
    return [path.stem.removeprefix("nightly-2027-01-") for path in nightly.kept()]


def test_each_day_from_four_has_one_backup_and_the_oldest_go(time, folder, settings):
    settings.NIGHTLY_BACKUPS = 2
    by_hand = back_up()
    assert nights_after(time, 0) == ["08"]
    assert nights_after(time, 15.9) == ["08"]
    assert nights_after(time, 0.2) == ["08", "09"]
    # A laptop that is next opened a week later, at seven in the evening.
    assert nights_after(time, 7 * 24 + 15) == ["09", "16"]
    assert by_hand.exists()


def test_a_nearly_full_disk_keeps_its_old_backups_and_is_tried_again(time, folder, settings):
    settings.NIGHTLY_BACKUPS = 1
    nights_after(time, 0)
    time.advance(24 * HOUR)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1000))
        with pytest.raises(Refusal, match="nearly full"):
            nightly.make_if_due()
    assert len(nightly.kept()) == 1
    left_by_a_crash = saving.folder() / ".nightly.unfinished"
    left_by_a_crash.touch()
    os.utime(left_by_a_crash, (0, 0))
    assert (nights_after(time, 0), left_by_a_crash.exists()) == (["09"], False)
