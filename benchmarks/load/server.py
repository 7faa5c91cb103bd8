"""`upcard serve`, with one more route: the floor, a stock consumer that does the least it could."""

import sys
from pathlib import Path
from typing import Any

from tournaments.project.cli import main, site

PAYLOAD_BYTES = 2048


def _add_the_floor() -> None:
    from channels.db import database_sync_to_async
    from channels.generic.websocket import AsyncWebsocketConsumer
    from django.db import transaction

    from tournaments.chat.models import Line
    from tournaments.project import asgi

    # Real markup, so that it takes as long to compress.
    markup = Path(__file__).parents[2] / "templates" / "tables" / "play.jinja"
    payload = markup.read_text()[:PAYLOAD_BYTES]

    @transaction.atomic
    def update(row_id: int, text: str) -> None:
        row = Line.objects.select_for_update().get(pk=row_id)
        row.text = text
        row.save(update_fields=["text"])

    class Floor(AsyncWebsocketConsumer):
        async def connect(self) -> None:
            self.row_id = int(self.scope["path"].rpartition("/")[2])
            self.groups = [f"floor.{self.row_id}"]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            await self.accept()

        async def receive(self, text_data: str | None = None, bytes_data: Any = None) -> None:
            await database_sync_to_async(update)(self.row_id, text_data or "")
            message = {"type": "tell", "text": f"{text_data}{payload}"}
            await self.channel_layer.group_send(f"floor.{self.row_id}", message)

        async def tell(self, event: dict[str, Any]) -> None:
            await self.send(event["text"])

    routes: dict[str, Any] = asgi.application.application_mapping
    floor: Any = Floor.as_asgi()
    upcard = routes["websocket"]

    async def either(scope: Any, receive: Any, send: Any) -> None:
        await (floor if scope["path"].startswith("/floor/") else upcard)(scope, receive, send)

    routes["websocket"] = either


if __name__ == "__main__":
    site.start()
    _add_the_floor()
    sys.exit(main.main(["serve", "--port", "0"]))
