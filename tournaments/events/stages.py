from tournaments.events.bracket import Bracket
from tournaments.events.models import Stage, Tournament
from tournaments.events.pool import Pool


def sheet_of(tournament: Tournament, stage: Stage) -> Bracket | Pool:
    return Pool(tournament, stage) if stage.is_pool else Bracket(tournament, stage)


def every_sheet(tournament: Tournament) -> list[Bracket | Pool]:
    """In order of play. There is none before the start."""
    return [sheet_of(tournament, stage) for stage in tournament.stages.all() if stage.rounds]


def current_sheet(tournament: Tournament) -> Bracket | Pool:
    return sheet_of(tournament, tournament.stages.latest("number"))
