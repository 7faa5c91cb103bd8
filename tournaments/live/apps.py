from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class LiveConfig(AppConfig):
    name = "tournaments.live"

    def ready(self) -> None:
        user_logged_out.connect(_clear_open_pages)


def _clear_open_pages(request: Any, user: Any, **signal: Any) -> None:
    """Have the player's sockets check their sessions now, so no cards stay on a shared screen."""
    from tournaments.toolkit import broadcast

    if user is not None:
        request.session.flush()
        broadcast.changed(broadcast.player_group(user.pk))
