from django.dispatch import Signal

coming_back = Signal()
"""Sent with `player_ids` just before their lapsed leases are renewed, and again just after.

Renewing erases the gap, so a listener that times absences must see both of its ends.
"""

records_changed = Signal()
"""Sent inside the transaction, with `player_ids`, whose results or starting rating are now others.

That is after an import, a merge, a typed rating, or leaving the club.
"""
