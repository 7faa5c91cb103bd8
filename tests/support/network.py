import re


class Network:
    """Stands between a page and the server. It can block sockets, kill them silently, or lag."""

    def __init__(self, person, blocks_sockets=False):
        self.blocks_sockets = blocks_sockets
        self.held_back = None
        self._dead = {"to the page": set(), "to the server": set()}
        self._page_ends = []
        person.page.route_web_socket(re.compile("/ws/"), self._connect)
        self._has_spoken = False
        person.page.reload()
        person.wait_until(lambda: blocks_sockets or self._has_spoken, "the socket")

    def _connect(self, page_end):
        if self.blocks_sockets:
            page_end.close()
            return
        self._page_ends.append(page_end)
        server_end = page_end.connect_to_server()
        server_end.on_message(lambda text: self._to_the_page(page_end, text))
        page_end.on_message(
            lambda text: page_end in self._dead["to the server"] or server_end.send(text)
        )

    def _to_the_page(self, page_end, text):
        self._has_spoken = True
        if self.held_back is not None:
            self.held_back.append(text)
        elif page_end not in self._dead["to the page"]:
            page_end.send(text)

    def kill_open_sockets(self, *directions):
        for direction in directions or self._dead:
            self._dead[direction].update(self._page_ends)

    def deliver_one_table(self):
        text = ""
        while 'id="table"' not in text:
            self._page_ends[-1].send(text := self.held_back.pop(0))

    def deliver_the_rest(self):
        rest, self.held_back = self.held_back, None
        for text in rest:
            self._page_ends[-1].send(text)
