from tournaments.events.models.match import (
    IN_HAND,
    OPEN,
    UNCALLED,
    UNFINISHED,
    Match,
    MatchQuerySet,
    MatchState,
    Report,
    Result,
    Source,
)
from tournaments.events.models.series import Repeat, Series
from tournaments.events.models.tournament import (
    MOST_PLAYERS,
    Entry,
    Seeding,
    Stage,
    Tournament,
    TournamentState,
    Venue,
)

__all__ = [
    "IN_HAND",
    "MOST_PLAYERS",
    "OPEN",
    "UNCALLED",
    "UNFINISHED",
    "Entry",
    "Match",
    "MatchQuerySet",
    "MatchState",
    "Repeat",
    "Report",
    "Result",
    "Seeding",
    "Series",
    "Source",
    "Stage",
    "Tournament",
    "TournamentState",
    "Venue",
]
