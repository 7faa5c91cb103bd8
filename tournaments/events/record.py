"""The tournament record. It shows every card, so it is for finished tournaments only."""

from typing import Any

from tournaments.events import stages
from tournaments.events.bracket import Bracket
from tournaments.events.models import Entry, Match, Tournament
from tournaments.events.pool import Pool
from tournaments.rulesets.records import hand_record
from tournaments.tables.history import every_hand


def tournament_record(tournament: Tournament) -> dict[str, Any]:
    sheets = stages.every_sheet(tournament)
    matches, earlier_rounds = [], 0
    for sheet in sheets:
        matches += _matches(sheet, earlier_rounds)
        earlier_rounds += sheet.stage.rounds
    # A play-off places its own players, and the pool before it places the rest.
    order = [entry.player.name for sheet in reversed(sheets) for entry in sheet.standings()]
    champion = tournament.champion.name if tournament.champion else None
    return {
        "champion": champion,
        "standings": list(dict.fromkeys([champion, *order] if champion else order)),
        "matches": matches,
    }


def _matches(sheet: Bracket | Pool, earlier_rounds: int) -> list[dict[str, Any]]:
    matches = []
    for number, result in sheet.results.items():
        match = sheet.matches[number]
        if match.entries:
            players = [*match.entries, None][:2]
            matches.append(
                {
                    "round": earlier_rounds + match.round,
                    "title": match.round_title,
                    "players": [_name(entry) for entry in players],
                    "winner": _name(sheet.entries.get(result.winner_id)),
                    "ended": result.ending,
                    "score": [result.first_score or 0, result.second_score or 0],
                    "hands": _hands(match),
                }
            )
    return matches


def _name(entry: Entry | None) -> str | None:
    return entry.player.name if entry else None


def _hands(match: Match) -> list[dict[str, Any]]:
    tables = [*match.earlier_tables.order_by("pk"), match.table] if match.table else []
    return [
        {"dealer": _name(match.entries[hand.deal.dealer])} | hand_record(table.ruleset, hand)
        for table in tables
        for hand in every_hand(table)
    ]
