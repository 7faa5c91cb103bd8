"""The tournament record. It shows every card, so it is for finished tournaments only."""

from typing import Any

from tournaments.events.bracket import Bracket
from tournaments.events.models import Entry, Match, Tournament
from tournaments.rulesets.records import hand_record
from tournaments.tables.history import every_hand


def tournament_record(tournament: Tournament) -> dict[str, Any]:
    bracket = Bracket(tournament)
    matches = []
    for number, result in bracket.results.items():
        match = bracket.matches[number]
        if match.entries:
            players = [*match.entries, None][:2]
            matches.append(
                {
                    "round": match.round,
                    "players": [_name(entry) for entry in players],
                    "winner": _name(bracket.winners[number]),
                    "ended": result.ending,
                    "score": [result.first_score or 0, result.second_score or 0],
                    "hands": _hands(match),
                }
            )
    return {
        "champion": tournament.champion.name if tournament.champion else None,
        "standings": [_name(entry) for entry in bracket.standings()],
        "matches": matches,
    }


def _name(entry: Entry | None) -> str | None:
    return entry.player.name if entry else None


def _hands(match: Match) -> list[dict[str, Any]]:
    tables = [*match.earlier_tables.order_by("pk"), match.table] if match.table else []
    return [
        {"dealer": _name(match.entries[hand.deal.dealer])} | hand_record(table.ruleset, hand)
        for table in tables
        for hand in every_hand(table)
    ]
