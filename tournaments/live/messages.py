"""What a browser may send over a socket."""

import json

from gin import Refusal

LARGEST = 4096


def parse_message(text: str | None) -> dict[str, str]:
    """The fields of a form, as htmx sends them. Anything but text and numbers is dropped."""
    if text is None:
        raise Refusal("That message was not text.")
    if len(text.encode(errors="replace")) > LARGEST:
        raise Refusal(f"That message was too long: the limit is {LARGEST // 1024} KB.")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("That message could not be read: it is not a JSON object.")
    return {key: str(value) for key, value in message.items() if isinstance(value, str | int)}
