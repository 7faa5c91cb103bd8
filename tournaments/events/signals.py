"""How later apps hear of play. Each is sent inside the transaction, under the tournament's lock.

A receiver may raise a `Refusal`, which undoes the change.
"""

from django.dispatch import Signal

result_stood = Signal()
"""With `match` and `result`. The match is now held for an appeal, or done."""

disputed = Signal()
"""With `match`, `player` and the `outcome` that they dispute."""

answered = Signal()
"""With `match`, `player` and `accepts`: a held result was reported, or disputed."""

taken_back = Signal()
"""With `match`, whose call and result count no longer."""

finished = Signal()
"""With `tournament`, which has its champion and podium. A correction may finish it again."""
