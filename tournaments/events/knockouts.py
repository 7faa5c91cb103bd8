"""Moves a knockout on as far as its results allow. The caller holds the tournament's lock."""

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import results
from tournaments.events.bracket import Bracket, graph_of
from tournaments.events.formats.knockout import Pairing, Part
from tournaments.events.models import UNCALLED, Match, MatchState, Source, Stage


def draw(stage: Stage, entrants: int) -> None:
    pairings = graph_of(stage, entrants)
    stage.rounds = pairings[-1].round
    stage.save()
    Match.objects.bulk_create(
        Match(stage=stage, number=pairing.number, round=pairing.round, title=pairing.title)
        for pairing in pairings
    )


def move_on(bracket: Bracket) -> None:
    for pairing in bracket.pairings:
        if bracket.matches[pairing.number].state in UNCALLED:
            _fill(bracket, pairing)


def _fill(bracket: Bracket, pairing: Pairing) -> None:
    match = bracket.matches[pairing.number]
    before = match.first, match.second, match.state
    if bracket.is_needless(pairing):
        match.first, match.second, match.state = None, None, MatchState.VOID
    else:
        match.first, match.second = bracket.occupants(pairing)
        if bracket.is_known(pairing):
            if unplayed := bracket.without_play(pairing):
                winner, ending = unplayed
                bracket.decide(pairing, winner)
                results.store_result(match, winner, ending, Source.AUTOMATIC)
                if winner and pairing.part is not Part.THIRD_PLACE:
                    text = f"{winner} goes through in {match.tournament}."
                    lines.announce(Kind.NOTICE, f"{ending.label}:", text, about=[winner.player_id])
                return
            match.state = MatchState.READY
    if before != (match.first, match.second, match.state):
        match.save(update_fields=["first", "second", "state"])
