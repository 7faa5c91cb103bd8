import os
import threading
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's usual hash, made for no more people at once than there are cores.

    Otherwise a hall that signs in together would take the processor, and every connection in the
    pool, from the tables.
    """

    def encode(self, *args: Any, **options: Any) -> str:
        # A transaction may hold locks, and must not wait in line with them.
        if connection.in_atomic_block:
            return super().encode(*args, **options)
        if connection.vendor == "postgresql":
            connection.close()
        with _cores:
            return super().encode(*args, **options)
