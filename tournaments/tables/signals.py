"""How the apps above this one hear from a table. Each is sent after the commit, with `table_id`."""

from django.dispatch import Signal

table_called = Signal()
"""A tournament table was opened."""

table_progressed = Signal()
"""A player sat down, or a hand, hold, extension or boot began or ended, or a limit changed.

It is not sent for an ordinary move. `between_hands` says that a hand began or ended, and no more.
"""

match_ended = Signal()
"""The match is over. A crash may drop this, so a listener must also sweep for ended tables."""
