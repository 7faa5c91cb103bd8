"""Gin rummy as a pure library: no Django, no clock, no I/O, and randomness passed in.

The names here are the public ones. The submodules serve Upcard itself and may change.
"""

from gin.cards import Card, Suit, parse_cards
from gin.least_deadwood import deadwood
from gin.melds import Meld
from gin.refusal import Refusal
from gin.validator import Validator, Verdict

__all__ = ["Card", "Meld", "Refusal", "Suit", "Validator", "Verdict", "deadwood", "parse_cards"]
