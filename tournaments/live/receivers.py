from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from tournaments.toolkit import broadcast


@receiver(user_logged_out)
def clear_open_pages(request: Any, user: Any, **signal: Any) -> None:
    """Have the player's sockets check their sessions now, so no cards stay on a shared screen."""
    if user is not None:
        request.session.flush()
        broadcast.changed(broadcast.player_group(user.pk))
