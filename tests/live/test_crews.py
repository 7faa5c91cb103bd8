import asyncio
import threading
from functools import partial

from tournaments.live.crews import Crew


def test_urgent_work_passes_what_waits_and_otherwise_the_order_is_kept():
    crew, heard = Crew("test", threads=1, most_at_once=3), []
    is_busy, may_go_on = threading.Event(), threading.Event()

    def keep_it_busy():
        is_busy.set()
        may_go_on.wait(10)

    async def ask():
        asked = [crew.run(keep_it_busy, threading.Lock())]
        assert is_busy.wait(10)
        for name in ("press 1", "push 1", "press 2", "press 3", "push 2"):
            work, is_urgent = partial(str, name), name.startswith("push")
            asked.append(crew.run(work, threading.Lock(), then=heard.append, is_urgent=is_urgent))
        may_go_on.set()
        await asyncio.wait_for(asyncio.gather(*asked), 10)

    asyncio.run(ask())
    assert heard == ["push 1", "push 2", "press 1", "press 2", "press 3"]
