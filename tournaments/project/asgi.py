import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.project.settings")
http = get_asgi_application()

from tournaments.live.ticker import ticking  # noqa: E402
from tournaments.project import body_limit, sockets  # noqa: E402


def _close_connections(**signal: Any) -> None:
    """Sockets keep their threads and connections, but each request's thread ends with it."""
    connections.close_all()


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    request_finished.connect(_close_connections)
    with ticking():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {"http": body_limit.limited(http), "websocket": sockets.application, "lifespan": lifespan}
)
