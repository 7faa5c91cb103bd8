"""Passwords' hashes, made no more at once than there are cores.

Otherwise a hall that signs in together would take the processor, and every pooled database
connection, from the games in play.
"""

import os
import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, hashers
from django.contrib.sessions.models import Session
from django.db import connection, transaction

from tournaments.players.models import Player

_cores = threading.BoundedSemaphore(os.cpu_count() or 1)


class Argon2(hashers.Argon2PasswordHasher):
    """Argon2id, at a cost from OWASP's Password Storage Cheat Sheet."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1

    def encode(self, password: str, salt: str) -> str:
        with _turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turn():
            return super().verify(password, encoded)


class Pbkdf2(hashers.PBKDF2PasswordHasher):
    """For the hashes that earlier releases stored. It verifies by encoding."""

    def encode(self, *args: Any, **options: Any) -> str:
        with _turn():
            return super().encode(*args, **options)


def upgrade(player: Player, password: str) -> None:
    """Replace an outdated hash of this correct password, and keep the player's other sessions.

    A session holds a digest of the hash, so each is given the new one's.
    """
    old_hash, old_digest = player.password, player.get_session_auth_hash()
    hasher = hashers.identify_hasher(old_hash)
    if hasher is hashers.get_hasher() and not hasher.must_update(old_hash):
        return
    # The salt is kept, so that two sign-ins at once agree on the new hash.
    player.password = hashers.make_password(password, hasher.decode(old_hash)["salt"])
    sessions = {each.pk: each.get_decoded() for each in Session.objects.iterator()}
    with transaction.atomic():
        Player.objects.filter(pk=player.pk, password=old_hash).update(password=player.password)
        for key, held in sessions.items():
            if held.get(HASH_SESSION_KEY) == old_digest:
                held[HASH_SESSION_KEY] = player.get_session_auth_hash()
                Session.objects.filter(pk=key).update(session_data=Session.objects.encode(held))


def _turn() -> AbstractContextManager[Any]:
    # Skip the queue inside a transaction, which may hold locks that others are waiting for.
    if connection.in_atomic_block:
        return nullcontext()
    if connection.vendor == "postgresql":
        connection.close()
    return _cores
