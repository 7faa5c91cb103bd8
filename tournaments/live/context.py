from typing import Any

from django.http import HttpRequest

from tournaments.live.pages import LivePage
from tournaments.players.models import Player


def plain_live_page(request: HttpRequest) -> dict[str, Any]:
    """A view with a live page of its own overrides this."""
    player = getattr(request, "user", None)
    return {"live": LivePage(player)} if isinstance(player, Player) else {}
