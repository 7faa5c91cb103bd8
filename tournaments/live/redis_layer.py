import logging
import queue
import threading
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer  # type: ignore[import-untyped]
from redis import Redis

logger = logging.getLogger(__name__)

_GIVE_UP_AFTER_SECONDS = 5


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The pub/sub layer, which any thread can send to without waiting.

    The stock one needs an event loop and a round trip for each message. A move sends three.
    """

    def __init__(self, hosts: list[dict[str, Any]], prefix: str) -> None:
        super().__init__(hosts=hosts, prefix=prefix)
        self._address, self._prefix = hosts[0]["address"], prefix
        self._waiting: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._keep_sending, name="broadcast", daemon=True).start()

    def send_soon(self, group: str, message: dict[str, Any]) -> None:
        self._waiting.put(message)

    def _keep_sending(self) -> None:
        wait = _GIVE_UP_AFTER_SECONDS
        server = Redis.from_url(self._address, socket_timeout=wait, socket_connect_timeout=wait)
        while True:
            batch = [self._waiting.get()]
            batch += [self._waiting.get() for _ in range(self._waiting.qsize())]
            try:
                with server.pipeline(transaction=False) as pipeline:
                    for message in _merged(batch):
                        channel = f"{self._prefix}__group__{message['group']}"
                        pipeline.publish(channel, self.serialize(message))
                    pipeline.execute()
            except Exception as error:
                # A message may hold a player's cards, so none is logged.
                logger.warning(
                    "Up to %s broadcasts were lost: %s", len(batch), type(error).__name__
                )


def _merged(batch: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Pushes first, since a player waits for each. Then one word of change for each group."""
    pushes, changes = [], dict[str, dict[str, Any]]()
    for message in batch:
        if "regions" not in message:
            pushes.append(message)
        else:
            earlier = changes.get(message["group"], message)["regions"]
            changes[message["group"]] = message | {"regions": list({*earlier, *message["regions"]})}
    return [*pushes, *changes.values()]
