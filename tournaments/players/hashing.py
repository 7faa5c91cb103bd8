import os
import threading
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's usual hasher, limited to as many hashes at once as there are cores.

    Otherwise a hall that signs in together would take the processor, and every pooled database
    connection, from the games in play.
    """

    def encode(self, *args: Any, **options: Any) -> str:
        # Skip the queue inside a transaction, which may hold locks that others are waiting for.
        if connection.in_atomic_block:
            return super().encode(*args, **options)
        if connection.vendor == "postgresql":
            connection.close()
        with _cores:
            return super().encode(*args, **options)
