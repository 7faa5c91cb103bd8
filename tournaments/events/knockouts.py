"""Moves a knockout on as far as its results allow. The caller holds the tournament's lock."""

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import bulk
from tournaments.events import results
from tournaments.events.bracket import Bracket, graph_of
from tournaments.events.formats.knockout import Pairing, Part
from tournaments.events.models import UNCALLED, Match, MatchState, Source, Stage


def draw(stage: Stage, entrants: int) -> None:
    pairings = graph_of(stage, entrants)
    stage.rounds = pairings[-1].round
    stage.save()
    rows = ({"number": each.number, "round": each.round, "title": each.title} for each in pairings)
    bulk.insert_like(Match(stage=stage), rows)


def move_on(bracket: Bracket) -> None:
    uncalled = (each for each in bracket.pairings if bracket.matches[each.number].state in UNCALLED)
    filled = filter(None, (_fill(bracket, pairing) for pairing in uncalled))
    rows = [(match.first_id, match.second_id, str(match.state), match.pk) for match in filled]
    bulk.update(Match, ("first", "second", "state"), rows)


def _fill(bracket: Bracket, pairing: Pairing) -> Match | None:
    """Returns the match if it is left to the caller to save."""
    match = bracket.matches[pairing.number]
    before = match.first_id, match.second_id, match.state
    if bracket.is_needless(pairing):
        match.first, match.second, match.state = None, None, MatchState.VOID
    else:
        if (occupants := bracket.occupants(pairing)) != (match.first, match.second):
            match.first, match.second = occupants
        if bracket.is_known(pairing):
            if unplayed := bracket.without_play(pairing):
                winner, ending = unplayed
                bracket.decide(pairing, winner)
                results.store_result(match, winner, ending, Source.AUTOMATIC)
                if winner and pairing.part is not Part.THIRD_PLACE:
                    text = f"{winner} goes through in {match.tournament}."
                    lines.announce(Kind.NOTICE, f"{ending.label}:", text, about=[winner.player_id])
                return None
            match.state = MatchState.READY
    return match if before != (match.first_id, match.second_id, match.state) else None
