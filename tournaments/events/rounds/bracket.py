"""A knockout stage as it stands: who is in each slot, and what that leaves to be played."""

from functools import lru_cache

from tournaments.events.formats import FORMATS, SINGLE_ELIMINATION, knockout
from tournaments.events.formats.knockout import NonwinnerOf, Pairing, Part, Seed, Slot
from tournaments.events.models import Entry, Match, MatchState, Source, Stage, Tournament
from tournaments.events.rounds.stage_sheet import StageSheet
from tournaments.tables.models import Ending


def graph_of(stage: Stage, entrants: int) -> list[Pairing]:
    pairings = _as_drawn(stage.format, entrants, stage.tournament.third_place)
    return knockout.swapped(pairings, stage.swaps)


@lru_cache(maxsize=16)
def _as_drawn(format_name: str, entrants: int, third_place: bool) -> tuple[Pairing, ...]:
    if format_name == SINGLE_ELIMINATION:
        return tuple(knockout.single_elimination(entrants, third_place))
    return tuple(FORMATS[format_name](entrants))


class Bracket(StageSheet):
    def __init__(self, tournament: Tournament, stage: Stage | None = None) -> None:
        super().__init__(tournament, stage)
        self.seeded: list[Entry | None] = [self.entries[pk] for pk in self.stage.qualifiers]
        if not self.seeded:
            # A late entry takes whichever bye is still free, which may leave a gap in the seeds.
            by_seed = {entry.seed: entry for entry in self.entries.values() if entry.seed}
            self.seeded = [by_seed.get(seed) for seed in range(1, max(by_seed, default=0) + 1)]
        self.pairings = graph_of(self.stage, len(self.seeded))
        self.nonwinners = {
            number: knockout.nonwinner(self.matches[number].entries, winner)
            for number, winner in self.winners.items()
        }

    def occupant(self, slot: Slot) -> Entry | None:
        return knockout.occupant(slot, self.seeded, self.winners, self.nonwinners)

    def occupants(self, pairing: Pairing) -> tuple[Entry | None, Entry | None]:
        return self.occupant(pairing.slots[0]), self.occupant(pairing.slots[1])

    def is_decided(self, slot: Slot) -> bool:
        return knockout.is_decided(slot, self.winners)

    def is_known(self, pairing: Pairing) -> bool:
        return all(map(self.is_decided, pairing.slots))

    def is_needless(self, pairing: Pairing) -> bool:
        """The repeated final, once the final has gone any way but against the unbeaten player."""
        if pairing.part is not Part.REPEAT or not self.is_known(pairing):
            return False
        unbeaten = self.occupant(self.pairings[-2].slots[0])
        return unbeaten is None or self.occupant(pairing.slots[1]) != unbeaten

    def is_bye(self, slot: Slot) -> bool:
        """Whether the slot is empty because the field is not a power of two."""
        if isinstance(slot, Seed):
            return self.occupant(slot) is None
        earlier = map(self.is_bye, self.pairings[slot.match - 1].slots)
        if not self.is_decided(slot) or self.occupant(slot):
            return False
        return any(earlier) if isinstance(slot, NonwinnerOf) else all(earlier)

    def without_play(self, pairing: Pairing) -> tuple[Entry | None, Ending] | None:
        """For a match whose slots are known: its winner and ending, if it has not two players."""
        playing = [entry for entry in self.occupants(pairing) if entry and not entry.withdrawn]
        if len(playing) == 2:
            return None
        ending = Ending.BYE if any(map(self.is_bye, pairing.slots)) else Ending.WALKOVER
        return next(iter(playing), None), ending

    def note_winner(self, pairing: Pairing, winner: Entry | None) -> None:
        self.winners[pairing.number] = winner
        self.nonwinners[pairing.number] = knockout.nonwinner(self.occupants(pairing), winner)

    def outdated(self) -> list[Match]:
        """The matches whose players no longer follow from the seeds and the earlier results.

        It forgets their results as it goes, so read the bracket afresh after it.
        """
        found = []
        for pairing in self.pairings:
            if self._still_holds(pairing):
                continue
            match = self.matches[pairing.number]
            found.append(match)
            for entry in match.entries:
                entry.withdrawn &= entry.absent_from_id != match.pk
            self.winners.pop(pairing.number, None)
            self.nonwinners.pop(pairing.number, None)
            if self.is_known(pairing) and (unplayed := self.without_play(pairing)):
                self.note_winner(pairing, unplayed[0])
        return found

    @property
    def champion(self) -> Entry | None:
        """The final's winner, or its nonwinner if the winner has since been barred."""
        final = self.pairings[-1].number - self.is_needless(self.pairings[-1])
        finalists = self.winners.get(final), self.nonwinners.get(final)
        if not self.tournament.leavers_keep_titles or finalists[0] is None:
            return finalists[0]
        return next(filter(self.may_take_the_title, filter(None, finalists)), None)

    def standings(self) -> list[Entry]:
        order = knockout.standings(self.pairings, self.seeded, self.winners)
        return [entry for entry in order if entry]

    def _still_holds(self, pairing: Pairing) -> bool:
        match = self.matches[pairing.number]
        if self.is_needless(pairing) or match.state == MatchState.VOID:
            return self.is_needless(pairing) and match.state == MatchState.VOID
        if pairing.part is Part.REPEAT and match.state == MatchState.WAITING:
            return True
        result = self.results.get(pairing.number)
        if result and (result.ending, result.source) == (Ending.WALKOVER, Source.AUTOMATIC):
            passed_over = (entry for entry in match.entries if entry.pk != result.winner_id)
            if not all(entry.withdrawn for entry in passed_over):
                return False
        same_players = self.occupants(pairing) == (match.first, match.second)
        return same_players and (self.is_known(pairing) or match.state == MatchState.WAITING)
