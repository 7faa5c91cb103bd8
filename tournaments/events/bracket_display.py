"""A bracket as rounds of boxes. It is the same for all; the browser marks the reader's path."""

from dataclasses import dataclass
from itertools import groupby

from tournaments.events.bracket import Bracket
from tournaments.events.formats.knockout import Pairing, Seed, Slot, WinnerOf, round_name
from tournaments.events.models import Entry, Match, MatchState, Source
from tournaments.tables.models import Ending, Seat, TableState

_UNSCORED = (Ending.BYE, Ending.WALKOVER, Ending.NO_SHOW, Ending.DOUBLE_FORFEIT)
_FORFEITS = (Ending.NO_SHOW, Ending.TIMEOUT, Ending.BOOTS, Ending.DOUBLE_FORFEIT)


@dataclass(frozen=True)
class Row:
    entry: Entry | None
    note: str = ""
    """A score, how the player went out, or who may fill the slot."""
    won: bool = False


@dataclass(frozen=True)
class Box:
    match: Match
    rows: list[Row]
    status: str
    feeds: int | None


@dataclass(frozen=True)
class Round:
    name: str
    boxes: list[Box]


def rounds_of(bracket: Bracket) -> list[Round]:
    seats = Seat.objects.filter(table__match__stage=bracket.stage)
    scores: dict[tuple[int | None, int], int] = {
        (table, seat): score for table, seat, score in seats.values_list("table", "number", "score")
    }
    feeds = {
        slot.match: pairing.number
        for pairing in bracket.pairings
        for slot in pairing.slots
        if isinstance(slot, WinnerOf)
    }

    def box(pairing: Pairing) -> Box:
        match = bracket.matches[pairing.number]
        rows = [
            _row(bracket, match, slot, scores.get((match.table_id, seat)))
            for seat, slot in enumerate(pairing.slots)
        ]
        return Box(match, rows, _status(bracket, match), feeds.get(pairing.number))

    rounds = []
    for number, pairings in groupby(bracket.pairings, key=lambda pairing: pairing.round):
        name = round_name(number, bracket.stage.rounds)
        plural = "s" if name.endswith("-final") else ""
        rounds.append(Round(name + plural, [box(pairing) for pairing in pairings]))
    return rounds


def _row(bracket: Bracket, match: Match, slot: Slot, score: int | None) -> Row:
    entry = bracket.occupant(slot)
    if entry is None:
        return Row(None, _vacancy(bracket, slot))
    result = bracket.results.get(match.number)
    if result is None:
        dealt = match.table is not None and match.table.state != TableState.WAITING
        return Row(entry, str(score) if dealt else "")
    won = result.winner_id == entry.pk
    if not won and result.ending != Ending.PLAYED:
        went_out = {Ending.WALKOVER: "Out", Ending.DOUBLE_FORFEIT: "Forfeit"}
        return Row(entry, went_out.get(Ending(result.ending), result.get_ending_display()))
    return Row(entry, "" if result.ending in _UNSCORED else str(score), won)


def _vacancy(bracket: Bracket, slot: Slot) -> str:
    if isinstance(slot, Seed):
        return "Bye"
    if bracket.is_decided(slot):
        return "Nobody"
    earlier = bracket.matches[slot.match]
    if len(earlier.entries) == 2:
        return " or ".join(str(entry) for entry in earlier.entries)
    rounds = bracket.stage.rounds
    place = earlier.number - (2**rounds - 2 ** (rounds - earlier.round + 1))
    name = round_name(earlier.round, rounds).lower()
    return f"Winner of {name}{', match' if name.startswith('round') else ''} {place}"


def _status(bracket: Bracket, match: Match) -> str:
    if result := bracket.results.get(match.number):
        if result.source == Source.RULED:
            return "ruled"
        if result.ending in (Ending.BYE, Ending.WALKOVER):
            return result.ending
        return "forfeit" if result.ending in _FORFEITS else "done"
    if match.state == MatchState.ENDED:
        return "disputed" if match.disputed_by_id else "ended"
    if match.table:
        return "called" if match.table.state == TableState.WAITING else "live"
    return "waiting" if match.entries else "empty"
