"""Secret keys, and the digests that are stored in their place."""

import hashlib
import secrets


def new_key() -> str:
    """Hex, because a mail program may drop a final - or _ from an address."""
    return secrets.token_hex(20)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
