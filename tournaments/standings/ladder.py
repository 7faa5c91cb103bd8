"""The ladder's rule: a first win puts you at the bottom, and beating someone higher lifts you."""

from bisect import bisect_left
from collections.abc import Iterable


class Ladder:
    """Each player has a depth, which grows down the ladder, so finding them is a binary search."""

    def __init__(self, from_the_top: Iterable[int] = ()) -> None:
        self.order = list(from_the_top)
        self._space_out()

    def beats(self, winner: int, nonwinner: int) -> None:
        """The winner climbs half the gap, rounded up, so that neighbours change places."""
        if winner not in self._depth:
            self._depth[winner] = self._depth[self.order[-1]] + 1 if self.order else 0
            self.order.append(winner)
        if nonwinner in self._depth and self._depth[nonwinner] < self._depth[winner]:
            rung = self._rung(winner)
            del self.order[rung]
            self._insert(winner, (rung + self._rung(nonwinner)) // 2)

    def remove(self, player: int) -> None:
        if player in self._depth:
            del self.order[self._rung(player)]
            del self._depth[player]

    def _rung(self, player: int) -> int:
        return bisect_left(self.order, self._depth[player], key=self._depth.__getitem__)

    def _insert(self, player: int, rung: int) -> None:
        below = self._depth[self.order[rung]]
        above = self._depth[self.order[rung - 1]] if rung else below - 2
        self.order.insert(rung, player)
        self._depth[player] = (above + below) / 2
        if not above < self._depth[player] < below:
            self._space_out()

    def _space_out(self) -> None:
        self._depth: dict[int, float] = {player: at for at, player in enumerate(self.order)}
