"""Writing a file so that a crash leaves either the whole of it or nothing."""

import fcntl
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

_OURS, _UNFINISHED = ".upcard-", ".unfinished"


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[Path]:
    """Yields a private file to fill, which takes the path's place once it is safely on disk."""
    clear_unfinished(path.parent)
    # A folder, so that the files which SQLite makes beside a draft go with it.
    with (
        tempfile.TemporaryDirectory(_UNFINISHED, _OURS, path.parent) as folder,
        _opened(Path(folder)) as handle,
    ):
        # The lock ends with this process, which tells a dead draft from one still being written.
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_SH)
        draft = Path(folder, path.name)
        draft.touch(0o600)
        yield draft
        _sync(draft)
        draft.replace(path)
    # Some network and removable drives cannot do this for a folder.
    with suppress(OSError):
        _sync(path.parent)


def clear_unfinished(folder: Path) -> None:
    """Remove the drafts that killed processes left here."""
    # Earlier releases named theirs loosely, which is safe to match only in Upcard's own folders.
    start = "." if folder.is_relative_to(settings.DATA_FOLDER) else _OURS
    for path in folder.glob(f"{start}*{_UNFINISHED}*"):
        with suppress(OSError), _opened(path) as handle:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            (shutil.rmtree if path.is_dir() else os.unlink)(path)


def _sync(path: Path) -> None:
    with _opened(path) as handle:
        os.fsync(handle)
        if sys.platform == "darwin":
            # There fsync leaves the data in the drive's cache. Not every drive can do better.
            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    handle = os.open(path, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)
