"""The floor for a move: a bare WebSocket server that hands one page's press to the other page."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from websockets import Request, Response
from websockets.sync.server import ServerConnection, serve

_PAGE = """<button id="press">Press</button><p id="table"></p><script>
const socket = new WebSocket(`ws://${location.host}/socket`);
socket.onopen = () => document.body.classList.add("ready");
socket.onmessage = ({ data }) => {
  document.getElementById("table").textContent = data;
  document.dispatchEvent(new CustomEvent("htmx:wsAfterMessage", { detail: { message: data } }));
};
document.getElementById("press").onclick = () => socket.send(`id="table" ${Math.random()}`);
</script>"""


@contextmanager
def relay() -> Iterator[str]:
    pages: set[ServerConnection] = set()

    def hand_on(connection: ServerConnection) -> None:
        pages.add(connection)
        for message in connection:
            for other in pages - {connection}:
                other.send(message)

    with serve(hand_on, "127.0.0.1", 0, process_request=_serve_the_page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}/"


def _serve_the_page(connection: ServerConnection, request: Request) -> Response | None:
    if request.path == "/socket":
        return None
    response = connection.respond(200, _PAGE)
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/html"
    return response
