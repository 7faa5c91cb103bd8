"""A seal is a salted hash of a deal. Shown before play, it proves later that no card was changed.

The sealed text is made of a hand record's own values, so any SHA-256 tool can check it.
"""

import hashlib
import secrets
from dataclasses import dataclass

from gin.cards import format_cards
from gin.deal import Deal

SHORT_DIGITS = 16


@dataclass(frozen=True)
class Check:
    text: str
    seal: str
    """The seal that the text really has."""
    fault: str = ""


def new_salt() -> str:
    return secrets.token_hex(16)


def sealed_text(deal: Deal, salt: str) -> str:
    non_dealer, dealer = deal.hands[1 - deal.dealer], deal.hands[deal.dealer]
    return f"{salt} {format_cards((*non_dealer, *dealer, deal.upcard, *deal.stock, *deal.restock))}"


def seal_of(deal: Deal, salt: str) -> str:
    return hashlib.sha256(sealed_text(deal, salt).encode()).hexdigest()


def check(deal: Deal, salt: str, shown: str) -> Check:
    """`shown` is the seal as it stood before play, whole or its start."""
    seal = seal_of(deal, salt)
    fault = f"These cards and this salt have the seal {seal}, and not {shown}."
    return Check(sealed_text(deal, salt), seal, "" if seal.startswith(shown) else fault)


def in_fours(seal: str) -> str:
    """Spaced, to be read aloud or copied down."""
    return " ".join(seal[start : start + 4] for start in range(0, len(seal), 4))
