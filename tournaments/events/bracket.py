from tournaments.events.formats import FORMATS, knockout
from tournaments.events.models import Entry, Match, Result, Tournament


class Bracket:
    """A started tournament's graph, matches and standing results, in a fixed number of queries."""

    def __init__(self, tournament: Tournament) -> None:
        self.stage = tournament.stages.get()
        self.seeded = list(tournament.entries.select_related("player"))
        self.pairings = FORMATS[self.stage.format](len(self.seeded))

        entries: dict[int | None, Entry] = {entry.pk: entry for entry in self.seeded}
        self.matches: dict[int, Match] = {}
        for match in self.stage.matches.select_related("table"):
            match.first, match.second = entries.get(match.first_id), entries.get(match.second_id)
            self.matches[match.number] = match

        numbers = {match.pk: number for number, match in self.matches.items()}
        standing = Result.objects.filter(match__stage=self.stage, superseded_at=None)
        self.results = {numbers[result.match_id]: result for result in standing}
        self.winners = {
            number: entries.get(result.winner_id) for number, result in self.results.items()
        }

    def occupant(self, slot: knockout.Slot) -> Entry | None:
        return knockout.occupant(slot, self.seeded, self.winners)

    def is_decided(self, slot: knockout.Slot) -> bool:
        return knockout.is_decided(slot, self.winners)

    def standings(self) -> list[Entry]:
        return knockout.standings(self.pairings, self.seeded, self.winners)
