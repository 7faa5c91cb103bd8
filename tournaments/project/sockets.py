"""Each live page's socket is at /ws followed by the page's own path."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path

from tournaments.desk.page import DeskPage, ScoresPage
from tournaments.events.pages.page import TournamentPage
from tournaments.live.origin import same_origin_only
from tournaments.live.pages import LivePage
from tournaments.live.socket import LiveSocket
from tournaments.lobby.page import LobbyPage
from tournaments.reviews.pages import CasePage, QueuePage
from tournaments.tables.pages.page import TablePage

PAGES: dict[str, type[LivePage]] = {
    "ws/": LivePage,
    "ws/lobby/": LobbyPage,
    "ws/tournaments/<int:tournament_id>/": TournamentPage,
    "ws/desk/<int:tournament_id>/": DeskPage,
    "ws/desk/<int:tournament_id>/scores/": ScoresPage,
    "ws/reviews/queue/<str:filters>/": QueuePage,
    "ws/reviews/<int:case_id>/": CasePage,
    "ws/tables/<int:table_id>/": TablePage,
}


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


def _routes() -> list[Any]:
    # Typed loosely, because Django's stubs expect each path to lead to a view.
    sockets: dict[str, Any] = {
        route: LiveSocket.as_asgi(page=page) for route, page in PAGES.items()
    }
    sockets |= {"<path:anything>": _no_such_socket, "": _no_such_socket}
    return [path(route, socket) for route, socket in sockets.items()]


application = same_origin_only(CookieMiddleware(URLRouter(_routes())))
