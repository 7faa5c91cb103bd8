"""Tournament formats: pure functions from entrants and results to matches and standings."""

from tournaments.events.formats.knockout import single_elimination

SINGLE_ELIMINATION = "single-elimination"
FORMATS = {SINGLE_ELIMINATION: single_elimination}
